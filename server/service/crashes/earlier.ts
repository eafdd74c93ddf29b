import { RetickError } from '../../../engine/base/index.ts';
import { finishSurvey, type Watching } from '../jobs/finish-survey.ts';
import type { JobContext } from '../jobs/job.ts';
import { type SurveyJob, surveyJob } from '../jobs/survey.ts';
import { locate, thrownWithoutVerdict } from '../replays/crashes.ts';
import { verifyTask } from '../replays/play-tasks.ts';
import { tickRateOf, timeLimitMilliseconds } from '../replays/time-limit.ts';

/** Finds the crashes of the replays that failed before the store kept any. Their verdicts stay as they are. */
export const earlierFailuresJob: SurveyJob = surveyJob({
  name: 'earlier-failures',
  waitingList: (store) => store.crashes,
  open:
    async (store) =>
    async ({ row, file, cartridge }, pool) => {
      const limits = { game: row.game, timeLimitMilliseconds: timeLimitMilliseconds(row.ticks, tickRateOf(row)) };
      const thrown = await pool.run(verifyTask, { cartridge, file }, limits).then(
        (found) => found.thrown,
        (error) => {
          if (!(error instanceof RetickError)) throw error;
          return thrownWithoutVerdict(pool, { cartridge, file }, error);
        },
      );
      await store.crashes.settleEarlier(row, await locate(store, pool, cartridge, thrown));
    },
});

export function readEarlierFailures(context: JobContext, watching?: Watching): Promise<void> {
  return finishSurvey(context, earlierFailuresJob, 'all', watching);
}
