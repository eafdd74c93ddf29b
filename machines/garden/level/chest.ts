import type { Random } from 'retick';
import { openMenu } from 'retick/kit';
import { maxHearts } from '../data/gardener.ts';
import { TRAIT_NAMES } from '../data/traits.ts';
import { HYBRID_KINDS, HYBRIDS, type WeaponKind } from '../data/weapons.ts';
import { whose } from '../party.ts';
import type { Context, Player, Treasure, World } from '../world.ts';

export function offerTreasure(world: World, { random, emit }: Context): void {
  for (const player of world.players) {
    const offers = treasureFor(player, random);
    player.mutationMenu = openMenu(offers);
    emit({ type: 'treasure_offered', offers, ...whose(world, player) });
  }
}

/** A hybrid, bred from the gardener's own weapons if it can be; a wild gene; and hearts for the wounded, or else XP. */
function treasureFor({ weapons, traits, genes, hearts }: Player, random: Random): Treasure[] {
  const owns = (weapon: WeaponKind): boolean => weapons.some(({ kind }) => kind === weapon);
  const unowned = random.shuffle(HYBRID_KINDS.filter((weapon) => !owns(weapon)));
  const weapon = unowned.find((hybrid) => HYBRIDS[hybrid].parents.some(owns)) ?? unowned[0];
  const [trait] = random.shuffle(TRAIT_NAMES.filter((one) => !traits.includes(one)));
  return [
    ...(weapon ? [{ kind: 'hybrid', weapon } as const] : []),
    ...(trait ? [{ kind: 'trait', trait } as const] : []),
    { kind: maxHearts(genes) - hearts >= 2 ? 'healing' : 'xp' },
  ];
}
