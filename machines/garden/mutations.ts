import { deepFreeze } from 'retick';
import { openMenu, runMenu } from 'retick/kit';
import { GENE_NAMES, GENES, xpNeeded } from './data/gardener.ts';
import { CHEST_HEARTS } from './data/levels.ts';
import { PATIENCE_TICKS } from './data/party.ts';
import { isHybrid, UPGRADES, WEAPON_KINDS, WEAPONS } from './data/weapons.ts';
import { grantXp } from './level/rewards.ts';
import { isKeepingPartner, present, whose } from './party.ts';
import { heal } from './player.ts';
import { buttonsOf } from './taps.ts';
import type { Context, Mutation, Player, Treasure, World } from './world.ts';

type Earned = Exclude<Mutation, Treasure>;

/** The three offers: a weapon mutation, a gene, and one of any kind. So one helps now, and one can be inherited. */
const OFFER_SLOTS: readonly ((mutation: Mutation) => boolean)[] = [
  ({ kind }) => kind !== 'attribute',
  ({ kind }) => kind === 'attribute',
  () => true,
];
const RESUME_TICKS = 24;
const WEIGHTS = deepFreeze({ weapon: 2, copy: 3, damage: 2, cooldown: 1.5, attribute: 1 });
/** Once the gardener has this many weapons, new ones are rarely offered, so that the run settles on a build. */
const FULL_HANDS = 4;

/** Every mutation that is not yet at its limit. */
export function possibleMutations({ weapons, genes }: Player): Earned[] {
  const ofWeapons = WEAPON_KINDS.flatMap((weapon): Earned[] => {
    const owned = weapons.find(({ kind }) => kind === weapon);
    if (!owned) return isHybrid(weapon) ? [] : [{ kind: 'weapon', weapon }];
    const kinds = (['damage', 'cooldown'] as const).filter((kind) => owned[kind] < UPGRADES.max);
    const canCopy = owned.copies.length < WEAPONS[weapon].maxCopies;
    return [...kinds, ...(canCopy ? (['copy'] as const) : [])].map((kind) => ({ kind, weapon }));
  });
  const growable = GENE_NAMES.filter((gene) => genes[gene] < GENES[gene].max);
  return [...ofWeapons, ...growable.map((gene): Earned => ({ kind: 'attribute', gene }))];
}

/** Returns true if this opened the mutation menu. */
export function checkXp(world: World, { machines }: Context): boolean {
  if (world.xp < xpNeeded(world.mutations)) return false;
  if (present(world).every((player) => possibleMutations(player).length === 0)) return false;
  machines.send('scene', 'XP_FULL');
  return true;
}

export function offerMutations(world: World, context: Context): void {
  for (const player of world.players) offerTo(world, context, player);
}

function offerTo(world: World, { random, emit }: Context, player: Player): void {
  const left = possibleMutations(player);
  if (left.length === 0) return;
  const weightOf = ({ kind }: Earned): number =>
    kind === 'weapon' && player.weapons.length >= FULL_HANDS ? WEIGHTS.weapon / 4 : WEIGHTS[kind];
  const drawn = OFFER_SLOTS.flatMap((isSuitable) => {
    const fits = left.some(isSuitable) ? isSuitable : () => true;
    return left.length > 0 ? left.splice(random.weighted(left.map((one) => (fits(one) ? weightOf(one) : 0))), 1) : [];
  });
  const offers = random.shuffle(drawn);
  player.mutationMenu = openMenu(offers);
  emit({ type: 'mutations_offered', offers, ...whose(world, player) });
}

/**
 * Everyone chooses at once. When the first has chosen, the others have a few seconds more, and then get the offer under
 * their cursor. Whoever is away gets it at once, and so keeps up with the party.
 */
export function chooseMutations(world: World, context: Context): void {
  const { machines, emit } = context;
  if (isKeepingPartner(world)) world.waitedTicks += 1;
  for (const player of world.players) {
    if (!player.mutationMenu) continue;
    const buttons = player.away || world.waitedTicks >= PATIENCE_TICKS ? { confirm: true } : buttonsOf(context, player);
    const mutation = runMenu(player.mutationMenu, buttons, world.autoplayMenus);
    if (!mutation) continue;
    player.mutationMenu = null;
    // The menu may have opened during a dodge, so give the player a moment of safety to find the keys again.
    player.safeUntil = Math.max(player.safeUntil, world.clock + RESUME_TICKS);
    mutate(world, player, mutation);
    const { kind: reward, ...what } = mutation;
    const chest = { type: 'chest_opened', level: world.level, room: world.room, reward, ...what };
    const isChest = machines.matches('scene', 'chestChoice');
    emit({ ...(isChest ? chest : { type: 'mutation_chosen', ...mutation }), ...whose(world, player) });
  }
  if (world.players.every(({ mutationMenu }) => !mutationMenu)) machines.send('scene', 'CHOSEN');
}

export function spendXp(world: World): void {
  world.xp -= xpNeeded(world.mutations);
  world.mutations += 1;
}

export function mutate(world: World, player: Player, mutation: Mutation): void {
  if (mutation.kind === 'healing') heal(world, player, CHEST_HEARTS);
  else if (mutation.kind === 'xp') grantXp(world, 1 / world.players.length);
  else if (mutation.kind === 'trait') player.traits.push(mutation.trait);
  else if (mutation.kind === 'attribute') {
    player.genes[mutation.gene] += 1;
    if (mutation.gene === 'life') heal(world, player, 2);
  } else mutateWeapon(world, player, mutation);
}

function mutateWeapon(world: World, player: Player, { kind, weapon }: Extract<Mutation, { weapon: unknown }>): void {
  if (kind === 'weapon' || kind === 'hybrid') player.weapons.push({ kind: weapon, damage: 0, cooldown: 0, copies: [] });
  const owned = player.weapons.find((one) => one.kind === weapon)!;
  if (kind === 'damage' || kind === 'cooldown') owned[kind] += 1;
  else owned.copies.push({ readyAt: world.clock, firedAt: null, pestId: null });
}
