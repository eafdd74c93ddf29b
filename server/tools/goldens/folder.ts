// A golden folder: GAME/NAME.retick with GAME/NAME.golden.json beside it, and the frozen code in cartridges/.
import { existsSync, readdirSync, statSync } from 'node:fs';
import { rm } from 'node:fs/promises';
import { basename, dirname, join, resolve } from 'node:path';
import { listChoices, quote, RetickError } from '../../../engine/base/index.ts';
import { isSealed, type Replay } from '../../../engine/replay/index.ts';
import { readReplayFile, writeFileSafely, writeReplayFile } from '../../base/files.ts';
import type { Cartridge } from '../../cartridges/cartridge.ts';
import { frozenName, readFrozenCartridges } from '../../cartridges/frozen.ts';
import { freezeCartridge } from '../build/view-fit.ts';
import { readSummary, type Summary, stringifySummary } from './summary.ts';

export interface GoldenPlace {
  readonly game: string;
  readonly name: string;
  readonly replayFile: string;
  readonly summaryFile: string;
  readonly cartridgeFolder: string;
}

export interface Golden extends GoldenPlace {
  readonly replay: Replay;
  readonly summary: Summary;
}

const SUMMARY_ENDING = '.golden.json';
const REPLAY_ENDING = '.retick';
const CARTRIDGES = 'cartridges';

export function goldenPlace(dir: string, game: string, name: string): GoldenPlace {
  if (game === CARTRIDGES) throw new RetickError('bad_usage', `A game with goldens cannot have the id ${CARTRIDGES}.`);
  return {
    game,
    name,
    replayFile: join(dir, game, name + REPLAY_ENDING),
    summaryFile: join(dir, game, name + SUMMARY_ENDING),
    cartridgeFolder: join(dir, CARTRIDGES),
  };
}

export function fullName({ game, name }: Pick<GoldenPlace, 'game' | 'name'>): string {
  return `${game}/${name}`;
}

/** A golden that has lost one of its two files is listed too, so that it fails and is not passed over. */
export function listGoldens(dir: string): GoldenPlace[] {
  const entries = (folder: string): string[] =>
    statSync(folder, { throwIfNoEntry: false })?.isDirectory()
      ? readdirSync(folder)
          .filter((name) => !name.startsWith('.'))
          .sort()
      : [];
  const inFolder = (parent: string, game: string): GoldenPlace[] => {
    const files = game === CARTRIDGES ? [] : entries(join(parent, game));
    if (!files.some((file) => file.endsWith(SUMMARY_ENDING))) return [];
    const names = [SUMMARY_ENDING, REPLAY_ENDING].flatMap((ending) =>
      files.filter((file) => file.endsWith(ending)).map((file) => file.slice(0, -ending.length)),
    );
    return [...new Set(names)].sort().map((name) => goldenPlace(parent, game, name));
  };
  // One game's own folder may be named in place of the whole.
  return [...inFolder(join(dir, '..'), basename(resolve(dir))), ...entries(dir).flatMap((game) => inFolder(dir, game))];
}

/** The goldens of one game, or those named as NAME, GAME or GAME/NAME. Finding none is an error. */
export function selectGoldens(dir: string, game: string | undefined, names: readonly string[] = []): GoldenPlace[] {
  const places = listGoldens(dir).filter((place) => place.game === (game ?? place.game));
  if (places.length === 0) {
    const what = game === undefined ? 'no goldens' : `no goldens of ${game}`;
    throw new RetickError('bad_usage', `There are ${what} in ${dir}. Add one with: retick golden add FILE`);
  }
  const isNamed = (place: GoldenPlace, name: string): boolean =>
    [place.name, place.game, fullName(place)].includes(name) || resolve(name) === resolve(place.replayFile);
  const unknown = names.find((name) => !places.some((place) => isNamed(place, name)));
  if (unknown !== undefined)
    throw new RetickError(
      'bad_usage',
      `${dir} has no golden ${quote(unknown)}. It has: ${listChoices(places.map(fullName))}.`,
    );
  return places.filter((place) => names.length === 0 || names.some((name) => isNamed(place, name)));
}

export async function readGolden(place: GoldenPlace): Promise<Golden> {
  const { replayFile, summaryFile } = place;
  const refusal = (cause: string): RetickError => new RetickError('damaged_file', `${replayFile} ${cause}`);
  if (!existsSync(summaryFile))
    throw refusal(`has no ${basename(summaryFile)} beside it. Make it a golden with retick golden add, or move it.`);
  const { replay, cutShort } = await readReplayFile(replayFile);
  if (!isSealed(replay) || cutShort || !replay.ending)
    throw refusal('is cut short. Restore it from version control, or add it again.');
  if (replay.game !== place.game) throw refusal(`is a replay of ${replay.game}, so it belongs in that game's folder.`);
  return { ...place, replay, summary: readSummary(summaryFile) };
}

export async function frozenCartridgeOf({ cartridgeFolder, game, replay }: Golden): Promise<Cartridge | undefined> {
  return (await readFrozenCartridges(cartridgeFolder, game)).find(({ hash }) => hash === replay.cartridge);
}

/** The replay that stays beside the cartridge of a released rules version, to show that it still plays. */
export function witnessFile(folder: string, cartridge: Pick<Cartridge, 'game' | 'version' | 'hash'>): string {
  return join(folder, frozenName(cartridge).replace(/\.cartridge\.gz$/, REPLAY_ENDING));
}

export async function writeGolden(golden: Golden, cartridge: Cartridge, replaced?: Replay): Promise<void> {
  const folder = golden.cartridgeFolder;
  if (replaced?.cartridge && replaced.version < cartridge.version) {
    const released = { ...replaced, hash: replaced.cartridge };
    const witness = witnessFile(folder, released);
    if (existsSync(join(folder, frozenName(released))) && !existsSync(witness))
      await writeReplayFile(witness, replaced);
  }
  await writeReplayFile(golden.replayFile, golden.replay);
  await writeFileSafely(golden.summaryFile, stringifySummary(golden.summary));
  await freezeCartridge(folder, cartridge);
}

/** Deletes a game's frozen cartridges but for those of its goldens and its other versions. If a golden cannot be read, all stay. */
export async function pruneCartridges({ game, cartridgeFolder }: GoldenPlace): Promise<void> {
  const places = listGoldens(dirname(cartridgeFolder)).filter((place) => place.game === game);
  const read = await Promise.all(places.map(({ replayFile }) => readReplayFile(replayFile))).catch(() => []);
  const replays = read.map(({ replay }) => replay);
  for (const cartridge of await readFrozenCartridges(cartridgeFolder, game)) {
    // Only code that a golden of the same version has replaced is known to be spare.
    const isReplaced =
      replays.some(({ version }) => version === cartridge.version) &&
      replays.every((replay) => replay.cartridge !== cartridge.hash);
    if (cartridge.game === game && isReplaced && !existsSync(witnessFile(cartridgeFolder, cartridge)))
      await rm(join(cartridgeFolder, frozenName(cartridge)), { force: true });
  }
}
