import { deepFreeze, type JsonSchema, type PastRun } from 'retick';
import { GENE_NAMES, GENES, type Genes } from './data/gardener.ts';
import { LEVELS } from './data/levels.ts';
import { openSeasons, SEASONS } from './data/seasons.ts';
import type { Death } from './world.ts';

export interface Ancestor {
  level: number;
  genes: Partial<Genes>;
  /** The digest of the replay in which it died, and the tick of that death. */
  replay?: string;
  tick?: number;
}

/** A season that was won, and the digest of that replay. */
interface Trophy {
  season: number;
  replay: string;
}

export interface Setup {
  ancestors?: Ancestor[];
  trophies?: Trophy[];
  season?: number;
  invulnerable?: boolean;
  autoplayMenus?: boolean;
}

const KEPT_PER_LEVEL = 4;
const MAX_ANCESTORS = 100;

const DIGEST_SCHEMA = { title: 'Digest of its replay', type: 'string', minLength: 1, maxLength: 64 } as const;
const SEASON_SCHEMA = { title: 'Season', type: 'integer', minimum: 1, maximum: SEASONS.length } as const;

const ANCESTOR_SCHEMA: JsonSchema = {
  type: 'object',
  required: ['level', 'genes'],
  additionalProperties: false,
  properties: {
    level: { title: 'Level', type: 'integer', minimum: 1, maximum: LEVELS.length },
    genes: {
      title: 'Genes',
      type: 'object',
      additionalProperties: false,
      properties: Object.fromEntries(
        GENE_NAMES.map((gene) => [
          gene,
          { title: GENES[gene].name, type: 'integer', minimum: 0, maximum: GENES[gene].max },
        ]),
      ),
    },
    replay: DIGEST_SCHEMA,
    tick: { title: 'Tick of its death', type: 'integer', minimum: 0 },
  },
};

export const SETUP_SCHEMA: JsonSchema = deepFreeze({
  type: 'object',
  additionalProperties: false,
  properties: {
    ancestors: {
      title: 'Ancestors',
      description: 'Gardeners who died in earlier runs. A totem may offer their genes.',
      type: 'array',
      maxItems: MAX_ANCESTORS,
      items: ANCESTOR_SCHEMA,
    },
    trophies: {
      title: 'Trophies',
      description: 'Wins in earlier runs. Each opens the next season.',
      type: 'array',
      maxItems: SEASONS.length,
      items: {
        type: 'object',
        required: ['season', 'replay'],
        additionalProperties: false,
        properties: { season: SEASON_SCHEMA, replay: DIGEST_SCHEMA },
      },
    },
    season: { ...SEASON_SCHEMA, description: 'From 1 to 3. One that no win has opened is unranked.' },
    invulnerable: { title: 'Invulnerable', description: 'For practice: nothing hurts. Unranked.', type: 'boolean' },
    autoplayMenus: {
      title: 'Autoplay menus',
      description: 'Skips the title and takes each first offer. Unranked.',
      type: 'boolean',
    },
  },
});

/**
 * The latest few deaths on each level, oldest first. Runs that got genes from a command are left out, to keep ranking
 * fair.
 */
function ancestorsOf(runs: readonly PastRun[]): Ancestor[] {
  const all = runs.flatMap(({ replay, outcome }) => {
    const death = outcome.death as Death | undefined;
    return death && !outcome.pampered
      ? [{ level: death.level, genes: { ...death.genes }, replay, tick: death.tick }]
      : [];
  });
  const onLevel = (level: number): Ancestor[] => all.filter((ancestor) => ancestor.level === level);
  const kept = new Set(LEVELS.flatMap((_, index) => onLevel(index + 1).slice(-KEPT_PER_LEVEL)));
  return all.filter((ancestor) => kept.has(ancestor));
}

/** The latest win in the hardest season that was won. */
function trophiesOf(runs: readonly PastRun[]): Trophy[] {
  const wins = runs.filter(({ outcome }) => outcome.won);
  // The first rules had one season, and their outcomes name none.
  const trophies = wins.map(({ replay, outcome }) => ({ season: Number(outcome.season ?? 1), replay }));
  return trophies.sort((a, b) => a.season - b.season).slice(-1);
}

export function inheritedFrom(runs: readonly PastRun[]): Setup {
  return { ancestors: ancestorsOf(runs), trophies: trophiesOf(runs) };
}

export function sourcesOf({ ancestors = [], trophies = [] }: Setup): string[] {
  return [...trophies, ...ancestors].flatMap(({ replay }) => replay ?? []);
}

/** An ancestor without a replay was typed in by hand. Its genes cannot be verified, so the run is unranked. */
export function isRanked(setup: Setup): boolean {
  const { ancestors = [], season = 1, invulnerable, autoplayMenus } = setup;
  return (
    !invulnerable &&
    !autoplayMenus &&
    season <= openSeasons(setup) &&
    ancestors.every(({ replay }) => replay !== undefined)
  );
}
