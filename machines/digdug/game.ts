import { defineGame, type Game } from 'retick';
import { fygar, pooka, rock } from './behaviour.ts';
import { skilled } from './bot/skilled.ts';
import { resolveContacts } from './contacts.ts';
import { ROUNDS } from './data.ts';
import { moveEnemies } from './enemies.ts';
import { pumpHose } from './hose.ts';
import { invariants } from './invariants.ts';
import { leaveCredits, steerMenu } from './menus.ts';
import { movePlayer } from './player.ts';
import { dropRocks } from './rocks.ts';
import { newWorld, startRound } from './rounds.ts';
import { scene } from './scene.ts';
import { collectPickups, fadeEffects } from './score.ts';
import type { Charts, Context, World } from './world.ts';

function playTick(world: World, context: Context): void {
  world.clockTicks += 1;
  world.statistics.ticks += 1;
  fadeEffects(world, context);
  movePlayer(world, context);
  collectPickups(world, context);
  pumpHose(world, context);
  moveEnemies(world, context);
  dropRocks(world, context);
  resolveContacts(world, context);
}

function tick(world: World, context: Context): void {
  const current = context.machines.value('scene');
  if (current === 'menu' || current === 'paused') steerMenu(world, context, current);
  else if (current === 'credits') leaveCredits(context);
  else if (current !== 'playing') return;
  else if (context.pressed[0].pause) context.machines.send('scene', 'PAUSE');
  else playTick(world, context);
}

const inPlay = { autostart: false, clock: (world: World): number => world.clockTicks };

const game: Game<World> = defineGame({
  id: 'digdug',
  version: 2,
  title: 'Dig Dug',
  description: 'Dig tunnels, and clear each round by inflating its enemies or dropping rocks on them.',
  input: {
    buttons: ['up', 'down', 'left', 'right', 'pump', 'confirm', 'pause'],
    bindings: [
      {
        keys: {
          up: ['ArrowUp', 'KeyW'],
          down: ['ArrowDown', 'KeyS'],
          left: ['ArrowLeft', 'KeyA'],
          right: ['ArrowRight', 'KeyD'],
          pump: ['Space'],
          confirm: ['Enter'],
          pause: ['Escape'],
        },
        gamepad: { up: [12], down: [13], left: [14], right: [15], pump: [0, 7], confirm: [2], pause: [9] },
      },
    ],
  },
  setup: {
    type: 'object',
    additionalProperties: false,
    properties: {
      autoplayMenus: {
        type: 'boolean',
        title: 'Skip the title',
        description: 'Starts round 1 at once, so that a typed script does not stall. The run is unranked.',
      },
    },
  },
  init: ({ seed, setup }): World => newWorld(seed, setup.autoplayMenus === true),
  types: {} as { machines: Charts },
  machines: {
    scene,
    pooka: { machine: pooka, ...inPlay },
    fygar: { machine: fygar, ...inPlay },
    rock: { machine: rock, ...inPlay },
  },
  commands: {
    skip_to_round: {
      description: 'Starts a round afresh, keeping the score and at least one life.',
      args: [{ title: 'round', enum: ROUNDS.map((_, index) => index + 1) }],
      run(world, context, round: number) {
        if (context.machines.matches('scene', 'gameOver') || context.machines.matches('scene', 'victory')) return;
        world.lives = Math.max(world.lives, 1);
        startRound(world, context, round);
        context.machines.send('scene', 'SKIP');
      },
    },
  },
  tick,
  outcome({ score, round }, machines) {
    const current = machines.value('scene');
    return { score, over: current === 'gameOver' || current === 'victory', won: current === 'victory', round };
  },
  idle(_, machines) {
    const current = machines.value('scene');
    return current === 'menu' || current === 'credits' || current === 'paused';
  },
  milestones: ['round_started', 'round_cleared', 'victory'],
  invariants,
  bots: { skilled },
});

export default game;
