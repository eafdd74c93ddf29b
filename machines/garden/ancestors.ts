import { deepFreeze, type JsonSchema, type PastRun } from 'retick';
import { GENE_NAMES, GENES, type Genes } from './data/gardener.ts';
import { LEVELS } from './data/levels.ts';
import type { Death } from './world.ts';

export interface Ancestor {
  level: number;
  genes: Partial<Genes>;
  /** The digest of the replay in which it died, and the tick of that death. */
  replay?: string;
  tick?: number;
}

export interface Setup {
  ancestors?: Ancestor[];
  invulnerable?: boolean;
  autoplayMenus?: boolean;
}

const KEPT_PER_LEVEL = 4;
const MAX_ANCESTORS = 100;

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
    replay: { title: 'Digest of its replay', type: 'string', minLength: 1, maxLength: 64 },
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
export function ancestorsOf(runs: readonly PastRun[]): Ancestor[] {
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

export function sourcesOf({ ancestors = [] }: Setup): string[] {
  return ancestors.flatMap(({ replay }) => replay ?? []);
}

/** An ancestor without a replay was typed in by hand. Its genes cannot be verified, so the run is unranked. */
export function isRanked({ ancestors = [], invulnerable, autoplayMenus }: Setup): boolean {
  return !invulnerable && !autoplayMenus && ancestors.every(({ replay }) => replay !== undefined);
}
