import { type MachineCall, worldAction } from 'retick';
import { assign, setup } from 'xstate';
import { LEVELS, TRAP_SECONDS } from '../data/levels.ts';
import { CENTRE } from '../data/room.ts';
import { clearRoom } from '../level/rewards.ts';
import { launchSaw, raiseSpikes } from '../level/traps.ts';
import { spawnWave } from '../level/waves.ts';
import { spawnPest } from '../pests/spawn.ts';
import type { Context, Room, RoomKind, World } from '../world.ts';

interface RoomContext extends Pick<Room, 'kind' | 'waves'> {
  wave: number;
}

/** Locks and unlocks one room. It starts when the room is first entered, so a room with no instance is unvisited. */
export const room = setup({
  types: {
    context: {} as RoomContext,
    input: {} as Pick<Room, 'kind' | 'waves'> | undefined,
    events: {} as { type: 'PESTS_DEAD' | 'BOSS_DEFEATED' | 'OPEN' },
  },
  guards: {
    is: ({ context }, { kind }: { kind: RoomKind }) => context.kind === kind,
    hasMoreWaves: ({ context }) => context.wave < context.waves,
  },
  actions: {
    lock: worldAction((world: World, { emit }: Context) => {
      world.lockChangedAt = world.clock;
      emit({ type: 'room_locked', level: world.level, room: world.room });
    }),
    countWave: assign({ wave: ({ context }) => context.wave + 1 }),
    spawnWave: worldAction((world: World, { emit }: Context, _: unknown, { context }: MachineCall<RoomContext>) => {
      spawnWave(world, context.wave);
      emit({ type: 'wave_started', level: world.level, room: world.room, wave: context.wave });
    }),
    spawnBoss: worldAction((world: World, { machines, emit }: Context) => {
      const { boss } = LEVELS[world.level - 1]!;
      spawnPest(world, boss, CENTRE, 90);
      emit({ type: 'boss_spawned', level: world.level, boss });
      machines.start(boss, { key: 'boss' });
    }),
    raiseSpikes: worldAction(raiseSpikes),
    launchSaw: worldAction(launchSaw),
    openChest: worldAction((_: World, { machines }: Context) => machines.send('scene', 'CHEST')),
    clear: worldAction(clearRoom),
  },
}).createMachine({
  id: 'room',
  context: ({ input }) => ({ kind: input?.kind ?? 'start', waves: input?.waves ?? 0, wave: 0 }),
  initial: 'entered',
  states: {
    entered: {
      always: [
        { guard: { type: 'is', params: { kind: 'start' } }, target: 'open.empty' },
        { guard: { type: 'is', params: { kind: 'chest' } }, target: 'open.chestShut' },
        { guard: { type: 'is', params: { kind: 'trap' } }, target: 'locked.trap' },
        { guard: { type: 'is', params: { kind: 'boss' } }, target: 'locked.boss' },
        { target: 'locked.wave' },
      ],
    },
    open: {
      initial: 'empty',
      states: { empty: {}, chestShut: { on: { OPEN: 'chestOpen' } }, chestOpen: { entry: 'openChest' } },
    },
    locked: {
      entry: 'lock',
      initial: 'wave',
      states: {
        wave: {
          entry: ['countWave', 'spawnWave'],
          on: { PESTS_DEAD: [{ guard: 'hasMoreWaves', target: 'lull' }, { target: '#room.cleared' }] },
        },
        lull: { after: { 600: 'wave' } },
        trap: {
          type: 'parallel',
          after: { [TRAP_SECONDS * 1000]: '#room.cleared' },
          states: {
            floor: {
              initial: 'flat',
              states: {
                flat: { after: { 600: 'spiking' } },
                spiking: { entry: 'raiseSpikes', after: { 1800: 'flat' } },
              },
            },
            saws: {
              initial: 'waiting',
              states: {
                waiting: { after: { 1800: 'launching' } },
                launching: { entry: 'launchSaw', after: { 1000: 'waiting' } },
              },
            },
          },
        },
        boss: { entry: 'spawnBoss', on: { BOSS_DEFEATED: '#room.cleared' } },
      },
    },
    cleared: { type: 'final', entry: 'clear' },
  },
});
