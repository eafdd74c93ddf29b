import { LRUCache } from 'lru-cache';
import { RetickError } from '../../../engine/base/index.ts';
import type { Cartridge } from '../../cartridges/cartridge.ts';
import { StoppedError } from '../../pool/pool.ts';
import type { JobContext, JobKind } from '../jobs/job.ts';
import { whileWanted } from '../jobs/wanted.ts';
import { tickRateOf, timeLimitMilliseconds } from '../replays/time-limit.ts';
import type { Store } from '../store/store.ts';
import type { ReplayRow } from '../store/tables.ts';
import { type AssessInput, assessTask } from './assess.ts';
import { type Assessment, crashed, skipped } from './assessment.ts';

export interface ImpactPayload {
  readonly report: string;
  readonly replay: string;
}

const MAX_CACHED_CARTRIDGES = 32;

const cachedRules = new LRUCache<string, Cartridge>({ max: MAX_CACHED_CARTRIDGES });

/** Runs one replay of a report under its own cartridge and under the new one. */
export const impactJob: JobKind<ImpactPayload> = {
  name: 'impact',
  async run({ report: reportId, replay }, context) {
    const { store } = context;
    const isWaiting = () => store.impacts.isWaiting(reportId, replay);
    if (!(await isWaiting())) return;
    const [report, row, file] = await Promise.all([
      store.impacts.get(reportId),
      store.replays.get(replay),
      store.chunks.file(replay),
    ]);
    if (!report || !row || !file) return;
    const [before, after] = await Promise.all([rulesOf(store, row.cartridge), rulesOf(store, report.cartridge)]);
    const input = { before, after, file, ignore: JSON.parse(report.ignored) };
    const assessment = await whileWanted(isWaiting, (signal) => find(context, row, input, signal));
    if (!assessment) return;
    const { onsetTick, states, change, ...plain } = assessment;
    await store.impacts.settle(reportId, replay, {
      ...plain,
      onset_tick: onsetTick,
      states: JSON.stringify(states),
      change: JSON.stringify(change),
    });
  },
};

async function find(
  { pool }: JobContext,
  row: ReplayRow,
  input: AssessInput,
  signal: AbortSignal,
): Promise<Assessment> {
  try {
    // Two runs, and a comparison on every tick.
    const limit = timeLimitMilliseconds(3 * row.ticks, tickRateOf(row));
    return await pool.run(assessTask, input, { game: row.game, timeLimitMilliseconds: limit, signal });
  } catch (error) {
    // Anything else is the machine's trouble, and the replay goes on waiting.
    if (!(error instanceof RetickError)) throw error;
    if (!(error instanceof StoppedError) || row.status === 'failed') return skipped(row.problem ?? error.message);
    const { tick, message } = error;
    return crashed({ tick, onsetTick: tick, cause: message.slice(message.indexOf(': ') + 2), message, states: [] });
  }
}

/** Without the view, whose assets would be sent to the pool for every replay. */
async function rulesOf(store: Store, hash: string): Promise<Cartridge> {
  const rules = cachedRules.get(hash) ?? { ...(await store.cartridges.get(hash))!, view: null };
  cachedRules.set(hash, rules);
  return rules;
}
