import type { JsonSchema } from 'retick';
import type { Point } from 'retick/kit';
import { startFight } from './bosses/fights.ts';
import { BOSS_NAMES, type BossName, ENEMY_NAMES, type EnemyName } from './data/enemies.ts';
import { PHASE_LIST, WAVES, type WaveName } from './data/schedule.ts';
import { spawnBossNearby } from './director/bosses.ts';
import { spawnAnyElite, spawnElite } from './director/elites.ts';
import { phaseStarts } from './director/phases.ts';
import { skipTo } from './director/run.ts';
import { spawnOrdinary } from './enemies/spawn.ts';
import type { Context, World } from './world.ts';

const COORDINATE: JsonSchema = { type: 'number', minimum: -1e8, maximum: 1e8 };
const POSITION: JsonSchema = {
  title: 'position',
  description: 'A place in the world. The mage starts at 0, 0.',
  type: 'object',
  default: { x: 200, y: 0 },
  required: ['x', 'y'],
  properties: { x: COORDINATE, y: COORDINATE },
  additionalProperties: false,
};
const ENEMY: JsonSchema = { title: 'enemy', enum: [...ENEMY_NAMES] };
const BOSS: JsonSchema = { title: 'boss', enum: [...BOSS_NAMES] };

/**
 * Returns the table's own string. An enemy's kind is a key on every tick, and a string parsed from a file is a much
 * slower key.
 */
function fromTable(enemy: EnemyName): EnemyName {
  return ENEMY_NAMES[ENEMY_NAMES.indexOf(enemy)]!;
}

/** What a command spawns has the source `command`, and leaves the timetable and the elite limits alone. */
export const commands = {
  force_spawn_wave: {
    description: 'Starts a wave now.',
    args: [{ title: 'wave', enum: Object.keys(WAVES) }],
    run: (_: World, { machines }: Context, wave: WaveName): void =>
      machines.send('director', { type: 'FORCE_WAVE', wave }),
  },
  force_spawn_boss: {
    description: 'Starts a boss fight now, without a warning.',
    args: [BOSS],
    run: (world: World, context: Context, boss: BossName): void =>
      void spawnBossNearby(world, context, boss, 'command'),
  },
  force_spawn_elite: {
    description: "Spawns an elite from the phase's top two tiers.",
    args: [],
    run: (world: World, context: Context): void => void spawnAnyElite(world, context, 'command'),
  },
  skip_to_phase: {
    description: "Sets the clock to a phase's start, and warns of that minute's boss.",
    args: [{ title: 'phase', enum: PHASE_LIST.map(({ number }) => number) }],
    run: (world: World, context: Context, phase: number): void =>
      skipTo(world, context, phaseStarts(world)[phase - 1]!),
  },
  spawn_specific_enemy: {
    description: 'Spawns one enemy at a place, unless 200 are alive.',
    args: [ENEMY, POSITION],
    run: (world: World, context: Context, enemy: EnemyName, at: Point): void =>
      void spawnOrdinary(world, context, fromTable(enemy), at, 'command'),
  },
  spawn_boss: {
    description: 'Starts a boss fight at a place.',
    args: [BOSS, POSITION],
    run: (world: World, context: Context, boss: BossName, at: Point): void =>
      void startFight(world, context, boss, at, 'command'),
  },
  spawn_elite: {
    description: 'Spawns an elite of one kind at a place.',
    args: [ENEMY, POSITION],
    run: (world: World, context: Context, enemy: EnemyName, at: Point): void =>
      void spawnElite(world, context, enemy, at, 'command'),
  },
};
