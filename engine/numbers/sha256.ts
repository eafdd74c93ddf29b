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
// Shared between calls, since making them would cost more than hashing a short chunk.
const state = new Int32Array(8);
const words = new Int32Array(64);
const block = new Uint8Array(64);
const view = new DataView(block.buffer);

/** The SHA-256 of these parts, joined. */
export function sha256(parts: Iterable<Uint8Array>): Uint8Array {
  state.set(START);
  let length = 0;
  for (const part of parts) {
    for (let index = 0; index < part.length; index++) {
      block[length++ & 63] = part[index]!;
      if ((length & 63) === 0) compress();
    }
  }
  block.fill(0, length & 63)[length & 63] = 0x80;
  if ((length & 63) >= 56) {
    compress();
    block.fill(0);
  }
  view.setUint32(56, (length * 8) / WORD);
  view.setUint32(60, length * 8);
  compress();
  for (let index = 0; index < 8; index++) view.setInt32(index * 4, state[index]!);
  return block.slice(0, 32);
}

function compress(): void {
  let a = state[0]!;
  let b = state[1]!;
  let c = state[2]!;
  let d = state[3]!;
  let e = state[4]!;
  let f = state[5]!;
  let g = state[6]!;
  let h = state[7]!;
  for (let round = 0; round < 64; round++) {
    if (round < 16) words[round] = view.getInt32(round * 4);
    else {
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
  state[0]! += a;
  state[1]! += b;
  state[2]! += c;
  state[3]! += d;
  state[4]! += e;
  state[5]! += f;
  state[6]! += g;
  state[7]! += h;
}
