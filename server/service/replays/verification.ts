import { RetickError } from '../../../engine/base/index.ts';
import type { PastRun } from '../../../engine/game/index.ts';
import { oneLine } from '../../base/text.ts';
import type { Cartridge } from '../../cartridges/cartridge.ts';
import { missingCartridge } from '../../cartridges/cartridge.ts';
import type { JobContext, JobKind } from '../jobs/job.ts';
import { UNRANKED } from '../ranking/unranked.ts';
import { NO_VERDICT, type PendingReplay, type Replays } from '../store/replays.ts';
import type { ReplayRow } from '../store/tables.ts';
import { inheritsTask, type Verification, verifyTask } from './play-tasks.ts';

type Settlement = Parameters<Replays['settle']>[1];

interface Ancestry {
  /** Only if all of them were found. */
  readonly runs?: PastRun[];
  /** The digest of the first that may yet arrive. */
  readonly missing?: string;
}

const LONG_RUN_TICKS = 36_000;
const MAX_PROBLEM_LENGTH = 1000;
const MAX_ANCESTORS = 100;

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

async function verifyReplay(id: string, context: JobContext): Promise<void> {
  const { store, pool, log } = context;
  const row = await store.replays.get(id);
  if (row?.status !== 'pending') return;
  const [file, cartridge] = await Promise.all([store.chunks.file(id), store.cartridges.get(row.cartridge)]);
  if (!file || !cartridge) return;
  let settlement: Settlement;
  let ancestry: Ancestry | undefined;
  let mayHaveHeirs = false;
  try {
    const input = { cartridge, file, pack: row.sealed === 1 && row.next_chunk > 1 };
    const found = await pool.run(verifyTask, input, {
      game: row.game,
      timeLimitMilliseconds: timeLimitMilliseconds(row.ticks),
    });
    if (found.packed) await store.chunks.pack(id, found.packed);
    settlement = settlementOf(row, cartridge, found);
    // An heir is judged anew each time, since it may be released while this job runs.
    const mayRank = !found.unranked && (row.unranked === null || row.unranked === UNRANKED.ancestors);
    if (settlement.status === 'verified' && mayRank && found.inherited) {
      ancestry = await findAncestors(store.replays, row.game, found.inherited.sources);
      mayHaveHeirs =
        ancestry.runs !== undefined &&
        (await pool.run(
          inheritsTask,
          { cartridge, setup: found.inherited.setup, runs: ancestry.runs },
          { game: row.game, timeLimitMilliseconds: timeLimitMilliseconds(0) },
        ));
      if (!mayHaveHeirs) settlement.unranked = UNRANKED.ancestors;
    }
  } catch (error) {
    // Anything else is the machine's trouble and not the replay's, which stays pending.
    if (!(error instanceof RetickError)) throw error;
    settlement = {
      ...NO_VERDICT,
      status: 'failed',
      digest: row.digest,
      unranked: null,
      problem: oneLine(error.message, MAX_PROBLEM_LENGTH),
    };
  }
  if (!(await store.replays.settle(row, settlement))) return;
  log.info(
    { game: row.game, ticks: row.ticks, status: settlement.status, problem: settlement.problem ?? undefined },
    'replay checked',
  );
  if (ancestry?.missing) {
    await store.heirs.wait(id, ancestry.missing);
    // The ancestor may have been settled since it was looked for.
    await releaseHeirs(context, ancestry.missing);
  }
  if (mayHaveHeirs) await releaseHeirs(context, settlement.digest!);
}

async function releaseHeirs(context: JobContext, ancestor: string): Promise<void> {
  const { replays, heirs } = context.store;
  if (!(await replays.rankedWithDigest(ancestor))) return;
  for (const heir of await heirs.release(ancestor, UNRANKED.ancestors)) await queueVerification(context, heir);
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
    problem: fault ? oneLine(fault, MAX_PROBLEM_LENGTH) : null,
  };
}

/** Every one must be a verified run of this game that may rank itself, so that no heir launders a cheat. */
async function findAncestors(replays: Replays, game: string, digests: readonly string[]): Promise<Ancestry> {
  if (digests.length > MAX_ANCESTORS || !digests.every((digest) => /^[0-9a-f]{64}$/.test(digest))) return {};
  const runs: PastRun[] = [];
  for (const digest of digests) {
    const run = await replays.rankedWithDigest(digest);
    if (!run) return { missing: digest };
    if (run.game !== game) return {};
    runs.push({ replay: digest, tick: run.verified_ticks, outcome: JSON.parse(run.outcome!) });
  }
  return { runs };
}
