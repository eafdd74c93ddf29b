import { createHash } from 'node:crypto';
import { expect, test } from 'vitest';
import { sha256 } from '../../engine/numbers/sha256.ts';

test("it equals Node's at every length around a block's end, however the bytes are split", () => {
  for (const length of [...Array(200).keys(), 100_000]) {
    const bytes = Uint8Array.from({ length }, (_, index) => index * 151 + length);
    const expected = createHash('sha256').update(bytes).digest('hex');
    expect(Buffer.from(sha256([bytes])).toString('hex')).toBe(expected);
    expect(Buffer.from(sha256([bytes.subarray(0, 37), bytes.subarray(37)])).toString('hex')).toBe(expected);
  }
});
