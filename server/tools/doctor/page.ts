import { RetickError } from '../../../engine/base/index.ts';
import { checkSeats, ONE_SEAT } from '../../../engine/game/index.ts';
import type { Script } from '../../../engine/replay/index.ts';
import type { Cartridge } from '../../cartridges/cartridge.ts';
import { type Played, pageLogOf, playPage } from '../../headless/play.ts';
import { recordPage } from '../../headless/record.ts';
import { PageStoppedError } from '../../headless/stopped.ts';
import type { Browsing } from '../../headless/tab.ts';
import type { Diagnosis, DoctorOptions } from './doctor.ts';
import type { Finding } from './finding.ts';

/** Each run takes a browser some seconds, and no run learns from another. */
const MAX_RUNS = 2;

/** Lets the bot play a page, and plays each recording again. It names each API that leaks, and each run that does not replay. */
export async function diagnosePage(
  { cartridge, options }: { cartridge: Cartridge; options: DoctorOptions },
  browsing: Browsing,
): Promise<Diagnosis> {
  if (options.setup) throw new RetickError('bad_usage', `${cartridge.game} is a captured game, so it has no setup.`);
  checkSeats({ id: cartridge.game, seats: ONE_SEAT }, options.players);
  const findings: Finding[] = [];
  let ticks = 0;
  const examine = async (replay: Script): Promise<void> => {
    const { leaks, desync } = await playPage(browsing, cartridge, pageLogOf(replay));
    ticks += replay.ticks;
    findings.push(...leaks.map(leakFinding));
    if (desync) findings.push({ kind: 'desync', tick: desync.tick, message: `It does not replay. ${desync.cause}` });
    if (replay.ending?.message)
      findings.push({
        kind: 'recording_stopped',
        tick: replay.ticks,
        message: `The recording stopped. ${replay.ending.message}`,
      });
  };
  try {
    for (const replay of options.replays) await examine(replay);
    const runs = options.replays.length > 0 ? 0 : Math.min(options.runs ?? MAX_RUNS, MAX_RUNS);
    for (let run = 0; run < runs; run++) {
      const { replay, leaks } = await recordPage(browsing, cartridge, {
        seed: (options.seed + run) >>> 0,
        ticks: options.ticks,
        bot: 'random',
      });
      findings.push(...leaks.map(leakFinding));
      await examine(replay);
    }
  } catch (error) {
    if (!(error instanceof PageStoppedError)) throw error;
    findings.push({ kind: 'exception', tick: error.tick, message: `It was stopped: ${error.message}.` });
  }
  const isFirst = (finding: Finding, index: number): boolean =>
    findings.findIndex(({ message }) => message === finding.message) === index;
  return { findings: findings.filter(isFirst), ticks };
}

function leakFinding({ api, tick, place }: Played['leaks'][number]): Finding {
  return {
    kind: 'leak',
    message: `The page uses ${api}, which a replay may not repeat. Keep what it gives out of the game's drawing, text and state.`,
    tick,
    ...(place && { place: `${place.file}:${place.line}:${place.column}` }),
  };
}
