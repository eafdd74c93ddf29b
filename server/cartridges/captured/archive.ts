// A captured game's files, packed into the text that a cartridge keeps as its rules.
import { createHash } from 'node:crypto';
import { LRUCache } from 'lru-cache';
import { RetickError } from '../../../engine/base/index.ts';
import { BUNDLE_PREFIX, type Cartridge, isCapturedCartridge } from '../cartridge.ts';
import { INDEX_PAGE } from '../page-folder.ts';

export interface Archive {
  readonly title: string;
  /** By their paths in the folder, with forward slashes. */
  readonly files: ReadonlyMap<string, Buffer>;
}

/** A folder declares no rules version, so its content alone tells its cartridges apart. */
export const CAPTURED_VERSION = 1;
const MAX_CACHED_BYTES = 256 * 1024 * 1024;

const opened = new LRUCache<string, Archive>({ maxSize: MAX_CACHED_BYTES });

/** The id is packed too, so that two games with the same files are two cartridges. */
export function packArchive(game: string, { title, files }: Archive): Cartridge {
  const paths = [...files.keys()].sort();
  const packed = { captured: game, title, files: paths.map((path) => [path, files.get(path)!.toString('base64')]) };
  const rules = BUNDLE_PREFIX + JSON.stringify(packed);
  const hash = createHash('sha256').update(rules).digest('hex');
  return { hash, game, version: CAPTURED_VERSION, rules, view: null, sourceMap: null };
}

export function openArchive(cartridge: Pick<Cartridge, 'hash' | 'game' | 'rules'>): Archive {
  const archive = opened.get(cartridge.hash) ?? unpack(cartridge);
  opened.set(cartridge.hash, archive, { size: cartridge.rules.length });
  return archive;
}

/** One that is open already, so that its cartridge need not be read again for each file. */
export function openedArchive(hash: string): Archive | undefined {
  return opened.get(hash);
}

function unpack(cartridge: Pick<Cartridge, 'game' | 'rules'>): Archive {
  try {
    if (!isCapturedCartridge(cartridge)) throw new Error('It holds rules.');
    const packed: { title: string; files: [string, string][] } = JSON.parse(
      cartridge.rules.slice(BUNDLE_PREFIX.length),
    );
    const files = new Map(packed.files.map(([path, base64]) => [path, Buffer.from(base64, 'base64')]));
    if (!files.has(INDEX_PAGE)) throw new Error(`It has no ${INDEX_PAGE}.`);
    return { title: String(packed.title), files };
  } catch (cause) {
    throw new RetickError('bad_game', `This cartridge of ${cartridge.game} does not hold a captured page.`, { cause });
  }
}
