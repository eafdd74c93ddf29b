import type { Bot } from 'retick';
import { BASKET_REACH, BASKET_Y, type Star, type World } from './rules.ts';
import type { Charts } from './scene.ts';

const ticksToLand = (star: Star): number => (BASKET_Y - star.y) / star.speed;

/** Runs under the star that lands first. It only presses buttons, so its runs are ordinary replays. */
export const skilled: Bot<World, Charts> =
  () =>
  ({ stars, basketX }, { machines }) => {
    if (machines.matches('scene', 'title')) return { confirm: true };
    const [next] = [...stars].sort((a, b) => ticksToLand(a) - ticksToLand(b));
    const offset = next ? next.x - basketX : 0;
    return { left: offset < -BASKET_REACH / 2, right: offset > BASKET_REACH / 2 };
  };
