import { PLAYER } from './data.ts';
import { ahead, beginStep, DIRECTIONS, dig, finishStep, hasRock, inField, isTunnel } from './grid.ts';
import type { Context, World } from './world.ts';

export function movePlayer(world: World, { inputs, pressed }: Context): void {
  const { player } = world;
  const [input] = inputs;
  const newest = DIRECTIONS.find((direction) => pressed[0][direction]);
  if (newest) {
    player.steering = newest;
    player.queued = true;
  }
  if (!finishStep(player)) return;

  const { queued, steering } = player;
  const direction = queued || input[steering] ? steering : DIRECTIONS.find((held) => input[held]);
  player.queued = false;
  if (!direction) return;
  if (direction !== player.facing) {
    player.facing = direction;
    world.hose = null;
  }
  // While pumping, the keys only aim.
  if (input.pump) return;

  const cell = ahead(player, direction);
  if (!inField(cell) || hasRock(world, cell)) return;
  world.hose = null;
  beginStep(player, direction, queued ? PLAYER.firstStepTicks : PLAYER.stepTicks);
  if (isTunnel(world.earth, cell)) return;
  dig(world.earth, cell);
  world.statistics.dug += 1;
}
