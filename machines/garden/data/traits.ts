import { deepFreeze } from 'retick';

/** Wild genes, which only chests hold. Each changes a rule, and none is handed down. */
export const TRAITS = deepFreeze({
  bramble: { name: 'Bramble', description: 'Your dash cuts through pests.' },
  taproot: { name: 'Taproot', description: 'Stand still to strike twice as often.' },
  perennial: { name: 'Perennial', description: 'Once, you grow back when you fall.' },
  nettle: { name: 'Nettle', description: 'A hit on you stings back, and ends all shots.' },
  seedburst: { name: 'Seedburst', description: 'Dying pests burst into thorns.' },
});
export type Trait = keyof typeof TRAITS;
export const TRAIT_NAMES = deepFreeze(Object.keys(TRAITS) as Trait[]);

// Damage is multiplied by the level's number, to keep up with the pests.
export const BRAMBLE = deepFreeze({ range: 22, damagePerTick: 5 });
export const NETTLE = deepFreeze({ range: 170, damage: 35, force: 12 });
export const SEEDBURST = deepFreeze({ thorns: 6, damage: 8 });
export const PERENNIAL_HEARTS = 2;
