import { existsSync } from 'node:fs';
import { stat } from 'node:fs/promises';
import { dirname, isAbsolute, join, resolve } from 'node:path';
import { messageOf, RetickError } from '../../../engine/base/index.ts';
import type { Script } from '../../../engine/replay/index.ts';
import { shellWord } from '../../base/text.ts';
import type { Cartridge } from '../../cartridges/cartridge.ts';
import { type Choice, chooseCartridge } from '../../cartridges/cartridge.ts';
import { frozenName, readFrozenCartridges, readOrigin, SHIPPED_REPLAYS, writeOrigin } from '../../cartridges/frozen.ts';
import { SHIPPED_GAMES } from '../../cartridges/source.ts';
import { buildFor, buildOnce, type LocalCartridge } from '../../tools/build/build.ts';
import { freezeCartridge } from '../../tools/build/view-fit.ts';
import { note } from './output.ts';

export interface CartridgeOptions {
  /** `--game`: this code, whatever the replay names. */
  readonly game?: string;
  /** `--cartridges`: one more folder whose code may run. */
  readonly cartridges?: string;
  /** `--data` */
  readonly data: string;
}

const folders = new Map<string, Promise<LocalCartridge[]>>();

/**
 * The code to run a replay under: `--game`, else its own cartridge, else the newest of its rules version.
 * Code that came with `file` may be a stranger's, so it is only pointed out.
 */
export async function findCartridge(
  replay: Script,
  options: CartridgeOptions,
  file?: string,
): Promise<Choice<LocalCartridge>> {
  const offer = file === undefined ? undefined : offerCodeBeside(file, replay);
  try {
    const choice = await findTrusted(replay, options);
    if (offer && choice.standIn) note(offer);
    return choice;
  } catch (error) {
    const isMissing = error instanceof RetickError && ['unknown_game', 'missing_cartridge'].includes(error.code);
    if (!offer || !isMissing || options.game !== undefined) throw error;
    throw new RetickError('missing_cartridge', offer);
  }
}

function offerCodeBeside(file: string, { game, version = 0, cartridge: hash }: Script): string | undefined {
  const folder = ['../cartridges', 'cartridges', '.']
    .map((place) => join(dirname(file), place))
    .find((place) => hash !== undefined && existsSync(join(place, frozenName({ game, version, hash }))));
  return (
    folder &&
    `The code that this was recorded with is in ${folder}. It was not run, because a cartridge can do all that a program can. If you trust it, add --cartridges ${shellWord(folder)}`
  );
}

/** Looks among the shipped games, in the project's data and golden folders, and in the folder that the user named. */
async function findTrusted(
  replay: Script,
  { game, data, cartridges }: CartridgeOptions,
): Promise<Choice<LocalCartridge>> {
  if (cartridges !== undefined && (await frozenIn(cartridges, replay.game)).length === 0)
    note(`--cartridges ${shellWord(cartridges)} holds no cartridge of ${replay.game}.`);
  if (game !== undefined) {
    const cartridge = await buildFor(replay, game);
    if (cartridge.game === replay.game) return { cartridge, standIn: false };
    throw new RetickError('wrong_game', `This is a replay of ${replay.game}, but ${game} is ${cartridge.game}.`);
  }
  const candidates: LocalCartridge[] = [];
  const isWanted = ({ game, version, hash }: Cartridge): boolean =>
    game === replay.game && version === (replay.version ?? version) && hash === (replay.cartridge ?? hash);
  const homes = [data, SHIPPED_REPLAYS, 'replays'].map((home) => join(home, 'cartridges'));
  if (cartridges !== undefined) homes.push(cartridges);
  const sources = [
    ...(SHIPPED_GAMES.includes(replay.game) ? [async () => [await buildOnce(replay.game)]] : []),
    ...homes.map((home) => () => frozenIn(home, replay.game)),
    () => inStore(data, replay.game),
  ];
  for (const source of sources) {
    candidates.push(...(await source()));
    if (candidates.some(isWanted)) break;
  }
  if (candidates.length === 0)
    throw new RetickError(
      'unknown_game',
      `There is no game "${replay.game}" here. The shipped games are ${SHIPPED_GAMES.join(', ')}; name any other's code with --game PATH.`,
    );
  const choice = chooseCartridge(replay, candidates);
  // A typed script names no cartridge, and its author means the code as it stands now.
  const { source } = choice.cartridge;
  const today = replay.cartridge === undefined && isBuildable(source) ? await buildFor(replay, source) : undefined;
  return today && isWanted(today) ? { cartridge: today, standIn: false } : choice;
}

async function inStore(data: string, game: string): Promise<Cartridge[]> {
  return (await import('../../service/store/sqlite.ts')).storedCartridges(data, game);
}

function isBuildable(source: string | undefined): source is string {
  return source !== undefined && (SHIPPED_GAMES.includes(source) || (isAbsolute(source) && existsSync(source)));
}

/** The game as it stands today: `--game`, else the code that the replay's cartridge was built from, built again. */
export async function findTodaysCartridge(replay: Script, options: CartridgeOptions): Promise<LocalCartridge> {
  const game = options.game ?? (await findCartridge(replay, options)).cartridge.source ?? replay.game;
  if (game === options.game || isBuildable(game)) return (await findCartridge(replay, { ...options, game })).cartridge;
  throw new RetickError('unknown_game', `Name the code of ${replay.game} with --game PATH.`);
}

/** Keeps the code that a file was just written with, so that the file plays later without `--game`. */
export async function keepCartridge(cartridge: LocalCartridge, data: string): Promise<void> {
  if (existsSync(join(SHIPPED_REPLAYS, 'cartridges', frozenName(cartridge)))) return;
  const folder = join(data, 'cartridges');
  try {
    const stored = existsSync(join(folder, frozenName(cartridge)))
      ? []
      : await inStore(data, cartridge.game).catch(() => []);
    await freezeCartridge(
      folder,
      cartridge,
      stored.find(({ hash }) => hash === cartridge.hash),
    );
    if (cartridge.source) await writeOrigin(folder, cartridge);
  } catch (error) {
    note(`The cartridge could not be kept in ${folder}, so this replay will need --game: ${messageOf(error)}`);
  }
}

/** Within a rules version, the one that was kept last comes first. */
async function readFolder(folder: string, game: string): Promise<LocalCartridge[]> {
  const withOrigin = async (cartridge: Cartridge) => {
    const origin = await readOrigin(folder, cartridge);
    const kept = await stat(join(folder, frozenName(cartridge))).catch(() => undefined);
    return { cartridge: { ...cartridge, ...origin }, keptAt: kept?.mtimeMs ?? 0 };
  };
  const found = await Promise.all((await readFrozenCartridges(folder, game)).map(withOrigin));
  found.sort((a, b) => b.cartridge.version - a.cartridge.version || b.keptAt - a.keptAt);
  return found.map(({ cartridge }) => cartridge);
}

function frozenIn(folder: string, game: string): Promise<LocalCartridge[]> {
  const key = resolve(folder, game);
  if (!folders.has(key)) folders.set(key, readFolder(folder, game));
  return folders.get(key)!;
}
