import type { MachineReader } from 'retick';
import { findById, type Point } from 'retick/kit';
import type { BossName } from '../data/enemies.ts';
import { spawnEnemy } from '../enemies/spawn.ts';
import { announce, spot } from '../signals.ts';
import type { Charts, Context, Enemy, Source, World } from '../world.ts';

export type FightKey = `boss-${number}`;

export interface FightContext {
  readonly bossId: number;
  /** How many attacks it has begun. */
  readonly turn: number;
}

/** A living boss, with what its machine says of it. */
export interface Fighter {
  readonly key: FightKey;
  readonly boss: Enemy;
  /** From 0. */
  readonly stage: number;
  /** The state of its `move` region, or `arriving`. */
  readonly move: string;
}

const STAGE_INDEXES: Readonly<Record<string, number>> = { first: 0, second: 1, third: 2, angry: 0, enraged: 1 };

const fightKey = (bossId: number): FightKey => `boss-${bossId}`;
const isFightKey = (key: string): key is FightKey => key.startsWith('boss-');

export function hasLivingBoss(machines: MachineReader<Charts>): boolean {
  return machines.keys().some(isFightKey);
}

export function fighterAt(world: World, machines: MachineReader<Charts>, key: FightKey): Fighter {
  const boss = findById(world.enemies, machines.context(key)!.bossId)!;
  const value = machines.value(key)!;
  if (typeof value === 'string') return { key, boss, stage: 0, move: value };
  return { key, boss, stage: STAGE_INDEXES[value.fighting.stage]!, move: value.fighting.move };
}

export function fighters(world: World, machines: MachineReader<Charts>): Fighter[] {
  const found: Fighter[] = [];
  for (const key of machines.keys()) if (isFightKey(key)) found.push(fighterAt(world, machines, key));
  return found;
}

/** Returns the boss's id. */
export function startFight(world: World, context: Context, boss: BossName, at: Point, source: Source): number {
  const bossId = spawnEnemy(world, context, boss, 'boss', at, source);
  announce(world, context, 'boss_spawned', boss, { boss, ...spot(at) });
  context.machines.start(boss, { key: fightKey(bossId), input: { bossId } });
  return bossId;
}

export function endFight(world: World, context: Context, { id, kind }: Enemy): void {
  const { machines } = context;
  world.bossesDefeated += 1;
  machines.send(fightKey(id), 'DEFEATED');
  machines.stop(fightKey(id));
  announce(world, context, 'boss_defeated', kind, { boss: kind });
  // Two bosses may die on one tick. The director is told only when the last one's machine has stopped.
  if (!hasLivingBoss(machines)) machines.send('director', 'BOSSES_DEFEATED');
}
