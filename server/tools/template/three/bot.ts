import type { Bot } from 'retick';
import type { World } from './rules.ts';

/** Steers for the next ring. It only presses buttons, so its runs are ordinary replays. */
export const skilled: Bot<World> =
  () =>
  ({ isFlying, things, x, drift, distance }) => {
    if (!isFlying) return { confirm: true };
    const ring = things.find((thing) => thing.kind === 'ring' && thing.distance > distance - 0.5);
    const offset = (ring?.x ?? 0) - (x + 3 * drift);
    return { left: offset < -0.2, right: offset > 0.2 };
  };
