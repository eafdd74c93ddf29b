import pMap from 'p-map';
import { listChoices, RetickError } from '../../../engine/base/index.ts';
import { encodeReplay } from '../../../engine/replay/index.ts';
import { naming } from '../../base/files.ts';
import { type Cartridge, isCapturedCartridge } from '../../cartridges/cartridge.ts';
import type { Pool } from '../../pool/pool.ts';
import { captureTask } from './capture.ts';
import { fullName, type Golden, type GoldenPlace, pruneCartridges, writeGolden } from './folder.ts';
import { type GoldenRun, runGolden } from './runner.ts';

export interface UpdateOptions {
  readonly game?: string;
  readonly data?: string;
  /** No replay of this rules version has left the developer's hands, so its behaviour may still change. */
  readonly unreleased?: boolean;
}

export interface Update {
  readonly before: Golden;
  /** Undefined if it was refused. */
  readonly after?: Golden;
  readonly cartridge: Cartridge;
  readonly changed: boolean;
  readonly refusal?: string;
}

/** Brings goldens up to today's code. One that no longer reaches its events is left as it was. */
export async function updateGoldens(
  pool: Pool,
  places: readonly GoldenPlace[],
  { game, data, unreleased }: UpdateOptions,
): Promise<Update[]> {
  const atOnce = { concurrency: pool.threads };
  const runs = await pMap(places, (place) => runGolden(pool, place, { game, data }), atOnce);
  const updates = await pMap(runs, (run) => naming(fullName(run.golden), () => remake(pool, run)), atOnce);
  if (!unreleased) runs.filter((_, index) => updates[index]!.after).forEach(requireHigherVersion);
  for (const { before, after, cartridge } of updates) if (after) await writeGolden(after, cartridge, before.replay);
  for (const place of new Map(places.map((place) => [place.game, place])).values()) await pruneCartridges(place);
  return updates;
}

/** Two behaviours under one version would make players' replays of it disagree with each other. */
function requireHigherVersion({ golden, current, result }: GoldenRun): void {
  // A captured game has no version to raise. Each of its replays names the very files that it was played with.
  if (isCapturedCartridge(current)) return;
  const { version } = golden.replay;
  if (current.version > version || (result.ok && current.version === version)) return;
  const cause = result.ok ? 'was recorded with a later version' : 'plays differently';
  throw new RetickError(
    'bad_usage',
    `${fullName(golden)} ${cause}, but ${current.game} has rules version ${current.version}. Raise its version to ${version + 1}, or pass --unreleased if version ${version} was never released. Nothing was changed.`,
  );
}

async function remake(pool: Pool, { golden: before, current: cartridge, result }: GoldenRun): Promise<Update> {
  const refuse = (refusal: string): Update => ({ before, cartridge, changed: false, refusal });
  // A crash is never a change to accept, and its golden has nothing to bring up to date.
  if (before.summary.crash)
    return result.ok ? { before, after: before, cartridge, changed: false } : refuse(result.problem!);
  // A golden that still holds keeps its engine version, and so its checkpoints. Any other is a new recording.
  const script = result.ok || isCapturedCartridge(cartridge) ? before.replay : { ...before.replay, engine: undefined };
  const job = { cartridge, script, reach: before.summary.reach, afresh: true };
  try {
    const { replay, unreached, recorded } = await pool.run(captureTask, job, { game: cartridge.game });
    if (unreached.length > 0)
      return refuse(
        `it no longer reaches ${listChoices(unreached)}. Record another run, or edit "reach" in ${before.summaryFile}.`,
      );
    const runOf = (golden: Golden) => encodeReplay({ ...golden.replay, cartridge: undefined });
    const after = { ...before, replay, summary: { ...before.summary, recorded } };
    return { before, after, cartridge, changed: !result.ok || Buffer.compare(runOf(before), runOf(after)) !== 0 };
  } catch (error) {
    if (!(error instanceof RetickError)) throw error;
    return refuse(error.message);
  }
}
