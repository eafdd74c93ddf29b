import { strFromU8, strToU8 } from 'fflate';
import type { Keyframe, Simulation } from './simulation.ts';

/** Evenly spaced keyframes. When they outgrow the budget, every other one goes. */
export class Keyframes {
  sizeBytes = 0;
  intervalTicks: number;
  private readonly budgetBytes: number;
  /** JSON in UTF-8. A string would take one or two bytes a character, as the engine pleased. */
  private texts: Uint8Array[] = [];

  constructor(intervalTicks: number, budgetBytes: number) {
    this.intervalTicks = intervalTicks;
    this.budgetBytes = budgetBytes;
  }

  get count(): number {
    return this.texts.length;
  }

  /** Show it every tick in order; it keeps those that it needs. */
  offer(simulation: Simulation): void {
    if (simulation.tick !== this.texts.length * this.intervalTicks) return;
    const text = strToU8(simulation.serialize());
    this.texts.push(text);
    this.sizeBytes += text.length;
    while (this.sizeBytes > this.budgetBytes && this.texts.length > 1) {
      this.texts = this.texts.filter((_, index) => index % 2 === 0);
      this.intervalTicks *= 2;
      this.sizeBytes = this.texts.reduce((sum, kept) => sum + kept.length, 0);
    }
  }

  /** The tick of the latest keyframe that is not after `tick`. */
  tickBefore(tick: number): number {
    return Math.min(Math.floor(tick / this.intervalTicks), this.texts.length - 1) * this.intervalTicks;
  }

  /** A fresh copy of that keyframe. */
  before<World>(tick: number): Keyframe<World> {
    return JSON.parse(strFromU8(this.texts[this.tickBefore(tick) / this.intervalTicks]!));
  }
}
