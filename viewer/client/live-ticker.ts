import type { Command, GameEvent, PartialInput } from '../../engine/game/index.ts';
import type { Recorder } from '../../engine/run/index.ts';

const SLOW_TICK_MILLISECONDS = 1;
/** Switch to fast mode once slow ticks outnumber quick ones by this many. One stutter is not enough. */
const MAX_SLOW_TICKS = 60;

/**
 * Runs live ticks in immer mode. The server verifies in fast mode, so a game that behaves differently in the two
 * is caught. If that is too slow on this device, the run switches to fast mode, and still checks every tick's state.
 */
export class LiveTicker {
  private readonly recorder: Recorder;
  private slowTicks = 0;

  constructor(recorder: Recorder) {
    this.recorder = recorder;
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
