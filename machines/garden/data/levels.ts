import { deepFreeze } from 'retick';
import type { BossKind, PestKind } from './pests.ts';
import type { Layout } from './room.ts';

export interface LevelPlan {
  readonly name: string;
  readonly minRooms: number;
  readonly maxRooms: number;
  /** Doors between the start and the boss. */
  readonly pathDoors: number;
  readonly chests: number;
  readonly maxWaves: number;
  /** The budget of one wave. Each pest costs the XP that it is worth. */
  readonly waveBudget: number;
  /** Multiplies the pests' health. */
  readonly toughness: number;
  /** In a trap room. */
  readonly maxSaws: number;
  readonly spikeWarningTicks: number;
  readonly pests: readonly PestKind[];
  readonly boss: BossKind;
  readonly arena: Layout;
}

export const LEVELS: readonly LevelPlan[] = deepFreeze([
  {
    name: 'The Kitchen Garden',
    minRooms: 8,
    maxRooms: 10,
    pathDoors: 4,
    chests: 1,
    maxWaves: 2,
    waveBudget: 13,
    toughness: 1,
    maxSaws: 3,
    spikeWarningTicks: 84,
    pests: ['aphid', 'slug', 'beetle', 'flytrap', 'puffball'],
    boss: 'snail',
    arena: 'cabbagePatch',
  },
  {
    name: 'The Autumn Orchard',
    minRooms: 10,
    maxRooms: 12,
    pathDoors: 5,
    chests: 2,
    maxWaves: 3,
    waveBudget: 22,
    toughness: 1.9,
    maxSaws: 4,
    spikeWarningTicks: 74,
    pests: ['aphid', 'beetle', 'wasp', 'caterpillar', 'puffball', 'grasshopper', 'nightshade'],
    boss: 'queen',
    arena: 'apiary',
  },
  {
    name: 'The Moonlit Maze',
    minRooms: 12,
    maxRooms: 14,
    pathDoors: 5,
    chests: 2,
    maxWaves: 4,
    waveBudget: 32,
    toughness: 3.2,
    maxSaws: 5,
    spikeWarningTicks: 64,
    pests: ['slug', 'beetle', 'wasp', 'caterpillar', 'grasshopper', 'nightshade', 'mole', 'flytrap', 'puffball'],
    boss: 'mandrake',
    arena: 'moonPools',
  },
]);

export const MAP = deepFreeze({ columns: 7, rows: 5 });

/** The points for a room or a boss are multiplied by the level's number. */
export const SCORE = deepFreeze({ room: 100, boss: 1000, heartLeft: 200, parSeconds: 1200, secondSaved: 3 });

export const TRAP_SECONDS = 20;
export const SAW_RADIUS = 16;
export const CHEST_HEARTS = 3;
