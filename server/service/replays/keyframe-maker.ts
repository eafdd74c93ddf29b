import { gunzipSync, gzipSync } from 'node:zlib';
import type { Replay } from '../../../engine/replay/index.ts';
import {
  parseKeyframe,
  type SavedKeyframe,
  saveKeyframe,
  stringifyKeyframe,
  type Verdict,
} from '../../../engine/run/index.ts';
import type { Simulation } from '../../../engine/tick/index.ts';
import { STORED_KEYFRAME_SECONDS } from '../../protocol/constants.ts';
import type { NewKeyframes, StoredKeyframe } from '../store/keyframes.ts';

/** A larger one would take longer to fetch than most runs take to play. */
const MAX_KEYFRAME_BYTES = 1024 * 1024;
/** Past this, every second one goes. */
const MAX_BYTES_A_PLAY = 16 * 1024 * 1024;

/** The ticks between stored keyframes, unless they are too large to keep that many. */
export function keyframeTicks(tickRate: number): number {
  return STORED_KEYFRAME_SECONDS * tickRate;
}

/** Watches one verification, and makes the keyframes to store. */
export class KeyframeMaker {
  private readonly replay: Replay;
  private intervalTicks: number;
  private dueTick: number | undefined;
  private made: StoredKeyframe[] = [];
  private sizeBytes = 0;

  constructor(replay: Replay) {
    this.replay = replay;
    this.intervalTicks = keyframeTicks(replay.tickRate);
  }

  /** Show it every tick in order, from the one that the verification starts at. */
  readonly onTick = (simulation: Simulation): void => {
    const { tick } = simulation;
    this.dueTick ??= tick + this.intervalTicks;
    if (tick < this.dueTick) return;
    const bytes = this.encode(simulation);
    if (bytes) this.keep({ tick, bytes });
    this.dueTick = bytes ? tick + this.intervalTicks : Infinity;
  };

  /** Only those from before anything went wrong. */
  finish({ ok, desync, fault }: Verdict): NewKeyframes {
    const firstBadTick = Math.min(desync?.tick ?? Infinity, fault?.tick ?? Infinity);
    const keyframes = this.made.filter(({ tick }) => tick < firstBadTick);
    const isLong = this.replay.ticks >= keyframeTicks(this.replay.tickRate);
    return { keyframes, isDeadEnd: isLong && (!ok || this.dueTick === Infinity) };
  }

  private encode(simulation: Simulation): Uint8Array | undefined {
    const { checkpoints, tickRate } = this.replay;
    try {
      simulation.check();
      const bytes = gzipSync(stringifyKeyframe(saveKeyframe(simulation, checkpoints[simulation.tick / tickRate]!)));
      return bytes.length <= MAX_KEYFRAME_BYTES ? bytes : undefined;
    } catch {
      // It has a flaw that a copy would lose, or is too large to write as text. The verdict is left to find its own faults.
      return undefined;
    }
  }

  private keep(keyframe: StoredKeyframe): void {
    this.made.push(keyframe);
    this.sizeBytes += keyframe.bytes.length;
    if (this.sizeBytes <= MAX_BYTES_A_PLAY) return;
    this.made = this.made.filter((_, index) => index % 2 === 0);
    this.intervalTicks *= 2;
    this.sizeBytes = this.made.reduce((sum, { bytes }) => sum + bytes.length, 0);
  }
}

export function readKeyframe(stored: StoredKeyframe | undefined): SavedKeyframe | undefined {
  return stored && parseKeyframe(gunzipSync(stored.bytes).toString());
}
