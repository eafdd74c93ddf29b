import { existsSync, realpathSync } from 'node:fs';
import { dirname, isAbsolute, join, relative, resolve, sep } from 'node:path';
import { RetickError } from '../../../engine/base/index.ts';
import { isCaptured } from '../../../engine/replay/index.ts';
import { readFrozenCartridges, readOrigin } from '../../cartridges/frozen.ts';
import { capturedIdAmong } from '../../cartridges/page-folder.ts';
import { findCapturedFolder, SHIPPED_GAMES } from '../../cartridges/source.ts';
import { buildOnce } from '../build/build.ts';
import { type Golden, type GoldenPlace, listGoldens, readGolden } from './folder.ts';

/** Today's code for a golden. Its frozen cartridge would always agree with it, so that is never the answer. */
export async function sourceOf(golden: Golden, data?: string): Promise<string> {
  const { game, summary, summaryFile } = golden;
  if (summary.source === undefined) {
    if (SHIPPED_GAMES.includes(game)) return game;
    throw new RetickError('unknown_game', `${summaryFile} names no source. Name the code of ${game} with --game PATH.`);
  }
  const path = relative('.', resolve(dirname(summaryFile), summary.source)) || '.';
  const refusal = (cause: string): RetickError =>
    new RetickError('unknown_game', `${summaryFile} names the source ${path}, which ${cause} --game PATH.`);
  if (!existsSync(path)) throw refusal('is not there. Mend it, or give');
  // A summary looks like data, and may have come from a stranger.
  const homeOfGoldens = join(golden.cartridgeFolder, '../..');
  if (isInProject(path) || isInside(homeOfGoldens, path) || (await wasNamedBefore(path, game, data))) return path;
  throw refusal('is outside this project, so it was not run. If you trust it, name it with');
}

/** The game whose goldens `--game` picks from these. */
export async function gameAmong(places: readonly GoldenPlace[], source: string): Promise<string> {
  const folder = findCapturedFolder(source);
  if (!folder) return (await buildOnce(source)).game;
  const goldens = await Promise.all(places.map((place) => readGolden(place).catch(() => undefined)));
  // One that cannot be read may be captured too.
  const games = places
    .filter((_, index) => !goldens[index] || isCaptured(goldens[index].replay))
    .map(({ game }) => game);
  return capturedIdAmong(folder, games, 'Name the game too, as in: retick golden test GAME --game PATH');
}

/** The code that a game's other goldens name, if it has any. */
export async function sourceInFolder(dir: string, game: string, data: string): Promise<string | undefined> {
  const place = listGoldens(dir).find((place) => place.game === game);
  return (
    place &&
    readGolden(place)
      .then((golden) => sourceOf(golden, data))
      .catch(() => undefined)
  );
}

/** The project is the Git repository that the command runs in, or else the current folder. */
export function isInProject(path: string): boolean {
  for (let folder = resolve('.'); folder !== dirname(folder); folder = dirname(folder))
    if (existsSync(join(folder, '.git'))) return isInside(folder, path);
  return isInside('.', path);
}

function isInside(folder: string, path: string): boolean {
  const way = relative(realpathSync(folder), realpathSync(path));
  return way.split(sep)[0] !== '..' && !isAbsolute(way);
}

/** Whether an earlier command, such as `golden add --game`, was given this code. */
async function wasNamedBefore(path: string, game: string, data: string | undefined): Promise<boolean> {
  if (data === undefined) return false;
  const folder = join(data, 'cartridges');
  const kept = await readFrozenCartridges(folder, game);
  const origins = await Promise.all(kept.map((cartridge) => readOrigin(folder, cartridge)));
  return origins.some(({ source }) => source === resolve(path));
}
