import { fileURLToPath } from 'node:url';
import { afterAll, describe, test } from 'vitest';
import { listChoices, quote, RetickError } from '../../../engine/base/index.ts';
import { parseIgnored } from '../../../engine/diff/index.ts';
import { indent } from '../../base/text.ts';
import { Pool } from '../../pool/pool.ts';
import { findGaps } from './coverage.ts';
import { explain, headline } from './explain.ts';
import { type GoldenPlace, listGoldens, selectGoldens } from './folder.ts';
import { reportToGitHub } from './github.ts';
import { checkGoldensIgnore, type GoldenRun, runGolden } from './runner.ts';
import { gameAmong } from './source.ts';

export interface GoldenTestOptions {
  /** Today's code, in place of the source that each golden names. Other games' goldens are skipped. */
  readonly game?: string;
  /** Paths to leave out of the comparison, as in `world.enemies[*].glow`. */
  readonly ignore?: readonly string[];
  /** Adds a test for each game: its goldens together reach every state of every machine. */
  readonly everyState?: boolean;
}

const OPTIONS = ['game', 'ignore', 'everyState'];

/** The pool stops a tick that never returns, so a long replay needs no limit of its own. */
const NO_TIME_LIMIT = { timeout: 0 };

/**
 * Turns a folder of goldens into vitest tests, one for each. A path is relative to where vitest runs.
 *
 * @example testGoldens('replays')
 */
export function testGoldens(folder: string | URL = 'replays', options: GoldenTestOptions = {}): void {
  const dir = typeof folder === 'string' ? folder : fileURLToPath(folder);
  for (const key of Object.keys(options).filter((key) => !OPTIONS.includes(key)))
    console.warn(`testGoldens has no option ${quote(key)}. It has: ${listChoices(OPTIONS)}.`);
  if (typeof options.ignore === 'string')
    throw new RetickError('bad_usage', `ignore takes a list of paths, as in [${quote(options.ignore)}].`);
  parseIgnored(options.ignore);
  const places = listGoldens(dir);
  const pool = new Pool();
  const runs = new Map<GoldenPlace, Promise<GoldenRun>>();
  const run = (place: GoldenPlace): Promise<GoldenRun> => {
    if (!runs.has(place)) runs.set(place, runGolden(pool, place, options));
    return runs.get(place)!;
  };
  let named: Promise<string> | undefined;
  const namedGame = (): typeof named => {
    if (options.game) named ??= gameAmong(places, options.game);
    return named;
  };
  afterAll(async () => {
    const ran = (await Promise.allSettled(runs.values())).flatMap((run) => ('value' in run ? [run.value] : []));
    const warnings = await checkGoldensIgnore(pool, ran, options.ignore).finally(() => pool.close());
    for (const warning of warnings) console.warn(warning);
    await reportToGitHub(places, ran, (line) => process.stdout.write(`${line}\n`));
  }, NO_TIME_LIMIT.timeout);

  test(`${dir} holds goldens`, NO_TIME_LIMIT, async ({ expect }) => {
    expect(selectGoldens(dir, await namedGame())).not.toHaveLength(0);
  });
  for (const game of new Set(places.map((place) => place.game))) {
    const ofGame = places.filter((place) => place.game === game);
    const isSkipped = async (): Promise<boolean> => game !== ((await namedGame()) ?? game);
    describe(`goldens of ${game}`, { concurrent: true }, () => {
      for (const place of ofGame) {
        test(place.name, NO_TIME_LIMIT, async ({ expect, skip }) => {
          skip(await isSkipped());
          const { golden, result } = await run(place);
          expect(result.game).toBe(game);
          if (!result.ok)
            throw failure([headline(result), ...indent(explain(result, golden.replay.tickRate))].join('\n'));
        });
      }
      if (!options.everyState) return;
      test('reach every state', NO_TIME_LIMIT, async ({ expect, skip }) => {
        skip(await isSkipped());
        const results = (await Promise.all(ofGame.map(run))).map(({ result }) => result);
        skip(!results.every(({ ok }) => ok), 'a golden fails');
        const unreached = findGaps(results).flatMap((gaps) =>
          gaps.unreachedStates.map((path) => `${gaps.machine}: ${path}`),
        );
        expect(unreached, 'states that no golden reaches').toEqual([]);
      });
    });
  }
}

/** Without a stack, which would point into Retick and not at the game. */
function failure(message: string): Error {
  return Object.assign(new Error(message), { name: 'Golden', stack: '' });
}
