import { copy, createRandom, type Random } from 'retick';
import { isWithin, openMenu, runMenu } from 'retick/kit';
import { completeGenes, GENE_NAMES, GENES, type Gene, type Genes, maxHearts } from './data/gardener.ts';
import { LEVELS } from './data/levels.ts';
import { PATIENCE_TICKS } from './data/party.ts';
import { TOTEM_PLACE } from './data/room.ts';
import { isKeepingPartner, isStanding, whose } from './party.ts';
import type { Ancestor } from './setup.ts';
import { buttonsOf } from './taps.ts';
import { type Context, type Player, roomKey, type Splice, type Totem, type World } from './world.ts';

const TOTEM_CHANCE = 0.5;
const TOTEM_REACH = 36;
const MAX_LOST = 2;

/** The totem draws from its own random stream, so ancestors change nothing in a run until the player meets one. */
export function placeTotem({ seed, level, ancestors, rooms }: World): Totem | null {
  const random = createRandom(seed, 'totem', level);
  const newest = ancestors.at(-1);
  // The first rooms are the path to the boss, so the latest death cannot be missed.
  if (newest?.level === level) return totemOf(newest, random.int(1, LEVELS[level - 1]!.pathDoors - 1));
  const buriedHere = ancestors.filter((ancestor) => ancestor.level === level);
  if (buriedHere.length === 0 || !random.chance(TOTEM_CHANCE)) return null;
  const room = random.pick(rooms.filter(({ kind }) => kind !== 'boss'));
  return totemOf(random.pick(buriedHere), room.id);
}

function totemOf(ancestor: Ancestor, room: number): Totem {
  return { room, ancestor: copy(ancestor), finder: 0, splice: null };
}

/**
 * Returns true if this opened the totem's menu. A totem does nothing while its room is locked, or after it was used.
 */
export function touchTotem(world: World, { machines }: Context): boolean {
  const { totem } = world;
  let finder: Player | undefined;
  for (const player of world.players) {
    const wasAtTotem = player.atTotem;
    player.atTotem = totem?.room === world.room && isWithin(player, TOTEM_PLACE, TOTEM_REACH);
    if (player.atTotem && !wasAtTotem && isStanding(player)) finder ??= player;
  }
  if (!finder || totem!.splice || machines.matches(roomKey(world.room), 'locked')) return false;
  totem!.finder = finder.seat;
  machines.send('scene', 'TOTEM');
  return true;
}

export function finderOf({ players, totem }: World): Player {
  return players[totem!.finder]!;
}

export function offerSplice(world: World, { emit }: Context): void {
  world.totemMenu = openMenu(['splice', 'decline']);
  emit({
    type: 'totem_found',
    level: world.level,
    room: world.room,
    genes: world.totem!.ancestor.genes,
    ...whose(world, finderOf(world)),
  });
}

/** Only the finder answers. If that keeps a partner waiting for too long, the totem is left for later. */
export function answerTotem(world: World, context: Context): void {
  const finder = finderOf(world);
  if (isKeepingPartner(world)) world.waitedTicks += 1;
  const isOverdue = finder.away || world.waitedTicks >= PATIENCE_TICKS;
  const answer = isOverdue ? 'decline' : runMenu(world.totemMenu!, buttonsOf(context, finder), world.autoplayMenus);
  if (answer) context.machines.send('scene', answer === 'splice' ? 'SPLICE' : 'DECLINE');
}

export function splice(world: World, { random, emit }: Context): void {
  const totem = world.totem!;
  totem.splice = spliceGenes(finderOf(world), completeGenes(totem.ancestor.genes), random);
  emit({ type: 'genes_spliced', level: world.level, ...totem.splice, ...whose(world, finderOf(world)) });
}

export function usefulGenes(own: Genes, theirs: Genes): Gene[] {
  return GENE_NAMES.filter((gene) => theirs[gene] > 0 && own[gene] < GENES[gene].max);
}

/** Adds a random half of their genes to the gardener's, and takes a level from one or two of the others. */
export function spliceGenes(player: Player, theirs: Genes, random: Random): Splice {
  const { genes } = player;
  const gained: Partial<Genes> = {};
  const lost: Partial<Genes> = {};
  const useful = random.shuffle(usefulGenes(genes, theirs));
  const taken = useful.slice(0, Math.ceil(useful.length / 2));
  const own = random.shuffle(GENE_NAMES.filter((gene) => genes[gene] > 0));
  const others = own.filter((gene) => !taken.includes(gene));
  for (const gene of (others.length > 0 ? others : own).slice(0, random.int(1, MAX_LOST))) {
    lost[gene] = 1;
    genes[gene] -= 1;
  }
  for (const gene of taken) {
    gained[gene] = Math.min(theirs[gene], GENES[gene].max - genes[gene]);
    genes[gene] += gained[gene];
  }
  player.hearts = Math.min(player.hearts + (gained.life ?? 0), maxHearts(genes));
  return { gained, lost };
}
