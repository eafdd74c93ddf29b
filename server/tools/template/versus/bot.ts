import { type Bot, math } from 'retick';
import type { World } from './rules.ts';
import type { Charts } from './scene.ts';

const LOOK_AHEAD_TICKS = 16;
const DASH_REACH = 55;

/** Chases the other penguin, and turns back before the edge. Each seat gets a bot of its own, and `player` says which. */
export const skilled: Bot<World, Charts> = ({ player, random }) => {
  let miss = 0;
  return ({ penguins, radius }, { tick }) => {
    const [me, rival] = [penguins[player]!, penguins[1 - player]!];
    // Two bots with perfect aim would only meet head on.
    if (tick % 30 === 1) miss = random.int(-24, 24);
    const [soonX, soonY] = [me.x + me.speedX * LOOK_AHEAD_TICKS, me.y + me.speedY * LOOK_AHEAD_TICKS];
    const isSafe = math.hypot(soonX, soonY) < radius - 20;
    const [x, y] = isSafe ? [rival.x - me.x, rival.y + miss - me.y] : [-soonX, -soonY];
    const distance = math.hypot(x, y);
    const slack = distance / 3;
    const dash = isSafe && distance < DASH_REACH && random.chance(0.1);
    return { left: x < -slack, right: x > slack, up: y < -slack, down: y > slack, dash };
  };
};
