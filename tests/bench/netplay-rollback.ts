// The part of netplay.ts that runs both in Node and in a page.
import { equal } from '../../engine/diff/index.ts';
import { EventFilter } from '../../engine/net/event-filter.ts';
import { Prediction } from '../../engine/net/prediction.ts';
import { logBetween, type Replay } from '../../engine/replay/index.ts';
import { Playback } from '../../engine/run/index.ts';
import spellloop from '../../machines/spellloop/game.ts';
import { median, ROUNDS } from './speed/figures.ts';

const DEPTH = 20;
const PASSES = 5;

export const start = (replay: Replay): Playback => Playback.start(spellloop, replay);

/**
 * Plays each 20 ticks as a rollback, and straight on, and gives each round's mean microseconds for both.
 * `startApart` is from a second load of this code, which meets no copied world, since those can slow the rules.
 */
export function measure(replay: Replay, startApart: typeof start): { rolled: number; straight: number }[] {
  const playPass = () => {
    const [straight, behind] = [startApart(replay), start(replay)];
    const confirmed = behind.simulation;
    const events = new EventFilter(spellloop.tickRate);
    const prediction = new Prediction(events);
    const times = { rolled: [], straight: [] };
    for (let tick = DEPTH; tick <= replay.ticks; tick += DEPTH) {
      const ahead = logBetween(replay, tick - DEPTH, tick);
      const sides = Object.entries({
        rolled() {
          prediction.distrust(confirmed.tick + 1);
          prediction.reconcile(confirmed, ahead);
          prediction.runTo(tick, confirmed, ahead);
          events.take(tick);
        },
        straight: () => straight.runTo(tick),
      });
      for (const [side, play] of (tick / DEPTH) % 2 ? sides : sides.reverse()) {
        const began = performance.now();
        play();
        times[side].push((performance.now() - began) * 1000);
      }
      behind.runTo(tick);
    }
    if (!equal(prediction.simulation.peek(), straight.simulation.peek())) throw new Error('The two sides differ.');
    return times;
  };
  // Each stretch counts with its median over the passes, which leaves out the times that another process interrupted.
  const playRound = () => {
    const passes = Array.from({ length: PASSES }, playPass);
    const meanOf = (side: string): number =>
      passes[0][side].reduce(
        (sum, _, index, all) => sum + median(passes.map((pass) => pass[side][index])) / all.length,
        0,
      );
    return { rolled: meanOf('rolled'), straight: meanOf('straight') };
  };
  playRound();
  return Array.from({ length: ROUNDS }, playRound);
}
