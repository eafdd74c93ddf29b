import { copy, deepFreeze, defineGame, fromWorld, type MachineCall, math, type TickContext, worldAction } from 'retick';
import { assign, setup } from 'xstate';

interface Mite {
  id: number;
  at: { x: number; y: number };
  hp: number;
}

export interface World {
  clockTicks: number;
  nextId: number;
  score: number;
  players: { x: number; y: number }[];
  mites: Mite[];
}

type Context = TickContext<'fire' | 'pause', 'aimX' | 'aimY'>;

const MITE = deepFreeze({ at: { x: 0, y: 0 }, hp: 3 });

function spawnMite(world: World, x: number): void {
  const mite = { id: world.nextId++, ...copy(MITE) };
  mite.at.x = x;
  world.mites.push(mite);
}

const scene = setup({}).createMachine({
  initial: 'playing',
  states: { playing: { on: { PAUSE: 'paused' } }, paused: { on: { PAUSE: 'playing' } } },
});

const waves = setup({
  types: { context: {} as { wave: number } },
  actions: {
    spawn: worldAction(
      (world: World, { random, emit }: Context, _: unknown, { context }: MachineCall<{ wave: number }>) => {
        for (let count = 0; count < 3; count++) spawnMite(world, random.range(-50, 50));
        emit({ type: 'wave_started', wave: context.wave });
      },
    ),
  },
  guards: { hasRoom: fromWorld((world: World) => world.mites.length < 12) },
  delays: { rest: fromWorld((_: World, { random }: Context) => random.int(500, 1500)) },
}).createMachine({
  context: { wave: 0 },
  initial: 'resting',
  states: {
    resting: {
      after: {
        rest: [
          { guard: 'hasRoom', target: 'attacking' },
          { target: 'resting', reenter: true },
        ],
      },
    },
    attacking: { entry: [assign({ wave: ({ context }) => context.wave + 1 }), 'spawn'], after: { 250: 'resting' } },
  },
});

/** A small game that uses every part of the engine: two players, axes, machines, a clock, commands and a setup. */
export default defineGame({
  id: 'arena',
  version: 1,
  players: 2,
  input: { buttons: ['fire', 'pause'], axes: { aimX: { min: -100, max: 100 }, aimY: { min: 10, max: 200 } } },
  setup: {
    type: 'object',
    properties: { bonus: { type: 'integer', minimum: 0, maximum: 9 } },
    additionalProperties: false,
  },
  init: ({ setup }): World => ({
    clockTicks: 0,
    nextId: 1,
    score: Number(setup.bonus ?? 0),
    players: [
      { x: 0, y: 0 },
      { x: 0, y: 0 },
    ],
    mites: [],
  }),
  machines: { scene, waves: { machine: waves, clock: (world) => world.clockTicks } },
  milestones: ['wave_started'],
  commands: {
    spawn: {
      args: [{ title: 'side', enum: ['left', 'right'] }],
      run: (world, _, side: string) => spawnMite(world, side === 'left' ? -50 : 50),
    },
  },
  tick(world, { inputs, pressed, machines, emit }) {
    if (pressed[0].pause) machines.send('scene', 'PAUSE');
    if (!machines.matches('scene', 'playing')) return;
    world.clockTicks += 1;
    inputs.forEach(({ aimX, aimY }, index) => {
      const player = world.players[index]!;
      const angle = math.atan2(aimY - player.y, aimX - player.x);
      player.x += math.cos(angle);
      player.y += math.sin(angle);
      if (pressed[index]!.fire && world.mites[0]) world.mites[0].hp -= 1;
    });
    for (const mite of world.mites) {
      mite.at.y += math.sin(world.clockTicks / 10 + mite.id);
      if (mite.hp <= 0) emit({ type: 'mite_died', at: mite.at });
    }
    const alive = world.mites.filter((mite) => mite.hp > 0);
    world.score += world.mites.length - alive.length;
    if (alive.length < world.mites.length) world.mites = alive;
  },
  outcome: (world) => ({ score: world.score, over: world.score >= 1000 }),
  idle: (_, machines) => machines.matches('scene', 'paused'),
});
