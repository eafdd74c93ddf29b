import { type Game, presenceOf } from '../../../engine/game/index.ts';
import { isSealed, type Replay, type Script } from '../../../engine/replay/index.ts';
import { Playback, seal } from '../../../engine/run/index.ts';
import type { Keyframe } from '../../../engine/tick/index.ts';
import { inSlices } from '../../simulation/slices.ts';

/** The moment of a replay that a new run plays on from. */
export interface BranchPoint {
  readonly parent: Replay;
  readonly keyframe: Keyframe;
}

/** The players who were late or away at that moment. */
export function absentAt({ parent, keyframe }: BranchPoint): number[] {
  const past = presenceOf(parent).filter(({ tick }) => tick <= keyframe.state.tick);
  const latest = new Map(past.map(({ player, status }) => [player, status]));
  return [...latest.keys()].filter((player) => latest.get(player) !== 'here');
}

/** The tick that `t` names, or else the replay's last. */
export function branchTick({ ticks }: Script, t: string | null): number {
  const tick = t ? Number(t) : ticks;
  if (/^\d*$/.test(t ?? '') && tick <= ticks) return tick;
  throw new Error(`There is no tick ${t}: this replay has ticks 0 to ${ticks}.`);
}

/** Plays a replay up to the tick that `t` names, or to its last. `report` gets the share that is done. */
export async function findBranchPoint(
  game: Game,
  replay: Script,
  t: string | null,
  report: (share: number) => void,
  signal: AbortSignal,
): Promise<BranchPoint> {
  const parent = isSealed(replay) ? replay : seal(game, replay).replay;
  const tick = branchTick(parent, t);
  const playback = Playback.start(game, parent);
  const { simulation } = playback;
  try {
    await inSlices(
      () => {
        if (playback.audit() || playback.desync || simulation.tick === tick) return false;
        playback.next();
        return true;
      },
      () => {
        signal.throwIfAborted();
        report(simulation.tick / tick);
      },
    );
    if (playback.desync) {
      throw new Error(`This replay desyncs at tick ${playback.desync.tick}. Take over before that.`);
    }
    if (simulation.over) throw new Error(`The game is over at tick ${simulation.tick}. Take over before that.`);
    return { parent, keyframe: simulation.keyframe() };
  } finally {
    simulation.dispose();
  }
}
