import { oneLine, RetickError } from '../../../engine/base/index.ts';
import { StoppedError, type TaskRunner } from '../../pool/pool.ts';
import { type StoredRun, type SurveyJob, surveyJob } from '../jobs/survey.ts';
import { tickRateOf, timeLimitMilliseconds } from '../replays/time-limit.ts';
import { NO_CARTRIDGE } from '../store/cartridges.ts';
import { type ProbeResult, stampOf } from '../store/probes.ts';
import type { ReplayRow } from '../store/tables.ts';
import type { Collected } from './collector.ts';
import { type Played, type PlayInput, playTask } from './play.ts';
import { eventsProbe, type Probe } from './probe.ts';

type Wanted = Omit<PlayInput, 'cartridge' | 'file'>;

const MAX_REMARK_LENGTH = 400;

/** The probe's own code hung, or ended its process. */
class ProbeStopped extends Error {}

/** Plays each replay that a probe waits for. The same play gives the replay's events, if those are waiting too. */
export const probeJob: SurveyJob = surveyJob({
  name: 'probe',
  waitingList: (store) => store.probes,
  async open({ probes }, id) {
    const stored = await probes.get(id);
    if (!stored) return undefined;
    const asked: Probe = JSON.parse(stored.definition);
    const probe = asked.kind === 'events' ? undefined : asked;
    const eventsId = eventsProbe(asked.game).id;
    return async (run, pool) => {
      const { row } = run;
      try {
        const wantsEvents = !probe || (await probes.isWaiting(eventsId, row.id));
        const { events, samples } = await playAsFarAsItGoes(pool, run, { probe, wantsEvents });
        const results = new Map<string, ProbeResult>();
        if (events) results.set(eventsId, resultOf(row, events));
        if (samples) results.set(id, resultOf(row, samples));
        await probes.settle(row.id, results);
      } catch (error) {
        if (!(error instanceof ProbeStopped)) throw error;
        // It would most likely hang on the other replays too, for many seconds each.
        await probes.giveUp(id, oneLine(error.message, MAX_REMARK_LENGTH));
      }
    };
  },
});

async function playAsFarAsItGoes(pool: TaskRunner, run: StoredRun, wanted: Wanted): Promise<Played> {
  const played = await play(pool, run, wanted);
  if (!(played instanceof RetickError)) return played;
  if (played instanceof StoppedError && !wanted.cut) {
    const alone =
      wanted.probe?.kind === 'code' ? await play(pool, run, { probe: undefined, wantsEvents: false }) : played;
    if (!(alone instanceof StoppedError))
      throw new ProbeStopped(`The probe was stopped at tick ${played.tick} of replay ${run.row.id}: ${played.reason}.`);
    const cut = { tick: alone.tick - 1, remark: `It counts up to its fault: ${alone.message}` };
    if (cut.tick >= 0) return playAsFarAsItGoes(pool, run, { ...wanted, cut });
  }
  const skipped = { ticks: 0, remark: played.message };
  return wanted.probe ? { samples: skipped } : { events: skipped };
}

async function play(
  pool: TaskRunner,
  { row, file, cartridge }: StoredRun,
  wanted: Wanted,
): Promise<Played | RetickError> {
  if (row.cartridge === NO_CARTRIDGE)
    return new RetickError('missing_cartridge', 'It waits for its cartridge. Add that with retick publish.');
  const limits = { game: row.game, timeLimitMilliseconds: timeLimitMilliseconds(row.ticks, tickRateOf(row)) };
  return pool.run(playTask, { cartridge, file, ...wanted }, limits).catch((error) => {
    // Anything else is the machine's trouble, and the replay goes on waiting.
    if (error instanceof RetickError) return error;
    throw error;
  });
}

function resultOf(row: ReplayRow, { ticks, rows, remark }: Collected): ProbeResult {
  return {
    stamp: stampOf(row),
    played_ticks: ticks,
    remark: remark === undefined ? null : oneLine(remark, MAX_REMARK_LENGTH),
    size_bytes: rows?.sizeBytes ?? null,
    column_types: rows ? JSON.stringify(rows.columnTypes) : null,
    content: rows?.content ?? null,
  };
}
