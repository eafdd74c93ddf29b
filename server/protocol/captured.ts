// Where a captured game's files lie. The viewer loads this file, so it holds no schemas.

/** Live play may reach the network. A replay may load nothing but the game's own files. */
export type CapturedMode = 'play' | 'replay';

/** The address of a captured cartridge's page, and the prefix of all its files. */
export function capturedPath(hash: string, mode: CapturedMode): string {
  return `/captured/${hash}/${mode}/`;
}
