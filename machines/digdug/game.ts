import { defineGame, type Game } from 'retick';
import { fygar, pooka, rock } from './behaviour.ts';
import { skilled } from './bot/skilled.ts';
import { resolveContacts } from './contacts.ts';
import { MENUS, ROUNDS } from './data.ts';
import { moveEnemies } from './enemies.ts';
import { pumpHose } from './hose.ts';
import { invariants } from './invariants.ts';
import { chooseItem, openMenuOf, steerMenu } from './menus.ts';
import { movePlayer } from './player.ts';
import { reportPressure } from './pressure.ts';
import { dropRocks } from './rocks.ts';
import { newWorld, startRound } from './rounds.ts';
import { scene } from './scene.ts';
import { collectPickups, fadeEffects } from './score.ts';
import type { Charts, Context, World } from './world.ts';

function playTick(world: World, context: Context): void {
  world.clockTicks += 1;
  world.statistics.ticks += 1;
  reportPressure(world, context);
  fadeEffects(world, context);
  movePlayer(world, context);
  collectPickups(world, context);
  pumpHose(world, context);
  moveEnemies(world, context);
  dropRocks(world, context);
  resolveContacts(world, context);
}

function tick(world: World, context: Context): void {
  const menu = openMenuOf(context.machines);
  if (menu) steerMenu(world, context, menu);
  else if (!context.machines.matches('scene', 'playing')) return;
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
      endless: {
        type: 'boolean',
        title: 'Endless',
        description: "Puts the title's cursor on Endless. Without the title, it starts that mode.",
      },
    },
  },
  ranked: (setup) => !setup.autoplayMenus,
  init: ({ seed, setup }): World => newWorld(seed, setup.autoplayMenus === true, setup.endless ? 'endless' : 'classic'),
  types: {} as { machines: Charts },
  machines: {
    scene,
    pooka: { machine: pooka, ...inPlay },
    fygar: { machine: fygar, ...inPlay },
    rock: { machine: rock, ...inPlay },
  },
  moves: {
    choose: {
      description: 'Chooses an item of the open menu, counted from 0.',
      args: [{ title: 'item', type: 'integer', minimum: 0, maximum: MENUS.menu.length - 1 }],
      run: (world, context, item: number) => chooseItem(world, context, item),
    },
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
  outcome({ score, round, mode }, machines) {
    const current = machines.value('scene');
    const won = current === 'victory';
    return { score, over: won || current === 'gameOver', won, round, ...(mode !== 'classic' && { mode }) };
  },
  idle: (_, machines) => openMenuOf(machines) !== undefined,
  milestones: ['round_started', 'round_cleared', 'victory'],
  invariants,
  bots: { skilled },
});

export default game;
