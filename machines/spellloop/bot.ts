import type { Bot } from 'retick';
import { type Arrows, distance, distanceToSegment, EIGHT_WAYS, isWithin, menuInput, type Point } from 'retick/kit';
import { speciesOf } from './data/enemies.ts';
import type { StatName } from './data/player.ts';
import { EVOLVES_AT, FIRST_SPELLS, PARTNERS } from './data/spells.ts';
import { radiusOf } from './enemies/figures.ts';
import { fullHp, walkingSpeed } from './player.ts';
import { TICKS_PER_SECOND } from './time.ts';
import type { Charts, Choice, Hazard, Player, World } from './world.ts';

/** Five decisions a second, about a person's pace. */
const DECIDE_EVERY_TICKS = 12;
const LOOK_AHEAD_TICKS = [6, 14, 24, 38];
const HAZARD_TICKS = [2, 10, 18];
const WAYS: readonly (Point & { input: Arrows })[] = [{ x: 0, y: 0, input: {} }, ...EIGHT_WAYS];
const SIGHT = 220;
const ELBOW_ROOM = 55;
const BREATH_SPREAD = 0.45;
const BOSS_DISTANCE = 165;
/** A new course must be this much better than the present one. */
const STUBBORNNESS = 0.15;

const STAT_WORTH: Readonly<Record<StatName, number>> = {
  power: 5,
  haste: 5,
  recovery: 5,
  vitality: 4.5,
  armour: 4.5,
  magnet: 3,
  area: 3,
  swiftness: 2.5,
};

/** Kites, dodges what is telegraphed, collects gems and builds toward evolutions. It plays the mode that is marked. */
export const skilled: Bot<World, Charts> = ({ random }) => {
  let way = WAYS[0]!;
  let wanted: number | undefined;
  const firstSpell = random.int(0, FIRST_SPELLS.length - 1);
  return (world, { tick, machines }) => {
    const scene = machines.value('scene');
    if (scene === 'title')
      return menuInput({ cursor: FIRST_SPELLS.indexOf(world.player.spells[0]!.name) }, firstSpell, tick);
    if (scene === 'levelUp') {
      wanted ??= indexOfBest(world.menu.choices, (choice) => worthOf(choice, world.player) + random.range(0, 2));
      return menuInput(world.menu, wanted, tick);
    }
    wanted = undefined;
    if (scene !== 'playing') return menuInput({ cursor: 0 }, 0, tick);
    if (tick % DECIDE_EVERY_TICKS === 0) way = chooseWay(world, way);
    return way.input;
  };
};

function indexOfBest<Item>(items: readonly Item[], worth: (item: Item) => number): number {
  const worths = items.map(worth);
  return worths.indexOf(Math.max(...worths));
}

function worthOf(choice: Choice, { spells, stats }: Player): number {
  if ('spell' in choice) return spells.some(({ name }) => name === choice.spell) ? 5.5 : 8;
  if (!('stat' in choice)) return 10;
  const isPartner = spells.some(({ name, level }) => PARTNERS[name] === choice.stat && level >= EVOLVES_AT.spellLevel);
  return isPartner && stats[choice.stat] < EVOLVES_AT.statLevel ? 7 : STAT_WORTH[choice.stat];
}

function chooseWay(world: World, present: (typeof WAYS)[number]): (typeof WAYS)[number] {
  const { player, playTicks } = world;
  const speed = walkingSpeed(player, playTicks);
  const near = { ...world, enemies: world.enemies.filter((enemy) => isWithin(enemy, player, SIGHT)) };
  const goal = chooseGoal(world);
  const greed = 0.3 + (0.7 * player.hp) / fullHp(player);
  const worth = (way: (typeof WAYS)[number]): number => {
    const after = (ticks: number): Point => ({
      x: player.x + way.x * speed * ticks,
      y: player.y + way.y * speed * ticks,
    });
    let total = way === present ? STUBBORNNESS : 0;
    for (const ticks of LOOK_AHEAD_TICKS) total -= dangerAt(near, after(ticks), ticks);
    // Marked ground is safe to cross until it strikes.
    for (const hazard of world.hazards) {
      const strikesIn = Math.max(0, hazard.strikesAt - playTicks);
      for (const ticks of HAZARD_TICKS) total -= threatOf(hazard, after(strikesIn + ticks));
    }
    if (!goal) return total;
    const missBy = (place: Point): number => Math.abs(distance(place, goal.at) - goal.keep);
    return total + (greed * (missBy(player) - missBy(after(DECIDE_EVERY_TICKS)))) / (speed * DECIDE_EVERY_TICKS);
  };
  return WAYS[indexOfBest(WAYS, worth)]!;
}

/** A place to be, and how far from it to keep. */
function chooseGoal({ player, pickups, enemies }: World): { at: Point; keep: number } | undefined {
  const isHurt = player.hp < fullHp(player) * 0.7;
  const boss = enemies.find(({ rank }) => rank === 'boss');
  const wanted = pickups.filter(
    (pickup) =>
      !pickup.flying &&
      (pickup.kind !== 'heart' || isHurt) &&
      (!boss || (isWithin(pickup, player, SIGHT) && !isWithin(pickup, boss, BOSS_DISTANCE))),
  );
  const appeal = wanted.map(
    (pickup) => (pickup.kind === 'gem' ? Math.sqrt(pickup.xp) : 12) / (distance(pickup, player) + 40),
  );
  const pickup = wanted[appeal.indexOf(Math.max(...appeal))];
  if (pickup) return { at: pickup, keep: 0 };
  return boss && { at: boss, keep: BOSS_DISTANCE };
}

function dangerAt({ enemies, bolts }: World, place: Point, ticks: number): number {
  let danger = 0;
  for (const enemy of enemies) {
    const closes = (speciesOf(enemy.kind).speed / TICKS_PER_SECOND) * ticks;
    const gap = distance(enemy, place) - radiusOf(enemy) - closes;
    const room = enemy.rank === 'boss' ? ELBOW_ROOM * 2 : ELBOW_ROOM;
    const closeness = Math.max(0, 1 - gap / room);
    danger += closeness * closeness * 2;
  }
  for (const { x, y, vx, vy } of bolts) {
    const before = { x: x + vx * (ticks - 6), y: y + vy * (ticks - 6) };
    if (distanceToSegment(place, before, { x: x + vx * (ticks + 6), y: y + vy * (ticks + 6) }) < 24) danger += 3;
  }
  return danger;
}

/** The cost grows toward a hazard's centre, so that the cheapest move leads out of it. */
function threatOf(hazard: Hazard, place: Point): number {
  // A breath is a cone, so treat it as a lane whose width grows with the distance from its source.
  const width =
    hazard.kind === 'breath' ? Math.min(hazard.radius, distance(hazard, place)) * BREATH_SPREAD : hazard.radius;
  const margin = width + 18;
  if (hazard.kind === 'rift') return 0;
  const apart = distanceToSegment(place, hazard, { x: hazard.x + hazard.reachX, y: hazard.y + hazard.reachY });
  return apart < margin ? 2 + (margin - apart) / 20 : 0;
}
