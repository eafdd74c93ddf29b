import { deepFreeze } from 'retick';
import type { BossKind, PestKind } from './pests.ts';

export interface LevelPlan {
  readonly name: string;
  readonly fewestRooms: number;
  readonly mostRooms: number;
  /** Doors between the start and the boss. */
  readonly pathDoors: number;
  readonly chests: number;
  readonly mostWaves: number;
  /** What one wave may spend, in the pests' XP. */
  readonly waveBudget: number;
  /** Multiplies the pests' health. */
  readonly toughness: number;
  /** In a trap room. */
  readonly mostSaws: number;
  readonly spikeWarningTicks: number;
  readonly pests: readonly PestKind[];
  readonly boss: BossKind;
}

export const LEVELS: readonly LevelPlan[] = deepFreeze([
  {
    name: 'The Kitchen Garden',
    fewestRooms: 8,
    mostRooms: 10,
    pathDoors: 4,
    chests: 1,
    mostWaves: 2,
    waveBudget: 13,
    toughness: 1,
    mostSaws: 3,
    spikeWarningTicks: 84,
    pests: ['aphid', 'slug', 'beetle', 'flytrap', 'puffball'],
    boss: 'snail',
  },
  {
    name: 'The Autumn Orchard',
    fewestRooms: 10,
    mostRooms: 12,
    pathDoors: 5,
    chests: 2,
    mostWaves: 3,
    waveBudget: 22,
    toughness: 1.9,
    mostSaws: 4,
    spikeWarningTicks: 74,
    pests: ['aphid', 'beetle', 'wasp', 'caterpillar', 'puffball', 'grasshopper', 'nightshade'],
    boss: 'queen',
  },
  {
    name: 'The Moonlit Maze',
    fewestRooms: 12,
    mostRooms: 14,
    pathDoors: 5,
    chests: 2,
    mostWaves: 4,
    waveBudget: 32,
    toughness: 3.2,
    mostSaws: 5,
    spikeWarningTicks: 64,
    pests: ['slug', 'beetle', 'wasp', 'caterpillar', 'grasshopper', 'nightshade', 'mole', 'flytrap', 'puffball'],
    boss: 'mandrake',
  },
]);

export const MAP = deepFreeze({ columns: 7, rows: 5 });

/** Rooms and bosses count once for each level's number. */
export const SCORE = deepFreeze({ room: 100, boss: 1000, heartLeft: 200, parSeconds: 1200, secondSaved: 3 });
