import { fromWorld, type MachineCall, worldAction } from 'retick';
import { assign, setup } from 'xstate';
import { FIGHTS } from '../data/bosses.ts';
import type { BossName } from '../data/enemies.ts';
import { damageOf } from '../enemies/figures.ts';
import { fireBolts, markGround } from '../hazards.ts';
import { announce } from '../signals.ts';
import { seconds } from '../time.ts';
import type { BoltKind, Context, Enemy, World } from '../world.ts';
import { type FightContext, type Fighter, type FightKey, fighterAt } from './fights.ts';

// What the four fights' machines are built from.

type FightCall = MachineCall & { readonly key: FightKey };

export const ARRIVAL_MS = 1200;

export function ticksOf(milliseconds: number): number {
  return seconds(milliseconds / 1000);
}

/** An action, guard or delay that is given the boss whose machine it runs in. */
export function withBoss<Result>(use: (world: World, fighter: Fighter, context: Context) => Result) {
  return fromWorld((world: World, context: Context, _: unknown, { key }: FightCall) =>
    use(world, fighterAt(world, context.machines, key), context),
  );
}

export function fireRing(world: World, kind: BoltKind, boss: Enemy, count: number): void {
  fireBolts(world, kind, boss, world.player, damageOf(boss, world.playTicks), count, (Math.PI * 2) / count);
}

export function markBlast(world: World, boss: Enemy, radius: number, warningMs: number): void {
  markGround(world, 'blast', boss, radius, ticksOf(warningMs), { owner: boss, share: 1.5 });
}

export const fight = setup({
  types: {
    context: {} as FightContext,
    input: {} as { bossId: number },
    events: {} as { type: 'WOUNDED' | 'DEFEATED' },
  },
  actions: {
    arrive: withBoss((world, { boss }) => markGround(world, 'rift', boss, 70, ticksOf(ARRIVAL_MS))),
    takeTurn: assign({ turn: ({ context }) => context.turn + 1 }),
    announceStage: worldAction((world: World, context: Context, stage: number, { key }: FightCall) => {
      const boss = fighterAt(world, context.machines, key).boss.kind;
      announce(world, context, 'boss_stage_changed', boss, { boss, stage });
    }),
  },
  guards: {
    /** A boss repeats a cycle of `of` attacks. This is true when the attack numbered `turn` is next. */
    isTurn: ({ context }, { turn, of }: { turn: number; of: number }) => context.turn % of === turn,
  },
  delays: {
    rest: withBoss((_, { boss, stage }) => FIGHTS[boss.kind as BossName].restSeconds[stage]! * 1000),
  },
});

export const start = {
  context: ({ input }: { input: { bossId: number } }): FightContext => ({ bossId: input.bossId, turn: 0 }),
  initial: 'arriving',
  on: { DEFEATED: '.defeated' },
} as const;

export const arriving = { entry: 'arrive', after: { [ARRIVAL_MS]: 'fighting' } } as const;

export const threeStages = {
  initial: 'first',
  states: {
    first: { on: { WOUNDED: 'second' } },
    second: { entry: { type: 'announceStage', params: 2 }, on: { WOUNDED: 'third' } },
    third: { entry: { type: 'announceStage', params: 3 } },
  },
} as const;
