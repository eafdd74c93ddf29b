// Where a captured game's files lie. The viewer loads this file, so it holds no schemas.

import { RetickError } from '../../engine/base/index.ts';
import type { ReplayHeader } from '../../engine/replay/index.ts';

/** A replay numbers its arrivals and hashes its page as its recorder did, so any change to either needs a new version. */
export const RECORDER_VERSION = 1;

export function refuseNewerRecorder({ meta }: Pick<ReplayHeader, 'meta'>): void {
  const version = Number((meta?.capture as { version?: unknown } | undefined)?.version);
  if (!(version > RECORDER_VERSION)) return;
  throw new RetickError(
    'too_new',
    `This replay has recorder version ${version}; this installation reads up to ${RECORDER_VERSION}. Upgrade Retick.`,
  );
}

/** Live play may reach the network. A replay may load nothing but the game's own files. */
export type CapturedMode = 'play' | 'replay';

/** The address of a captured cartridge's page, and the prefix of all its files. */
export function capturedPath(hash: string, mode: CapturedMode): string {
  return `/captured/${hash}/${mode}/`;
}

/** A captured game as an exported file holds it. In its pages and style sheets, marks stand for its files. */
export interface InlineGame {
  readonly title: string;
  readonly files: readonly { readonly path: string; readonly type: string; readonly base64: string }[];
  /** The HTML of the pages that its replays open, by their paths. */
  readonly pages: Readonly<Record<string, string>>;
}

export const FILE_MARKS = /retick-file:(\d+|list)/g;
export const ADDRESS_MARK = '#retick=';

/** Stands for the file at this index, or for the whole list. */
export function fileMark(index: number | 'list'): string {
  return `retick-file:${index}`;
}

/** Ends the address of a file in memory, and keeps the address that the game gave. */
export function addressMark(address: string): string {
  return ADDRESS_MARK + encodeURIComponent(address);
}

/** Where the game of an exported file believes that it lies. No such host can exist. */
export function inlineFolder(hash: string): string {
  return `https://game.invalid${capturedPath(hash, 'replay')}`;
}

/** An address's path within a folder, in lower case. Undefined if it leads elsewhere. */
export function pathIn(folder: string, address: string, base: string): string | undefined {
  if (/^(data|blob):/.test(address)) return undefined;
  try {
    const { href } = new URL(address, base);
    const path = decodeURIComponent(href.slice(folder.length).replace(/[?#].*/, ''));
    return href.startsWith(folder) ? path.normalize().replace(/\/+/g, '/').toLowerCase() : undefined;
  } catch {
    return undefined;
  }
}
