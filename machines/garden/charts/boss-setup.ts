import { worldAction } from 'retick';
import { direction } from 'retick/kit';
import { setup } from 'xstate';
import type { PestKind } from '../data/pests.ts';
import { LEAP_TICKS } from '../data/pests.ts';
import { fireVolley, type Volley } from '../hazards.ts';
import { targetOf } from '../party.ts';
import { callHelpers, dropHoney, findBoss, sendRoots, turnOnNext } from '../pests/boss.ts';
import { begin, leap } from '../pests/routines.ts';
import { type Context, type Pest, roomKey, type World } from '../world.ts';

function bossAction<Params = unknown>(act: (world: World, context: Context, boss: Pest, params: Params) => void) {
  return worldAction((world: World, context: Context, params: Params) => act(world, context, findBoss(world)!, params));
}

/** The actions that the three boss fights are written in. */
export const bossSetup = setup({
  types: { events: {} as { type: 'WEAKENED' | 'KILLED' | 'HIT_WALL' } },
  actions: {
    startStage: bossAction((world, { emit }, boss, { stage }: { stage: number }) => {
      begin(world, boss, 'moving', 0);
      emit({ type: 'boss_stage_started', level: world.level, boss: boss.kind, stage });
    }),
    takeAim: bossAction((world, { emit }, boss) => {
      turnOnNext(world, boss);
      boss.aim = direction(boss, targetOf(world, boss));
      emit({ type: 'boss_warned' });
    }),
    fire: bossAction((world, _, boss, volley: Volley) => fireVolley(world, boss, volley)),
    call: bossAction((world, context, _, { kind, count }: { kind: PestKind; count: number }) =>
      callHelpers(world, context, kind, count),
    ),
    dropHoney: bossAction((world, context, boss, { count }: { count: number }) =>
      dropHoney(world, context, boss, count),
    ),
    sendRoots: bossAction((world, _, boss, { lines }: { lines: number }) => sendRoots(world, boss, lines)),
    leap: bossAction((world, _, boss) => leap(world, boss, 900, LEAP_TICKS, 74)),
    land: bossAction((world, _, boss) => {
      boss.push = { x: 0, y: 0 };
      begin(world, boss, 'moving', 0);
    }),
    thud: worldAction((_: World, { emit }: Context) => emit({ type: 'boss_crashed' })),
    defeat: worldAction((world: World, { machines, emit }: Context, { boss }: { boss: PestKind }) => {
      emit({ type: 'boss_defeated', level: world.level, boss });
      machines.send(roomKey(world.room), 'BOSS_DEFEATED');
    }),
  },
});
