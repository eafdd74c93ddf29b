import { deepFreeze } from 'retick';

export const GARDENER = deepFreeze({ radius: 12, speed: 2.7, hearts: 5, graceTicks: 66, slimeShare: 0.55 });
export const DASH = deepFreeze({ ticks: 12, speed: 9, cooldownTicks: 96 });

/** The attributes. They are also the genes that a death leaves behind. */
export const GENES = deepFreeze({
  dash: { name: 'Dash', description: 'Your dash comes back sooner.', max: 5 },
  shield: { name: 'Shield', description: 'Negates a hit, then recharges.', max: 5 },
  life: { name: 'Life', description: 'One more heart, and heals two.', max: 5 },
  xp: { name: 'XP gain', description: 'Kills give 20% more XP.', max: 5 },
  speed: { name: 'Speed', description: 'You walk 9% faster.', max: 5 },
  damage: { name: 'Damage', description: 'Every weapon hits 15% harder.', max: 5 },
  map: { name: 'Detailed map', description: 'Shows every room and its kind.', max: 1 },
});
export type Gene = keyof typeof GENES;
export type Genes = Record<Gene, number>;
export const GENE_NAMES = deepFreeze(Object.keys(GENES) as Gene[]);

/** Fills in what is absent with 0. */
export function completeGenes(some: Partial<Genes>): Genes {
  return Object.fromEntries(GENE_NAMES.map((gene) => [gene, some[gene] ?? 0])) as Genes;
}

export const maxHearts = (genes: Genes): number => GARDENER.hearts + genes.life;
export const walkingSpeed = (genes: Genes): number => GARDENER.speed * (1 + 0.09 * genes.speed);
export const damageFactor = (genes: Genes): number => 1 + 0.15 * genes.damage;
export const xpFactor = (genes: Genes): number => 1 + 0.2 * genes.xp;
export const dashCooldownTicks = (genes: Genes): number => DASH.cooldownTicks - 13 * genes.dash;
export const shieldRechargeTicks = (genes: Genes): number => 2100 - 300 * genes.shield;

/** The size of the XP bar after this many mutations. */
export const xpNeeded = (mutations: number): number => 10 + 4 * mutations;
