import { Grid } from 'retick/kit';
import type { World } from '../world.ts';

const CELL_SIZE = 40;
/** Finding who overlaps is the dearest work of a tick, so it is done seldom, and each push is spread over the ticks between. */
const PART_EVERY_TICKS = 8;
const PARTING_STRENGTH = 0.7;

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
    const enemy = enemies[index]!;
    enemy.driftX = pushX[index]! / PART_EVERY_TICKS;
    enemy.driftY = pushY[index]! / PART_EVERY_TICKS;
  }
}
