import { existsSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { messageOf, RetickError } from '../../engine/errors.ts';
import type { Script } from '../../engine/replay/types.ts';
import { buildCartridge } from '../cartridges/build.ts';
import type { Cartridge } from '../cartridges/cartridge.ts';
import { type Choice, chooseCartridge } from '../cartridges/choose.ts';
import { freezeCartridge, frozenName, readFrozenCartridges, SHIPPED_REPLAYS } from '../cartridges/frozen.ts';
import { SHIPPED_GAMES } from '../cartridges/source.ts';
import { writeFileSafely } from '../files.ts';
import { note } from './output.ts';

export interface CartridgeOptions {
  /** `--game`: this code, whatever the replay names. */
  readonly game?: string;
  /** `--data` */
  readonly data: string;
}

const builds = new Map<string, Promise<Cartridge>>();
const folders = new Map<string, Promise<Cartridge[]>>();

/** Builds a game once for a whole command. */
export function buildOnce(game: string): Promise<Cartridge> {
  if (!builds.has(game)) builds.set(game, buildCartridge(game));
  return builds.get(game)!;
}

/**
 * The code to run a replay under: `--game`, else its own cartridge, else the newest of its rules version.
 * It looks among the shipped games, the frozen ones, the data folder, and the goldens that `file` stands among.
 */
export async function findCartridge(
  replay: Script,
  { game, data }: CartridgeOptions,
  file?: string,
): Promise<Choice<Cartridge>> {
  if (game !== undefined) {
    const cartridge = await buildOnce(game);
    if (cartridge.game === replay.game) return { cartridge, standIn: false };
    throw new RetickError('wrong_game', `This is a replay of ${replay.game}, but ${game} is ${cartridge.game}.`);
  }
  const candidates: Cartridge[] = [];
  const homes = [data, SHIPPED_REPLAYS, 'replays', ...(file ? [dirname(dirname(file))] : [])];
  const sources = [
    ...(SHIPPED_GAMES.includes(replay.game) ? [async () => [await buildOnce(replay.game)]] : []),
    ...homes.map((home) => () => frozenIn(join(home, 'cartridges'), replay.game)),
  ];
  for (const source of sources) {
    candidates.push(...(await source()));
    if (candidates.some(({ hash }) => hash === replay.cartridge)) break;
  }
  if (candidates.length > 0) return chooseCartridge(replay, candidates);
  throw new RetickError(
    'unknown_game',
    `There is no game "${replay.game}" here. The shipped games are ${SHIPPED_GAMES.join(', ')}; name any other's code with --game PATH.`,
  );
}

/** Keeps the code that a file was just written with, so that the file plays later without `--game`. */
export async function keepCartridge(cartridge: Cartridge, data: string): Promise<void> {
  if (existsSync(join(SHIPPED_REPLAYS, 'cartridges', frozenName(cartridge)))) return;
  const folder = join(data, 'cartridges');
  try {
    await freezeCartridge(folder, cartridge);
    if (cartridge.sourceMap) await writeFileSafely(sourceMapFile(folder, cartridge), cartridge.sourceMap);
  } catch (error) {
    note(`The cartridge could not be kept in ${folder}, so this replay will need --game: ${messageOf(error)}`);
  }
}

function frozenIn(folder: string, game: string): Promise<Cartridge[]> {
  const key = join(folder, game);
  const withSourceMap = async (cartridge: Cartridge): Promise<Cartridge> => ({
    ...cartridge,
    sourceMap: await readFile(sourceMapFile(folder, cartridge), 'utf8').catch(() => null),
  });
  if (!folders.has(key))
    folders.set(
      key,
      readFrozenCartridges(folder, game).then((cartridges) => Promise.all(cartridges.map(withSourceMap))),
    );
  return folders.get(key)!;
}

function sourceMapFile(folder: string, cartridge: Cartridge): string {
  return join(folder, `${frozenName(cartridge)}.map`);
}
