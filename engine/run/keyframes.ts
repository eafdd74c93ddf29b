import { type Packed, pack, sizeOfPacked, unpack } from '../base/pack.ts';
import type { Keyframe, Simulation } from '../tick/simulation.ts';

/** Evenly spaced keyframes. When they outgrow the budget, every other one goes. */
export class Keyframes {
  sizeBytes = 0;
  intervalTicks: number;
  private readonly budgetBytes: number;
  private readonly firstTick: number;
  private kept: Packed[] = [];

  constructor(intervalTicks: number, budgetBytes: number, firstTick = 0) {
    this.firstTick = firstTick;
    this.intervalTicks = intervalTicks;
    this.budgetBytes = budgetBytes;
  }

  get count(): number {
    return this.kept.length;
  }

  /** Show it every tick in order; it keeps those that it needs. */
  offer(simulation: Simulation): void {
    if (simulation.tick !== this.firstTick + this.kept.length * this.intervalTicks) return;
    const packed = pack(simulation.peekKeyframe());
    this.kept.push(packed);
    this.sizeBytes += sizeOfPacked(packed);
    while (this.sizeBytes > this.budgetBytes && this.kept.length > 1) {
      this.kept = this.kept.filter((_, index) => index % 2 === 0);
      this.intervalTicks *= 2;
      this.sizeBytes = this.kept.reduce((sum, keyframe) => sum + sizeOfPacked(keyframe), 0);
    }
  }

  /** The tick of the latest keyframe that is not after `tick`. */
  tickBefore(tick: number): number {
    return this.firstTick + this.indexBefore(tick) * this.intervalTicks;
  }

  /** A fresh copy of that keyframe. */
  before<World>(tick: number): Keyframe<World> {
    return unpack(this.kept[this.indexBefore(tick)]!) as Keyframe<World>;
  }

  private indexBefore(tick: number): number {
    return Math.min(Math.floor((tick - this.firstTick) / this.intervalTicks), this.kept.length - 1);
  }
}
