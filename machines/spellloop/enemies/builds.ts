import { ABILITIES, type Ability, type AbilityName } from '../data/abilities.ts';
import { type Gait, RANKS, speciesOf } from '../data/enemies.ts';
import { TICKS_PER_SECOND } from '../time.ts';
import type { Enemy } from '../world.ts';
import { radiusOf } from './figures.ts';

/** What every tick asks about every enemy, worked out once from its kind and rank. */
export interface Build {
  readonly kind: Enemy['kind'];
  readonly rank: Enemy['rank'];
  readonly radius: number;
  /** Units a tick, before its rank and anything that slows or hastens it. */
  readonly speed: number;
  readonly rankSpeed: number;
  readonly gait: Gait;
  readonly walksStraight: boolean;
  readonly isBoss: boolean;
  readonly phases: boolean;
  readonly abilityName: AbilityName | null;
  readonly ability: Ability | null;
  readonly windUpTicks: number;
  readonly busyTicks: number;
}

// A cache, not state. The enemy at an index seldom changes, and looking each one up would take a fifth of the tick.
const builds: Build[] = [];

/** The build of the enemy at an index of `world.enemies`. */
export function buildAt(index: number, { kind, rank }: Enemy): Build {
  if (index < builds.length) {
    const last = builds[index]!;
    if (last.kind === kind && last.rank === rank) return last;
  }
  builds[index] = buildOf(kind, rank);
  return builds[index];
}

function buildOf(kind: Enemy['kind'], rank: Enemy['rank']): Build {
  const { speed, gait, trait, ability: abilityName } = speciesOf(kind);
  const ability = abilityName && ABILITIES[abilityName];
  const windUpTicks = ability?.windUpTicks ?? 0;
  return {
    kind,
    rank,
    radius: radiusOf({ kind, rank }),
    speed: speed / TICKS_PER_SECOND,
    rankSpeed: RANKS[rank].speed,
    gait,
    walksStraight: gait === 'walk',
    isBoss: gait === 'boss',
    phases: trait === 'phases',
    abilityName,
    ability,
    windUpTicks,
    busyTicks: windUpTicks + (ability?.rushTicks ?? 0),
  };
}
