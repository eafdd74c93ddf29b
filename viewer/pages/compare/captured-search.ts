import { type Change, listChanges, parseIgnored } from '../../../engine/diff/index.ts';
import { entriesBetween, type Replay } from '../../../engine/replay/index.ts';
import { listDetailChanges } from '../../../server/protocol/detail-changes.ts';
import type { FrameDetail } from '../../capture/contract.ts';
import { backRoom, Reel } from '../../stage/captured/reel.ts';
import type { Survey } from '../../stage/captured/survey.ts';
import type { Both, Side } from './comparison.ts';
import type { Found } from './search.ts';

const STRIDE_TICKS = 240;

/** Finds the first frame on which two captured runs differ, from their surveys, and then asks both pages what differed. */
export async function searchCaptured(
  sides: Both<Side>,
  ignore: readonly string[],
  report: (tick: number) => void,
): Promise<Found> {
  const [a, b] = sides.map(({ survey }) => survey!) as [Survey, Survey];
  const [logA, logB] = [a.film.replay, b.film.replay];
  const ignored = parseIgnored(ignore);
  const inputTick = firstOtherInput(logA, logB);
  const changesAt = (tick: number): Change[] => listChanges(factsOf(a, tick), factsOf(b, tick), ignored);
  for (let tick = 1; ; tick++) {
    if (tick > Math.min(a.tick, b.tick)) {
      report(tick);
      await Promise.all(sides.map(({ simulation }) => simulation.reach(tick + STRIDE_TICKS)));
    }
    const stopped = [a, b].find((survey) => tick > survey.tick);
    if (stopped) {
      const fault = stopped.fault && { side: stopped === a ? ('a' as const) : ('b' as const), ...stopped.fault };
      const same = !fault && logA.ticks === logB.ticks;
      const cause = fault ? 'rules' : 'length';
      return { same, tick: same ? null : tick, changes: [], cause: same ? null : cause, inputTick, fault };
    }
    const changes = a.fingerprints[tick - 1] === b.fingerprints[tick - 1] ? [] : changesAt(tick);
    if (changes.length === 0 && (ignore.length > 0 || a.fingerprints[tick - 1] === b.fingerprints[tick - 1])) continue;
    const details = await Promise.all([detailAt(a, tick), detailAt(b, tick)]);
    const named = [...changes.filter(({ path }) => !path.startsWith('fingerprint')), ...listDetailChanges(...details)];
    const cause = logA.seed !== logB.seed ? 'seed' : tick >= (inputTick ?? Infinity) ? 'input' : 'rules';
    return { same: false, tick, changes: named.length > 0 ? named : changes, cause, inputTick };
  }
}

/** The state's own fingerprint is left out, since it cannot leave out an ignored path. */
function factsOf(survey: Survey, tick: number): object {
  const { drawing, text, random } = JSON.parse(survey.fingerprints[tick - 1] ?? '{}');
  // Console messages and errors name lines, which an added comment moves.
  const events = entriesBetween(survey.events, tick - 1, tick).filter(({ type }) => !/^(console|error)$/.test(type));
  return { ...survey.states.at(tick), events, random, fingerprint: { drawing, text } };
}

async function detailAt({ film }: Survey, toTick: number): Promise<FrameDetail> {
  const room = backRoom();
  const reel = new Reel(room, film);
  try {
    return (await reel.run({ toTick, show: 'none', detail: true })).detail!;
  } finally {
    reel.frame.close();
    room.remove();
  }
}

function firstOtherInput(a: Replay, b: Replay): number | null {
  const ticks = (['inputs', 'commands'] as const).map((list) => {
    const [longer, other] = a[list].length < b[list].length ? [b[list], a[list]] : [a[list], b[list]];
    const at = longer.findIndex((entry, index) => JSON.stringify(entry) !== JSON.stringify(other[index]));
    return Math.min(longer[at]?.tick ?? Infinity, other[at]?.tick ?? Infinity);
  });
  const tick = Math.min(...ticks);
  return tick <= Math.min(a.ticks, b.ticks) ? tick : null;
}
