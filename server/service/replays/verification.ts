import { oneLine, RetickError } from '../../../engine/base/index.ts';
import type { Cartridge } from '../../cartridges/cartridge.ts';
import { missingCartridge } from '../../cartridges/cartridge.ts';
import { NoChromiumError } from '../../headless/chromium.ts';
import type { TaskRunner } from '../../pool/pool.ts';
import type { Thrown } from '../../tools/crashes/crash.ts';
import type { JobContext, JobKind } from '../jobs/job.ts';
import { whileWanted } from '../jobs/wanted.ts';
import { modeOf } from '../ranking/places.ts';
import { rankVerdict, type SaveVerdict } from '../ranking/verdict.ts';
import { Crashes } from '../store/crashes.ts';
import type { StoredKeyframe } from '../store/keyframes.ts';
import { NO_VERDICT, type PendingReplay, type Settlement } from '../store/replays.ts';
import type { Store } from '../store/store.ts';
import type { ReplayRow } from '../store/tables.ts';
import { locate, thrownWithoutVerdict } from './crashes.ts';
import { keepKeyframes } from './keyframes.ts';
import { type Verification, verifyTask } from './play-tasks.ts';
import { packTask, READING } from './read-tasks.ts';
import { tickRateOf, timeLimitMilliseconds } from './time-limit.ts';

const LONG_RUN_TICKS = 36_000;
/** Packing takes time in proportion to a session's length, so a longer one gets its verdict first. */
const MAX_CHUNKS_PACKED_FIRST = 1200;
const TOUCH_MILLISECONDS = 30_000;
const MAX_PROBLEM_LENGTH = 1000;

export const verifyJob: JobKind<string> = {
  name: 'verify',
  run: (id, context) => verifyReplay(id, context, verifyJob),
};

/** Long runs wait in a line of their own and leave a slot free, so that they never hold up the short ones. */
export const verifyLongJob: JobKind<string> = {
  name: 'verify-long',
  concurrency: (threads) => threads - 1,
  run: (id, context) => verifyReplay(id, context, verifyLongJob),
};

/** Captured replays have a line of their own too, since not every machine has a browser to take them. */
export const verifyCapturedJob: JobKind<string> = {
  name: 'verify-captured',
  concurrency: (threads) => threads - 1,
  canRun: ({ pool }) => pool.chromium.isAvailable,
  run: (id, context) => verifyReplay(id, context, verifyCapturedJob),
};

/** The replay is already durable and pending, so a job that cannot be sent now is sent by a later sweep. */
export async function queueVerification({ store, jobs, log }: JobContext, replay: PendingReplay): Promise<void> {
  const { id, ticks, sender } = replay;
  try {
    const ticksLeft = ticks > LONG_RUN_TICKS ? ticks - (await store.keyframes.lastTick(id)) : ticks;
    await jobs.send(laneOf(ticksLeft), id, { key: id, client: sender });
  } catch (err) {
    log.warn({ err }, 'could not queue a verification');
  }
}

function laneOf(ticksToPlay: number): JobKind<string> {
  return ticksToPlay > LONG_RUN_TICKS ? verifyLongJob : verifyJob;
}

/** A replay that was deleted or played on needs this verdict no more. One that does is touched, or a sweep would send it again. */
function awaitsVerdict({ replays }: Store, row: ReplayRow): () => Promise<boolean> {
  return async () => {
    const now = await replays.get(row.id);
    if (now?.status !== 'pending' || now.next_chunk !== row.next_chunk || now.cartridge !== row.cartridge) return false;
    if (Date.now() - now.updated_at > TOUCH_MILLISECONDS) await replays.touch(row.id);
    return true;
  };
}

/** A replay can be stored just after its cartridge came and took in those that waited. */
async function withOwnCartridge({ replays, cartridges }: Store, id: string): Promise<ReplayRow | undefined> {
  const row = await replays.get(id);
  const own = row?.missing_cartridge && (await cartridges.list()).find(({ hash }) => hash === row.missing_cartridge);
  if (!own) return row;
  await cartridges.adopt(own);
  return replays.get(id);
}

/** Any replay, without a queue. */
export function verifyNow(id: string, context: JobContext): Promise<void> {
  return verifyReplay(id, context, verifyCapturedJob);
}

