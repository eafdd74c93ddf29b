import type { Bot } from './game.ts';
import type { InputLayout } from './input.ts';

const HOLD_CHANCE = 0.35;
// A bot that paused as often as it moved would spend half of each run in a menu.
const PAUSE_CHANCE = 0.01;

/** Holds random buttons and axis values, and changes them about five times a second. */
export function randomBot({ buttons, axes }: InputLayout): Bot {
  const bot: Bot = ({ random }) => {
    let input: Record<string, boolean | number> = {};
    let ticksLeft = 0;
    return () => {
      if (ticksLeft === 0) {
        ticksLeft = random.int(2, 22);
        input = {};
        for (const button of buttons) input[button] = random.chance(button === 'pause' ? PAUSE_CHANCE : HOLD_CHANCE);
        for (const [axis, { min, max }] of Object.entries(axes)) input[axis] = random.int(min, max);
      }
      ticksLeft -= 1;
      return input;
    };
  };
  // Whoever runs it adds the moves, so that a page which only plays replays need not load that code.
  return Object.assign(bot, { wantsRandomMoves: true });
}
