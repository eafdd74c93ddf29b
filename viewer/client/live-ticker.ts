import { copy } from '../../engine/base/index.ts';
import type { Command, GameEvent, PartialInput, State } from '../../engine/game/index.ts';
import type { Recorder } from '../../engine/run/index.ts';

const SLOW_TICK_MILLISECONDS = 1;
/** Slow ticks must outnumber quick ones by this many, so that a hitch or a cold start changes nothing. */
const MAX_SLOW_TICKS = 60;

/**
 * Plays a recorder's ticks under immer for as long as this device affords it, so that the server's fast path
 * checks them by other means. A world that grows too heavy goes on by the fast path, still checked on every tick.
 */
export class LiveTicker {
  private readonly recorder: Recorder;
  private slowTicks = 0;

  constructor(recorder: Recorder) {
    this.recorder = recorder;
  }

  /** Safe to hand to a view: nothing that it does to this can reach the recording. */
  get state(): State {
    const { simulation } = this.recorder;
    return simulation.mode === 'immer' ? simulation.peek() : (copy(simulation.peek()) as State);
  }

  tick(inputs: readonly PartialInput[], commands: readonly Command[]): readonly GameEvent[] {
    const { recorder } = this;
    if (this.slowTicks >= MAX_SLOW_TICKS && recorder.simulation.mode === 'immer') recorder.takeFastPath();
    const began = performance.now();
    const events = recorder.tick(inputs, commands);
    this.slowTicks = Math.max(0, this.slowTicks + (performance.now() - began > SLOW_TICK_MILLISECONDS ? 1 : -1));
    return events;
  }
}