async function verifyReplay(id: string, context: JobContext, lane: JobKind<string>): Promise<void> {
  const { store, log } = context;
  const row = await withOwnCartridge(store, id);
  if (row?.status !== 'pending') return;
  if ((await store.cartridges.describe([row.cartridge])).get(row.cartridge)?.captured) {
    const { isAvailable } = context.pool.chromium;
    if (isAvailable) await store.replays.setUnchecked(id, false);
    else await leaveUnchecked(row, context);
    if (lane !== verifyCapturedJob) return context.jobs.send(verifyCapturedJob, id, { key: id, client: row.sender });
    if (!isAvailable) return;
  }
  const [file, cartridge] = await Promise.all([store.chunks.file(id), store.cartridges.get(row.cartridge)]);
  if (!file || !cartridge) return;
  let settlement: Settlement;
  let save: SaveVerdict;
  let thrown: readonly Thrown[];
  let packsLater = false;
  const pool = poolFor(row, context, lane);
  const pack = async (): Promise<void> => store.chunks.pack(id, await pool.run(packTask, file, READING));
  try {
    const limits = { game: row.game, timeLimitMilliseconds: timeLimitMilliseconds(row.ticks, tickRateOf(row)) };
    const playFrom = async (from?: StoredKeyframe): Promise<Verification | undefined> => {
      if (lane === verifyJob && laneOf(row.ticks - (from?.tick ?? 0)) !== lane) {
        await context.jobs.send(verifyLongJob, id, { key: id, client: row.sender });
        return undefined;
      }
      const found = await whileWanted(awaitsVerdict(store, row), (signal) =>
        pool.run(verifyTask, { cartridge, file, from }, { ...limits, signal }),
      );
      return found?.isDoubtful ? playFrom() : found;
    };
    const found = await playFrom(await store.keyframes.latest(row, row.ticks));
    if (!found) return;
    settlement = settlementOf(row, cartridge, found);
    thrown = found.thrown;
    save = await rankVerdict(
      { store, pool },
      { ...limits, row, settlement, cartridge, eligibility: found.eligibility },
    );
    await keepKeyframes(context, row, found.made);
    if (row.sealed && row.next_chunk > MAX_CHUNKS_PACKED_FIRST) packsLater = true;
    else if (row.sealed && row.next_chunk > 1) await pack();
  } catch (error) {
    if (error instanceof NoChromiumError) {
      log.warn(error.message);
      return leaveUnchecked(row, context);
    }
    // Anything else is the machine's trouble and not the replay's, which stays pending.
    if (!(error instanceof RetickError)) throw error;
    settlement = {
      ...NO_VERDICT,
      status: 'failed',
      digest: row.digest,
      problem: oneLine(error.message, MAX_PROBLEM_LENGTH),
    };
    save = async (alongside) => ((await store.replays.settle(row, settlement, alongside)) ? [] : undefined);
    thrown = await thrownWithoutVerdict(pool, { cartridge, file }, error);
  }
  // What fails on a stand-in may be the stand-in's doing.
  const isDoubtful = row.missing_cartridge !== null && settlement.status === 'failed';
  const crashes = await locate(store, pool, cartridge, isDoubtful ? [] : thrown);
  const toVerifyAgain = await save((db) => new Crashes(db).replace(row, crashes));
  if (!toVerifyAgain) return;
  log.info(
    { game: row.game, ticks: row.ticks, status: settlement.status, problem: settlement.problem ?? undefined },
    'replay checked',
  );
  for (const replay of toVerifyAgain) await queueVerification(context, replay);
  if (packsLater) await pack();
}

function poolFor(row: ReplayRow, { pool }: JobContext, lane = laneOf(row.ticks)): TaskRunner {
  return pool.onBehalfOf({ client: `${lane.name} ${row.sender}` });
}

/** A captured game's errors are in its file, so they count even where no browser can play it. */
async function leaveUnchecked(row: ReplayRow, context: JobContext): Promise<void> {
  const { store } = context;
  const pool = poolFor(row, context);
  const [file, cartridge] = await Promise.all([store.chunks.file(row.id), store.cartridges.get(row.cartridge)]);
  if (!file || !cartridge) return;
  const thrown = await thrownWithoutVerdict(pool, { cartridge, file });
  for (const crash of await locate(store, pool, cartridge, thrown)) await store.crashes.add(row, crash);
  await store.replays.setUnchecked(row.id, true);
}

function settlementOf(row: ReplayRow, cartridge: Cartridge, found: Verification): Settlement {
  const { ticks, outcome, desync, fault, digest } = found;
  const problem = fault ?? desync?.cause ?? found.moduleState;
  if (row.missing_cartridge && (desync || fault)) {
    const missing = missingCartridge({ ...row, cartridge: row.missing_cartridge }, cartridge);
    return { ...NO_VERDICT, status: 'failed', digest, problem: missing };
  }
  return {
    status: desync ? 'desynced' : fault ? 'failed' : 'verified',
    digest,
    players: found.players ?? row.players,
    mode: modeOf(outcome),
    // A run that was given up after its desync keeps the length that it claims.
    verified_ticks: outcome || fault ? ticks : 0,
    score: outcome?.score ?? 0,
    outcome: outcome && JSON.stringify(outcome),
    desync: desync ? JSON.stringify(desync) : null,
    problem: problem ? oneLine(problem, MAX_PROBLEM_LENGTH) : null,
  };
}
