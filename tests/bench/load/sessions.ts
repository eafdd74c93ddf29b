import { createRandom } from '../../../engine/numbers/index.ts';
import { decodeReplay } from '../../../engine/replay/index.ts';
import { STORED_KEYFRAME_SECONDS } from '../../../server/protocol/constants.ts';
import { newId } from '../../../server/protocol/ids.ts';
import { play } from '../../support/sessions.ts';
import { liveChunksOf, wholeRunReplay } from '../spellloop-logs.ts';

/** What one page sends, a chunk a second. */
export interface Planned {
  readonly id: string;
  readonly joinSeconds: number;
  readonly chunks: Uint8Array[];
  readonly ends: boolean;
}

export interface Plan {
  readonly sessions: readonly Planned[];
  /** Before this, only openings are timed. */
  readonly settledSeconds: number;
}

const BURST_SECONDS = 5;
const STEADY_JOINS_A_SECOND = 50;
const USUAL_SESSION_SECONDS = 600;
const SHARED_LOGS = 20;

/** Whole sessions of the test game, which begin together and end together. */
export function planBurst(count: number, seconds: number): Plan {
  const plan = (index: number) => ({ ...play({ seconds }), joinSeconds: (index / count) * BURST_SECONDS, ends: true });
  return { sessions: Array.from({ length: count }, (_, index) => plan(index)), settledSeconds: 0 };
}

/**
 * Some seconds of a server in its stride. Each session comes with a past of its own length, so that their keyframes
 * fall due evenly. As many end as would if sessions lasted ten minutes.
 */
export function planSteady(count: number, seconds: number, cartridge: string): Plan {
  const random = createRandom(count);
  const settledSeconds = Math.ceil(count / STEADY_JOINS_A_SECOND);
  const record = (length: number) =>
    liveChunksOf(wholeRunReplay(length / 60, { seed: random.int(1, 2 ** 30), cartridge }));
  const shared = Array.from({ length: SHARED_LOGS }, () => record(STORED_KEYFRAME_SECONDS + settledSeconds + seconds));
  const plan = (index: number): Planned => {
    const [joinSeconds, past] = [index / STEADY_JOINS_A_SECOND, random.int(1, STORED_KEYFRAME_SECONDS - 1)];
    const early = past + settledSeconds - Math.floor(joinSeconds);
    const ends = index % Math.round(USUAL_SESSION_SECONDS / seconds) === 0;
    const all = ends
      ? record(early + random.int(1, seconds - 1))
      : shared[index % SHARED_LOGS].slice(0, early + seconds);
    return { id: newId(), joinSeconds, chunks: [Buffer.concat(all.slice(0, past)), ...all.slice(past)], ends };
  };
  return { sessions: Array.from({ length: count }, (_, index) => plan(index)), settledSeconds };
}

export const replayOf = ({ chunks }: Planned) => decodeReplay(Buffer.concat(chunks)).replay;
