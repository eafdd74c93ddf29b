import { copy, createRandom } from 'retick';
import { isWithin, openMenu, runMenu } from 'retick/kit';
import { completeGenes, GENE_NAMES, GENES, type Genes, maxHearts } from './data/gardener.ts';
import { TOTEM_PLACE } from './data/room.ts';
import { type Context, roomKey, type Totem, type World } from './world.ts';

const TOTEM_CHANCE = 0.5;
const TOTEM_REACH = 36;
const MAX_LOST = 2;

/** The totem draws from its own random stream, so ancestors change nothing in a run until the player meets one. */
export function placeTotem({ seed, level, ancestors, rooms }: World): Totem | null {
  const random = createRandom(seed, 'totem', level);
  const buriedHere = ancestors.filter((ancestor) => ancestor.level === level);
  if (buriedHere.length === 0 || !random.chance(TOTEM_CHANCE)) return null;
  const room = random.pick(rooms.filter(({ kind }) => kind !== 'boss'));
  return { room: room.id, ancestor: copy(random.pick(buriedHere)), splice: null };
}

/**
 * Returns true if this opened the totem's menu. A totem does nothing while its room is locked, or after it was used.
 */
export function touchTotem(world: World, { machines }: Context): boolean {
  const { totem, atTotem: wasAtTotem } = world;
  world.atTotem = totem?.room === world.room && isWithin(world.player, TOTEM_PLACE, TOTEM_REACH);
  if (wasAtTotem || !world.atTotem || totem!.splice || machines.matches(roomKey(world.room), 'locked')) return false;
  machines.send('scene', 'TOTEM');
  return true;
}

export function offerSplice(world: World, { emit }: Context): void {
  world.totemMenu = openMenu(['splice', 'decline']);
  emit({ type: 'totem_found', level: world.level, room: world.room, genes: world.totem!.ancestor.genes });
}

export function answerTotem(world: World, { pressed, machines }: Context): void {
  const answer = runMenu(world.totemMenu!, pressed[0], world.autoplayMenus);
  if (answer) machines.send('scene', answer === 'splice' ? 'SPLICE' : 'DECLINE');
}

/** Adds a random half of the ancestor's genes to the gardener's, and takes a level from one or two of the others. */
export function splice(world: World, { random, emit }: Context): void {
  const { genes, player } = world;
  const totem = world.totem!;
  const theirs = completeGenes(totem.ancestor.genes);
  const gained: Partial<Genes> = {};
  const lost: Partial<Genes> = {};
  const useful = random.shuffle(GENE_NAMES.filter((gene) => theirs[gene] > 0 && genes[gene] < GENES[gene].max));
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
  totem.splice = { gained, lost };
  emit({ type: 'genes_spliced', level: world.level, gained, lost });
}
