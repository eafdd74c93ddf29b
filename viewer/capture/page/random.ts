import { nextFloat } from '../../../engine/numbers/index.ts';
import { type Loose, onCall } from './patch.ts';

/** Until then, seeds that are close give numbers that are close. */
const WARM_UP_DRAWS = 20;

/** Seeds every source of random numbers. Returns a function that tells how many numbers have been taken. */
export function patchRandom(seed: number): () => number {
  const words = Uint32Array.of(0, seed, 0, 1);
  for (let draw = 0; draw < WARM_UP_DRAWS; draw++) nextFloat(words);
  let count = 0;
  const random = (): number => {
    count++;
    return nextFloat(words);
  };
  Math.random = random;
  onCall('Crypto', 'getRandomValues', (_, call, [array]) => {
    // The browser's own call refuses what it should.
    const { buffer, byteOffset, byteLength } = call();
    const bytes = new Uint8Array(buffer, byteOffset, byteLength);
    for (let index = 0; index < byteLength; index++) bytes[index] = random() * 256;
    return array;
  });
  crypto.randomUUID = (): Loose =>
    'xxxxxxxx-xxxx-4xxx-yxxx-xxxxxxxxxxxx'.replace(/[xy]/g, (place) =>
      Math.floor(place === 'x' ? random() * 16 : 8 + random() * 4).toString(16),
    );
  return () => count;
}
