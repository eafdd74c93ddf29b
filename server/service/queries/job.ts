import { oneLine, RetickError } from '../../../engine/base/index.ts';
import { NoChromiumError } from '../../headless/chromium.ts';
import { StoppedError, type TaskRunner } from '../../pool/pool.ts';
import { type StoredRun, type SurveyJob, surveyJob } from '../jobs/survey.ts';
import { tickRateOf, timeLimitMilliseconds } from '../replays/time-limit.ts';
import { NO_CARTRIDGE } from '../store/cartridges.ts';
import { type ProbeResult, type Probes, type ResultSummary, stampOf, TRY_AGAIN } from '../store/probes.ts';
import type { Collected } from './collector.ts';
import { type Played, type PlayInput, playTask } from './play.ts';
import { eventsProbe, type Probe } from './probe.ts';

type Wanted = Omit<PlayInput, 'cartridge' | 'file'>;

const MAX_REMARK_LENGTH = 400;
/** Each hang costs many seconds. A probe is given up once it has hung on this many runs, if those are most of its runs. */
const MAX_HANGS = 4;
/** Begins the remark on a run in which the probe's own code hung, or ended its process. */
const PROBE_STOPPED = 'The probe was stopped';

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
      const wanted = { probe, wantsEvents: !probe || (await probes.isWaiting(eventsId, row.id)) };
      let stamp = stampOf(row);
      const { events, samples } = await playAsFarAsItGoes(pool, run, wanted).catch((error) => {
        if (!(error instanceof NoChromiumError)) throw error;
        stamp = TRY_AGAIN;
        return skipped(wanted, error.message);
      });
      const results = new Map<string, ProbeResult>();
      if (events) results.set(eventsId, resultOf(stamp, events));
      if (samples) results.set(id, resultOf(stamp, samples));
      await probes.settle(row.id, results);
      if (samples?.remark?.startsWith(PROBE_STOPPED)) await giveUpIfHopeless(probes, id);
    };
  },
});

async function giveUpIfHopeless(probes: Probes, id: string): Promise<void> {
  const results = await probes.listResults(id);
  const played = results.filter(({ waiting }) => !waiting);
  const hung = played.filter(({ remark }) => remark?.startsWith(PROBE_STOPPED));
  if (hung.length < MAX_HANGS || hung.length <= played.length / 2 || played.length === results.length) return;
  const [{ replay, remark }] = hung as [ResultSummary];
  await probes.giveUp(id, `The probe hung on ${hung.length} of ${played.length} runs, such as ${replay}. ${remark}`);
}

async function playAsFarAsItGoes(pool: TaskRunner, run: StoredRun, wanted: Wanted): Promise<Played> {
  const played = await play(pool, run, wanted);
  if (!(played instanceof RetickError)) return played;
  if (played instanceof StoppedError && !wanted.cut) {
    const alone =
      wanted.probe?.kind === 'code' ? await play(pool, run, { probe: undefined, wantsEvents: false }) : played;
    if (!(alone instanceof StoppedError))
      return skipped(wanted, `${PROBE_STOPPED} at tick ${played.tick}: ${played.reason}.`);
    const cut = { tick: alone.tick - 1, remark: `It counts up to its fault: ${alone.message}` };
    if (cut.tick >= 0) return playAsFarAsItGoes(pool, run, { ...wanted, cut });
  }
  return skipped(wanted, played.message);
}

function skipped({ probe }: Wanted, remark: string): Played {
  return { [probe ? 'samples' : 'events']: { ticks: 0, remark } };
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

function resultOf(stamp: string, { ticks, rows, remark }: Collected): ProbeResult {
  return {
    stamp,
    played_ticks: ticks,
    remark: remark === undefined ? null : oneLine(remark, MAX_REMARK_LENGTH),
    size_bytes: rows?.sizeBytes ?? null,
    column_types: rows ? JSON.stringify(rows.columnTypes) : null,
    content: rows?.content ?? null,
  };
}
