import type { Bot } from 'retick';
import { PADDLE_Y, type World } from './rules.ts';

/** Meets the ball off centre, to send it towards a gem. It only presses buttons, so its runs are ordinary replays. */
export const skilled: Bot<World> =
  () =>
  ({ ball, paddleX, gems, isServed }, { tick }) => {
    if (!isServed) return { confirm: tick % 30 === 0 };
    const gem = gems.at(-1) ?? ball;
    const aim = Math.max(-26, Math.min(26, (36 * (gem.x - ball.x)) / Math.max(1, PADDLE_Y - gem.y)));
    const offset = ball.x - aim - paddleX;
    return { left: offset < -3, right: offset > 3 };
  };
