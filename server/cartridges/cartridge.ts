/** One game's code, ready to run anywhere. It is plain data, so it passes to workers and into the store. */
export interface Cartridge {
  /** The SHA-256 of `rules`. */
  readonly hash: string;
  readonly game: string;
  readonly version: number;
  /** An import-free module: `export default (require) => exports`. */
  readonly rules: string;
  /** The view and its assets, in the same form. */
  readonly view: string | null;
  /** For `rules`. Kept apart, so that moving a folder does not change the hash. */
  readonly sourceMap: string | null;
}

export const BUNDLE_PREFIX = 'export default ';
