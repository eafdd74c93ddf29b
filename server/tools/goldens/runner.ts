import { resolve } from 'node:path';
import { RetickError } from '../../../engine/base/index.ts';
import { commandLine } from '../../base/text.ts';
import type { Cartridge } from '../../cartridges/cartridge.ts';
import { type Pool, StoppedError } from '../../pool/pool.ts';
import { buildFor } from '../build/build.ts';
import { checkIgnored } from '../unmatched.ts';
import { judgeCrash } from './crash.ts';
import { frozenCartridgeOf, fullName, type Golden, type GoldenPlace, readGolden } from './folder.ts';
import { type Judgement, judgeTask } from './judge.ts';
import { sourceOf } from './source.ts';

export interface TestOptions {
  /** Today's code, in place of the source that each golden names. */
  readonly game?: string;
  readonly ignore?: readonly string[];
  /** The data folder, which knows the sources that the user has named before. */
  readonly data?: string;
}

export interface GoldenResult extends Judgement {
  readonly game: string;
  readonly name: string;
  /** Opens the comparison at the first tick that differs. */
  readonly command?: string;
}

export interface GoldenRun {
  readonly golden: Golden;
  readonly current: Cartridge;
  readonly frozen: Cartridge | undefined;
  readonly result: GoldenResult;
  /** The paths that a comparison must leave out to stop at the result's tick. */
  readonly ignored: readonly string[];
  readonly seconds: number;
}

/** A run, or only the result of a golden that could not be read. */
export type Attempt = Pick<GoldenRun, 'result'> & Partial<GoldenRun>;

/** Plays one golden under today's code. It throws only if the golden cannot be read or the game does not build. */
export async function runGolden(pool: Pool, place: GoldenPlace, options: TestOptions): Promise<GoldenRun> {
  const startedAt = performance.now();
  const golden = await readGolden(place);
  const { game, name, replay, summary, replayFile } = golden;
  const source = options.game ?? (await sourceOf(golden, options.data));
  const [current, frozen] = await Promise.all([buildFor(replay, source), frozenCartridgeOf(golden)]);
  const { ignore = [] } = options;
  const trial = { replay, reach: summary.reach, outcome: summary.recorded.outcome, current, frozen, ignore };
  const judging = summary.crash
    ? judgeCrash(pool, replay, summary.crash, current)
    : pool.run(judgeTask, trial, { game });
  const judgement = await judging.catch((error) => {
    if (!(error instanceof RetickError)) throw error;
    return unplayable(error);
  });
  const ignored = [...ignore, ...(judgement.earlier ? ['machines'] : [])];
  const isFound = resolve(place.cartridgeFolder) === resolve('replays/cartridges');
  const flags = [
    ...(isFound ? [] : ['--cartridges', place.cartridgeFolder]),
    ...ignored.flatMap((path) => ['--ignore', path]),
    '--open',
  ];
  const command =
    (judgement.moment ?? judgement.pictures) && commandLine(['diff', replayFile, '--against', source, ...flags]);
  const result = { name, game, ...judgement, ...(command && { command }) };
  return { golden, current, frozen, result, ignored, seconds: (performance.now() - startedAt) / 1000 };
}

/** One broken golden does not keep the others from running. A game that does not build stops them all. */
export function attemptGolden(pool: Pool, place: GoldenPlace, options: TestOptions): Promise<Attempt> {
  return runGolden(pool, place, options).catch((error) => {
    if (!(error instanceof RetickError) || error.code === 'bad_game') throw error;
    return { result: { name: place.name, game: place.game, ...unplayable(error) } };
  });
}

/** A warning for each ignored path that had no effect on these goldens. */
export async function checkGoldensIgnore(
  pool: Pool,
  attempts: readonly Attempt[],
  ignore: readonly string[] = [],
): Promise<string[]> {
  const runs = attempts.flatMap(({ golden, current, frozen }) =>
    [current, frozen].flatMap((cartridge) => (golden && cartridge ? [{ cartridge, replay: golden.replay }] : [])),
  );
  if (runs.length === 0 || ignore.length === 0) return [];
  const blind = attempts.filter(({ golden, frozen, result }) => golden && !frozen && !result.ok);
  return [
    ...(await checkIgnored(pool, runs, ignore, 'the goldens that ran')),
    ...blind.map(({ result }) => `No path is ignored in ${fullName(result)}, because its cartridge is missing.`),
  ];
}

function unplayable(error: RetickError): Judgement {
  const tick = error instanceof StoppedError ? error.tick : null;
  return { ok: false, tick, changes: [], kind: null, problem: error.message, unreached: [], coverage: {} };
}
