import { RetickError } from '../../../engine/base/index.ts';
import { StoppedError, type TaskRunner } from '../../pool/pool.ts';
import { rulesOf, type SurveyJob, surveyJob } from '../jobs/survey.ts';
import { tickRateOf, timeLimitMilliseconds } from '../replays/time-limit.ts';
import type { ReplayRow } from '../store/tables.ts';
import { type AssessInput, assessTask } from './assess.ts';
import { type Assessment, crashed, skipped } from './assessment.ts';

/** Runs each replay of a report under its own cartridge and under the new one. */
export const impactJob: SurveyJob = surveyJob({
  name: 'impact',
  waitingList: (store) => store.impacts,
  async open(store, id) {
    const report = await store.impacts.get(id);
    if (!report) return undefined;
    const [after, ignore] = [await rulesOf(store, report.cartridge), JSON.parse(report.ignored)];
    return async ({ row, file, cartridge: before }, pool) => {
      const { onsetTick, states, change, ...plain } = await find(pool, row, { before, after, file, ignore });
      await store.impacts.settle(id, row.id, {
        ...plain,
        onset_tick: onsetTick,
        states: JSON.stringify(states),
        change: JSON.stringify(change),
      });
    };
  },
});

async function find(pool: TaskRunner, row: ReplayRow, input: AssessInput): Promise<Assessment> {
  try {
    // Two runs, and a comparison on every tick.
    const limit = timeLimitMilliseconds(3 * row.ticks, tickRateOf(row));
    return await pool.run(assessTask, input, { game: row.game, timeLimitMilliseconds: limit });
  } catch (error) {
    // Anything else is the machine's trouble, and the replay goes on waiting.
    if (!(error instanceof RetickError)) throw error;
    if (!(error instanceof StoppedError) || row.status === 'failed') return skipped(row.problem ?? error.message);
    const { tick, reason, message } = error;
    return crashed({ tick, onsetTick: tick, cause: `${reason}.`, message, states: [] });
  }
}
