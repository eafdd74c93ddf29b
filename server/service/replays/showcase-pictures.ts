import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { PACKAGE_ROOT } from '../../base/files.ts';

/** Drawn by the build, since a fresh server would need several seconds to play the first page's replays. */
export const SHOWCASE_PICTURES: string = join(PACKAGE_ROOT, 'dist/showcase');

export const pictureName = (id: string): string => `${id}.png`;

export function readShowcasePicture(id: string): Promise<Uint8Array | undefined> {
  return readFile(join(SHOWCASE_PICTURES, pictureName(id))).catch(() => undefined);
}
