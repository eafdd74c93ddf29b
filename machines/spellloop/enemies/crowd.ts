import { Grid } from 'retick/kit';
import type { World } from '../world.ts';

const CELL_SIZE = 40;
/** Parting is the dearest part of a tick, and the eye cannot tell that it skips some. */
const PART_EVERY_TICKS = 3;
const PARTING_STRENGTH = 0.4;

/**
 * The enemies' places, by their index in `world.enemies`. `moveEnemies` refills it on every tick, and it holds
 * until the dead are cleared. Commands and machine timers run before that, so they must not read it.
 */
export const crowd = new Grid(CELL_SIZE);

export function partCrowd(world: World): void {
  if (world.playTicks % PART_EVERY_TICKS !== 0) return;
  crowd.separate(PARTING_STRENGTH);
  const { enemies } = world;
  const { count, pushX, pushY } = crowd;
  for (let index = 0; index < count; index++) {
    if (pushX[index] === 0 && pushY[index] === 0) continue;
    const enemy = enemies[index]!;
    if (enemy.rank === 'boss') continue;
    enemy.x += pushX[index]!;
    enemy.y += pushY[index]!;
  }
}
