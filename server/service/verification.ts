import { RetickError } from '../../engine/errors.ts';
import type { PastRun } from '../../engine/game.ts';
import type { Cartridge } from '../cartridges/cartridge.ts';
import { missingCartridge } from '../cartridges/choose.ts';
import type { JobContext, JobKind } from '../jobs/job.ts';
import { NO_VERDICT, type PendingReplay, type Replays } from '../store/replays.ts';
import type { ReplayRow } from '../store/tables.ts';
import { inheritsTask, type Verification, verifyTask } from './play-tasks.ts';
import { oneLine } from './text.ts';
import { UNRANKED } from './unranked.ts';

type Settlement = Parameters<Replays['settle']>[1];

const LONG_RUN_TICKS = 36_000;
const LONGEST_PROBLEM = 1000;
const MOST_ANCESTORS = 100;

export const verifyJob: JobKind<string> = { name: 'verify', run: (id, context) => verifyReplay(id, context) };

/** Long runs wait in a line of their own and leave a thread free, so that they never hold up the short ones. */
export const verifyLongJob: JobKind<string> = {
  name: 'verify-long',
  concurrency: (threads) => threads - 1,
  run: (id, context) => verifyReplay(id, context),
};

/** A minute, and 2 ms for each tick. */
export function timeLimitMilliseconds(ticks: number): number {
  return 60_000 + 2 * ticks;
}

/** The replay is already durable and pending, so a job that cannot be sent now is sent by a later sweep. */
export async function queueVerification({ jobs, log }: JobContext, { id, ticks }: PendingReplay): Promise<void> {
  const options = { key: id, timeLimitSeconds: timeLimitMilliseconds(ticks) / 1000 + 30 };
  await jobs
    .send(ticks > LONG_RUN_TICKS ? verifyLongJob : verifyJob, id, options)
    .catch((err) => log.warn({ err }, 'could not queue a verification'));
}

async function verifyReplay(id: string, context: JobContext, afterEarlier = true): Promise<void> {
  const { store, pool, log } = context;
  const row = await store.replays.get(id);
  if (row?.status !== 'pending') return;
  const [file, cartridge] = await Promise.all([store.chunks.file(id), store.cartridges.get(row.cartridge)]);
  if (!file || !cartridge) return;
  let settlement: Settlement;
  try {
    const input = { cartridge, file, pack: row.sealed === 1 && row.next_chunk > 1 };
    const found = await pool.run(verifyTask, input, {
      game: row.game,
      timeLimitMilliseconds: timeLimitMilliseconds(row.ticks),
    });
    if (found.packed) await store.chunks.pack(id, found.packed);
    settlement = settlementOf(row, cartridge, found);
    if (settlement.status === 'verified' && !row.unranked && !found.unranked && found.inherited) {
      const runs = await findAncestors(context, row, found.inherited.sources, afterEarlier);
      const inherits =
        runs &&
        (await pool.run(
          inheritsTask,
          { cartridge, setup: found.inherited.setup, runs },
          { game: row.game, timeLimitMilliseconds: timeLimitMilliseconds(0) },
        ));
      if (!inherits) settlement.unranked = UNRANKED.ancestors;
    }
  } catch (error) {
    // Anything else is the machine's trouble and not the replay's, which stays pending.
    if (!(error instanceof RetickError)) throw error;
    settlement = {
      ...NO_VERDICT,
      status: 'failed',
      digest: row.digest,
      unranked: null,
      problem: oneLine(error.message, LONGEST_PROBLEM),
    };
  }
  if (await store.replays.settle(row, settlement)) {
    log.info(
      { game: row.game, ticks: row.ticks, status: settlement.status, problem: settlement.problem ?? undefined },
      'replay checked',
    );
  }
}

function settlementOf(row: ReplayRow, cartridge: Cartridge, found: Verification): Settlement {
  const { ticks, outcome, desync, fault, digest, unranked } = found;
  if (row.missing_cartridge && (desync || fault)) {
    const problem = missingCartridge({ ...row, cartridge: row.missing_cartridge }, cartridge);
    return { ...NO_VERDICT, status: 'failed', digest, unranked, problem };
  }
  return {
    status: desync ? 'desynced' : fault ? 'failed' : 'verified',
    digest,
    unranked,
    verified_ticks: ticks,
    score: outcome?.score ?? 0,
    outcome: outcome && JSON.stringify(outcome),
    desync: desync ? JSON.stringify(desync) : null,
    problem: fault ? oneLine(fault, LONGEST_PROBLEM) : null,
  };
}

/** Undefined unless every one is a verified run of this game that may rank itself, so that no heir launders a cheat. */
async function findAncestors(
  context: JobContext,
  row: ReplayRow,
  digests: readonly string[],
  afterEarlier: boolean,
): Promise<PastRun[] | undefined> {
  const { replays } = context.store;
  if (digests.length > MOST_ANCESTORS || !digests.every((digest) => /^[0-9a-f]{64}$/.test(digest))) return undefined;
  const runs: PastRun[] = [];
  for (const digest of digests) {
    const run = await replays.rankedWithDigest(digest);
    if (run?.game !== row.game) break;
    runs.push({ replay: digest, tick: run.verified_ticks, outcome: JSON.parse(run.outcome!) });
  }
  if (runs.length === digests.length) return runs;
  if (!afterEarlier) return undefined;
  // A player who was offline sends several runs at once, and an ancestor may still be in the queue.
  for (const { id } of (await replays.pendingBefore(row)).slice(-MOST_ANCESTORS))
    await verifyReplay(id, context, false);
  return findAncestors(context, row, digests, false);
}
