// A quick rolling hash, which runs on every drawing call. Stored checkpoints depend on each of these steps.

const float = new Float32Array(1);
const floatBits = new Int32Array(float.buffer);

/** For a given word this maps hashes one to one, so two runs that have parted stay apart. */
export function mix(hash: number, word: number): number {
  const product = Math.imul(hash ^ word, 0x9e3779b1);
  return ((product ^ (product >>> 15)) + 0x7f4a7c15) | 0;
}

/** Single precision is all that a picture has, and it hides the last bit, in which browsers' `**` differs. */
export function mixNumber(hash: number, value: number): number {
  float[0] = value || 0;
  return mix(hash, floatBits[0]!);
}

/** No address counts with its host. A page leaves out its own, and that is another one in a replay. */
export function mixText(hash: number, whole: string): number {
  const text = whole.includes('://') ? whole.replace(/https?:\/\/[^/\s"]+\//g, '') : whole;
  let mixed = mix(hash, text.length);
  for (let index = 0; index < text.length; index++) mixed = mix(mixed, text.charCodeAt(index));
  return mixed;
}

/** A larger buffer is sampled evenly. */
const MAX_HASHED_WORDS = 65_536;

export function mixBytes(hash: number, { buffer, byteOffset, byteLength }: ArrayBufferView): number {
  const words =
    (byteOffset | byteLength) % 4 === 0
      ? new Int32Array(buffer, byteOffset, byteLength / 4)
      : new Uint8Array(buffer, byteOffset, byteLength);
  const stride = Math.ceil(words.length / MAX_HASHED_WORDS) | 1;
  let mixed = mix(hash, byteLength);
  for (let index = 0; index < words.length; index += stride) mixed = mix(mixed, words[index]!);
  return mixed;
}
