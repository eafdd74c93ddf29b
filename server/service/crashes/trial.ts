// Plays every crashed replay of a game under new code.
import { createHash } from 'node:crypto';
import { oneLine } from '../../../engine/base/index.ts';
import type { Cartridge } from '../../cartridges/cartridge.ts';
import type { TaskRunner } from '../../pool/pool.ts';
import type { BuiltCartridge } from '../../tools/build/build.ts';
import { findDoubt, rerun } from '../../tools/crashes/rerun.ts';
import { finishSurvey } from '../jobs/finish-survey.ts';
import type { JobContext } from '../jobs/job.ts';
import { rulesOf, type StoredRun, type SurveyJob, surveyJob } from '../jobs/survey.ts';
import { tickRateOf, timeLimitMilliseconds } from '../replays/time-limit.ts';
import type { TrialResult } from '../store/crash-trials.ts';
import type { Store } from '../store/store.ts';
import type { CrashRow } from '../store/tables.ts';

/** How a group's replays fare under the new code. The rest still crash. */
export interface Fixes {
  readonly fixed: number;
  readonly unknown: number;
  /** Why one of those cannot be known. */
  readonly unknownReason: string | null;
}

const MAX_REASON_LENGTH = 300;

export const crashTrialJob: SurveyJob = surveyJob({
  name: 'crash-trial',
  waitingList: (store) => store.crashTrials,
  async open(store, id) {
    const trial = await store.crashTrials.get(id);
    if (!trial) return undefined;
    const after = { ...(await rulesOf(store, trial.cartridge)), view: trial.view };
    return async (run, pool) => {
      const results = new Map<string, TrialResult>();
      for (const crash of await store.crashes.ofReplays([run.row.id]))
        results.set(crash.crash_group, await tryCrash(store, pool, run, crash, after));
      await store.crashTrials.settle(id, run.row.id, results);
    };
  },
});

/** Gives a function that answers for each group. `watch` is told how many replays there are to play. */
export async function tryFix(
  context: JobContext,
  cartridge: BuiltCartridge,
  watch: (total: number) => (waiting: number) => void,
): Promise<(group: string) => Fixes> {
  const { cartridges, crashTrials } = context.store;
  const { hash, view, game, outline } = cartridge;
  const id = createHash('sha256').update(`${hash} ${view}`).digest('hex');
  await cartridges.put(cartridge, { title: outline.title, served: false, onTrial: true });
  await crashTrials.open({ id, cartridge: hash, view, created_at: Date.now() }, game);
  await finishSurvey(context, crashTrialJob, id, { onProgress: watch(await crashTrials.countWaiting(id)) });
  const counts = await crashTrials.countResults(id);
  return (group) => {
    const [fixed, unknown] = ['fixed', 'unknown'].map((wanted) =>
      counts.find(({ crash_group, result }) => crash_group === group && result === wanted),
    );
    return { fixed: fixed?.count ?? 0, unknown: unknown?.count ?? 0, unknownReason: unknown?.reason ?? null };
  };
}

/** A replay's cartridge with the view that crashed, for as long as the store keeps that build. */
export async function crashedCode({ cartridges, views }: Store, hash: string, crash: CrashRow): Promise<Cartridge> {
  const cartridge = (await cartridges.get(hash))!;
  const build = crash.view === null ? undefined : await views.get(hash, crash.view);
  return { ...cartridge, view: build?.code ?? cartridge.view };
}

async function tryCrash(
  store: Store,
  pool: TaskRunner,
  { row, file }: StoredRun,
  crash: CrashRow,
  after: Cartridge,
): Promise<TrialResult> {
  const unknown = (reason: string): TrialResult => ({ result: 'unknown', reason: oneLine(reason, MAX_REASON_LENGTH) });
  const limits = { game: row.game, timeLimitMilliseconds: timeLimitMilliseconds(row.ticks, tickRateOf(row)) };
  const run = { file, crash, limits };
  const found = await rerun(pool, crash.kind === 'view' ? after : { ...after, view: null }, run);
  if (found.result === 'unknown') return unknown(found.reason);
  const isSure = crash.kind === 'rules' || (found.result === 'crashes' && found.isSame);
  const doubt = isSure ? undefined : await findDoubt(pool, await crashedCode(store, row.cartridge, crash), run);
  return doubt ? unknown(doubt) : { result: found.result, reason: null };
}
