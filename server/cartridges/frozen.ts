import { createHash } from 'node:crypto';
import { existsSync } from 'node:fs';
import { readdir, readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import { messageOf, RetickError } from '../../engine/base/index.ts';
import { PACKAGE_ROOT, writeFileSafely } from '../base/files.ts';
import type { Cartridge } from './cartridge.ts';

type CartridgeName = Pick<Cartridge, 'game' | 'version' | 'hash'>;

const ENDING = '.cartridge.gz';

/** The goldens that ship with Retick. Their `cartridges` folder holds each released rules version. */
export const SHIPPED_REPLAYS: string = join(PACKAGE_ROOT, 'replays');

export function frozenName({ game, version, hash }: CartridgeName): string {
  return `${game}-v${version}-${hash.slice(0, 12)}${ENDING}`;
}

export async function findFrozen(folder: string, wanted: CartridgeName): Promise<Cartridge | undefined> {
  const file = join(folder, frozenName(wanted));
  const cartridge = existsSync(file) ? await readFrozen(file) : undefined;
  return cartridge?.hash === wanted.hash ? cartridge : undefined;
}

/** This machine's paths, which a frozen cartridge leaves out. */
export interface Origin {
  readonly source?: string | undefined;
  readonly sourceMap: string | null;
}

export function writeOrigin(folder: string, cartridge: Cartridge & Origin): Promise<void> {
  const { source, sourceMap } = cartridge;
  return writeFileSafely(originFile(folder, cartridge), JSON.stringify({ source, sourceMap }));
}

export function readOrigin(folder: string, cartridge: Cartridge): Promise<Origin> {
  return readFile(originFile(folder, cartridge), 'utf8')
    .then(JSON.parse)
    .then(({ source, sourceMap = null }) => ({ source, sourceMap }))
    .catch(() => ({ sourceMap: null }));
}

function originFile(folder: string, cartridge: Cartridge): string {
  return join(folder, `${frozenName(cartridge)}.origin.json`);
}

/** The cartridges frozen in a folder, or only those of one game, the highest rules version first. */
export async function readFrozenCartridges(folder: string, game?: string): Promise<Cartridge[]> {
  const names = existsSync(folder) ? await readdir(folder) : [];
  const wanted = names.filter((name) => name.endsWith(ENDING) && name.startsWith(game ? `${game}-v` : '')).sort();
  const cartridges = await Promise.all(wanted.map((name) => readFrozen(join(folder, name))));
  return cartridges.sort((a, b) => b.version - a.version);
}

async function readFrozen(file: string): Promise<Cartridge> {
  try {
    const { hash, game, version, rules, view } = JSON.parse(gunzipSync(await readFile(file)).toString());
    if (createHash('sha256').update(rules).digest('hex') !== hash) throw new Error('its rules do not match their hash');
    return { hash, game, version, rules, view, sourceMap: null };
  } catch (error) {
    throw new RetickError('damaged_file', `The cartridge ${file} is damaged: ${messageOf(error)}.`);
  }
}
