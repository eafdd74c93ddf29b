import { fadeEffects } from './effects.ts';
import { flyPestShots, runHazards } from './hazards.ts';
import { pickBerries } from './level/rewards.ts';
import { flySaws } from './level/traps.ts';
import { passDoors, touchChest, touchExit } from './level/travel.ts';
import { checkXp, chooseMutations } from './mutations.ts';
import { tendFallen } from './partners.ts';
import { isStanding, present } from './party.ts';
import { checkPause, checkResume } from './pause.ts';
import { movePests, touchPests } from './pests/move.ts';
import { buryPests } from './pests/wounds.ts';
import { movePlayer } from './player.ts';
import { chooseSeason, dropHail } from './seasons.ts';
import { buttonsOf } from './taps.ts';
import { answerTotem, touchTotem } from './totem.ts';
import { touchTwinTotem } from './twin-totem.ts';
import { useWeapons } from './weapons/fire.ts';
import type { Context, SceneState, World } from './world.ts';

/** Each returns true if it has changed the scene. */
const INTERRUPTIONS = [checkPause, checkXp, touchTotem, touchTwinTotem, touchChest, touchExit];

export function tick(world: World, context: Context): void {
  playScene(world, context);
  for (const player of world.players) player.hasTapped = false;
}

function playScene(world: World, context: Context): void {
  const { machines } = context;
  const isIn = (scene: SceneState): boolean => machines.matches('scene', scene);
  // With everyone away, the garden waits.
  if (world.players.every(({ away }) => away)) return;
  if (isIn('title')) chooseSeason(world, context);
  if (isIn('exploring')) explore(world, context);
  else if (isIn('paused')) checkResume(world, context);
  else if (isIn('mutationChoice') || isIn('chestChoice')) chooseMutations(world, context);
  else if (isIn('totemChoice.asking')) answerTotem(world, context);
  else if (world.autoplayMenus || present(world).some((player) => buttonsOf(context, player).confirm))
    machines.send('scene', 'CONFIRM');
}

function explore(world: World, context: Context): void {
  // A menu opens before the clock moves, so that no timer falls due behind it.
  if (INTERRUPTIONS.some((interrupts) => interrupts(world, context))) return;
  for (const player of world.players) if (isStanding(player)) movePlayer(world, context, player);
  tendFallen(world, context);
  passDoors(world, context);
  pickBerries(world, context);
  movePests(world, context);
  useWeapons(world, context);
  buryPests(world, context);
  touchPests(world, context);
  flyPestShots(world, context);
  dropHail(world);
  runHazards(world, context);
  flySaws(world, context);
  fadeEffects(world);
  if (!world.death) world.clock += 1;
}
