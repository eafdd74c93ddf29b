import { fadeEffects } from './effects.ts';
import { flyPestShots, runHazards } from './hazards.ts';
import { pickBerries } from './level/rewards.ts';
import { flySaws } from './level/traps.ts';
import { passDoors, touchChest, touchExit } from './level/travel.ts';
import { checkXp, chooseMutation } from './mutations.ts';
import { movePests, touchPests } from './pests/move.ts';
import { buryPests } from './pests/wounds.ts';
import { movePlayer } from './player.ts';
import { answerTotem, touchTotem } from './totem.ts';
import { useWeapons } from './weapons/fire.ts';
import type { Context, SceneState, World } from './world.ts';

export function tick(world: World, context: Context): void {
  const { machines, pressed } = context;
  const isIn = (scene: SceneState): boolean => machines.matches('scene', scene);
  if (pressed[0].pause && (isIn('exploring') || isIn('paused'))) machines.send('scene', 'PAUSE');
  else if (isIn('exploring')) explore(world, context);
  else if (isIn('mutationChoice')) chooseMutation(world, context);
  else if (isIn('totemChoice.asking')) answerTotem(world, context);
  else if (pressed[0].confirm || (world.autoplayMenus && !isIn('paused'))) machines.send('scene', 'CONFIRM');
}

function explore(world: World, context: Context): void {
  // A menu opens before the clock moves, so that no timer falls due behind it.
  if (checkXp(world, context) || touchTotem(world, context) || touchExit(world, context)) return;
  movePlayer(world, context);
  passDoors(world, context);
  touchChest(world, context);
  pickBerries(world, context);
  movePests(world, context);
  useWeapons(world, context);
  buryPests(world, context);
  touchPests(world, context);
  flyPestShots(world, context);
  runHazards(world, context);
  flySaws(world, context);
  fadeEffects(world);
  if (!world.death) world.clock += 1;
}
