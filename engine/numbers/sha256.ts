// A page on plain HTTP has no `crypto.subtle`, and a library's SHA-256 would take a tenth of a recording page's budget.

const WORD = 0x1_0000_0000;
const PRIMES: number[] = [];
for (let number = 2; PRIMES.length < 64; number++) if (PRIMES.every((prime) => number % prime)) PRIMES.push(number);

/** By Newton's method, since `Math.cbrt` differs between JavaScript runtimes. */
function cubeRoot(number: number): number {
  let root = number;
  for (let step = 0; step < 32; step++) root = (2 * root + number / root / root) / 3;
  return root;
}

// The constants are the first 32 bits of each root's fraction. A typed array drops the rest.
const ROUNDS = Int32Array.from(PRIMES, (prime) => cubeRoot(prime) * WORD);
const START = Int32Array.from(PRIMES.slice(0, 8), (prime) => Math.sqrt(prime) * WORD);

const rotate = (word: number, bits: number): number => (word >>> bits) | (word << (32 - bits));
const words = new Int32Array(64);

/** The SHA-256 of these parts, joined. */
export function sha256(parts: Iterable<Uint8Array>): Uint8Array {
  const state = START.slice();
  let length = 0;
  let word = 0;
  const add = (byte: number): void => {
    word = (word << 8) | byte;
    words[(length >> 2) & 15] = word;
    if ((++length & 63) === 0) compress(state);
  };
  for (const part of parts) for (let index = 0; index < part.length; index++) add(part[index]!);
  const bits = length * 8;
  add(0x80);
  while (length % 64 !== 56) add(0);
  for (const half of [bits / WORD, bits]) for (let shift = 24; shift >= 0; shift -= 8) add((half >>> shift) & 0xff);
  return new Uint8Array(32).map((_, index) => state[index >> 2]! >> (24 - 8 * index));
}

function compress(state: Int32Array): void {
  let a = state[0]!;
  let b = state[1]!;
  let c = state[2]!;
  let d = state[3]!;
  let e = state[4]!;
  let f = state[5]!;
  let g = state[6]!;
  let h = state[7]!;
  for (let round = 0; round < 64; round++) {
    if (round >= 16) {
      const far = words[round - 15]!;
      const near = words[round - 2]!;
      const mixed =
        (rotate(far, 7) ^ rotate(far, 18) ^ (far >>> 3)) + (rotate(near, 17) ^ rotate(near, 19) ^ (near >>> 10));
      words[round] = words[round - 16]! + words[round - 7]! + mixed;
    }
    const choice = (rotate(e, 6) ^ rotate(e, 11) ^ rotate(e, 25)) + ((e & f) ^ (~e & g));
    const sum = (h + choice + ROUNDS[round]! + words[round]!) | 0;
    const majority = (rotate(a, 2) ^ rotate(a, 13) ^ rotate(a, 22)) + ((a & b) ^ (a & c) ^ (b & c));
    h = g;
    g = f;
    f = e;
    e = (d + sum) | 0;
    d = c;
    c = b;
    b = a;
    a = (sum + majority) | 0;
  }
  const mixed = [a, b, c, d, e, f, g, h];
  for (let index = 0; index < 8; index++) state[index]! += mixed[index]!;
}
