import { direction, fan, findById, flyShots, isWithin, moveToward, type Point, rotate, turnToward } from 'retick/kit';
import { livingShields } from '../bosses/shields.ts';
import { GUARDIAN } from '../data/bosses.ts';
import { PLAYER } from '../data/player.ts';
import { EVOLVED, SPELL_RULES, SPELLS } from '../data/spells.ts';
import { crowd, enemiesIn, takeNearest } from '../enemies/crowd.ts';
import { strikeEnemy } from '../enemies/damage.ts';
import { canBeStruck } from '../enemies/figures.ts';
import { showEffect } from '../signals.ts';
import type { Context, Enemy, SpellShot, World } from '../world.ts';

const SHOT_TICKS = 50;
const HOMING_TICKS = 150;
/** How often a vortex pulls, and a seed without a target looks for one. Both search a wide area, which is slow. */
const SEARCH_EVERY_TICKS = 3;

interface Flight {
  readonly targetId?: number;
  readonly lastsTicks?: number;
  /** Enemies that it passes through. */
  readonly struckIds?: number[];
}

export function launch(
  world: World,
  { spell, isEvolved, damage, radius }: Pick<SpellShot, 'spell' | 'isEvolved' | 'damage' | 'radius'>,
  { x, y }: Point,
  { x: vx, y: vy }: Point,
  { targetId = 0, lastsTicks = targetId === 0 ? SHOT_TICKS : HOMING_TICKS, struckIds = [] }: Flight,
): void {
  const id = world.nextId++;
  const ticksLeft = isEvolved && spell === 'shadow_dagger' ? EVOLVED.dagger.lastsTicks : lastsTicks;
  world.shots.push({ id, spell, isEvolved, x, y, vx, vy, ticksLeft, damage, radius, targetId, struckIds });
}

/** `count` copies of a vector, evenly round a circle. */
export function allRound(vector: Point, count: number): Point[] {
  return fan(vector, count, (Math.PI * 2) / count);
}

export function flySpellShots(world: World, { machines }: Context): void {
  if (world.shots.length === 0) return;
  const shields = livingShields(world, machines);
  flyShots(world.shots, (shot) => {
    if (shot.spell === 'void_pulse') return pull(world, shot);
    if (shields.length > 0 && isStopped(world, shot, shields)) return true;
    if (shot.spell === 'nature_staff') home(world, shot);
    if (shot.isEvolved && shot.spell === 'wind_blades')
      steer(shot, rotate({ x: shot.vx, y: shot.vy }, EVOLVED.wind.turnPerTick));
    if (shot.isEvolved && shot.spell === 'shadow_dagger' && flyBack(world, shot)) return true;
    return strikeTouched(world, shot);
  });
}

function steer(shot: SpellShot, { x, y }: Point): void {
  shot.vx = x;
  shot.vy = y;
}

/** True once the mage has caught it. On its way back it cuts the same enemies again. */
function flyBack({ player }: World, dagger: SpellShot): boolean {
  const flownTicks = EVOLVED.dagger.lastsTicks - dagger.ticksLeft;
  if (flownTicks < EVOLVED.dagger.outTicks) return false;
  if (flownTicks === EVOLVED.dagger.outTicks) dagger.struckIds = [];
  steer(dagger, direction(dagger, player, SPELLS.shadow_dagger.speed));
  return isWithin(dagger, player, PLAYER.radius);
}

function isStopped(world: World, shot: SpellShot, shields: readonly Point[]): boolean {
  const shield = shields.find((place) => isWithin(shot, place, GUARDIAN.shieldRadius + shot.radius));
  if (shield) showEffect(world, 'block', shield, GUARDIAN.shieldRadius);
  return shield !== undefined;
}

/** True when the shot is spent. */
function strikeTouched(world: World, shot: SpellShot): boolean {
  for (const index of crowd.touching(shot.x, shot.y, shot.radius)) {
    const enemy = world.enemies[index]!;
    if (!canBeStruck(enemy, world.playTicks) || shot.struckIds.includes(enemy.id)) continue;
    if (!strikeEnemy(world, enemy, shot)) return true;
    afflict(world, shot, enemy);
    if (shot.struckIds.push(enemy.id) >= mostStrikes(shot)) return true;
    shot.targetId = 0;
  }
  return false;
}

function mostStrikes({ spell, isEvolved }: SpellShot): number {
  if (!isEvolved) return spell === 'shadow_dagger' ? SPELL_RULES.daggerStrikes : 1;
  if (spell === 'nature_staff') return EVOLVED.nature.hops;
  return spell === 'shadow_dagger' || spell === 'wind_blades' ? Infinity : 1;
}

/** An evolved shard freezes what it hits, and bursts into plain ones. */
function shatter(world: World, shard: SpellShot, enemy: Enemy): void {
  const { freezeTicks, splinters, share, lastsTicks } = EVOLVED.ice;
  if (enemy.rank !== 'boss') enemy.stunUntil = Math.max(enemy.stunUntil, world.playTicks + freezeTicks);
  const splinter = { ...shard, isEvolved: false, damage: shard.damage * share };
  for (const velocity of allRound({ x: shard.vx, y: shard.vy }, splinters))
    launch(world, splinter, enemy, velocity, { lastsTicks, struckIds: [enemy.id] });
}

function afflict(world: World, shot: SpellShot, enemy: Enemy): void {
  const now = world.playTicks;
  if (shot.spell === 'ice_wand') enemy.slowUntil = now + SPELL_RULES.slowTicks;
  if (shot.spell === 'ice_wand' && shot.isEvolved) shatter(world, shot, enemy);
  if (shot.spell === 'wind_blades' && enemy.rank !== 'boss')
    moveToward(enemy, world.player, -SPELL_RULES.wind.knockback);
  if (shot.spell !== 'fire_wand') return;
  const { splashRadius, lastsTicks } = SPELL_RULES.burn;
  for (const near of enemiesIn(world, shot, splashRadius + shot.radius)) near.burnUntil = now + lastsTicks;
  showEffect(world, 'splash', shot, splashRadius + shot.radius);
}

function home(world: World, shot: SpellShot): void {
  const { enemies } = world;
  const target = findById(enemies, shot.targetId);
  if (target) turnToward(shot, target, SPELL_RULES.homingTurn);
  else if (shot.ticksLeft % SEARCH_EVERY_TICKS === 0) {
    const struck = shot.struckIds.map((struckId) => enemies.findIndex(({ id }) => id === struckId));
    const next = takeNearest(world, shot, SPELL_RULES.range, struck);
    shot.targetId = next?.id ?? 0;
    if (next && shot.isEvolved) steer(shot, direction(shot, next, SPELLS.nature_staff.speed));
  }
}

function pull(world: World, vortex: SpellShot): false {
  if (vortex.isEvolved && vortex.ticksLeft === 0) collapse(world, vortex);
  if (vortex.ticksLeft % SEARCH_EVERY_TICKS !== 0) return false;
  const { reach, pullPerTick } = SPELL_RULES.vortex;
  for (const enemy of enemiesIn(world, vortex, vortex.radius * reach)) {
    if (enemy.rank !== 'boss') moveToward(enemy, vortex, pullPerTick * SEARCH_EVERY_TICKS);
  }
  return false;
}

function collapse(world: World, vortex: SpellShot): void {
  const strike = { spell: vortex.spell, damage: vortex.damage * EVOLVED.void.share };
  for (const enemy of enemiesIn(world, vortex, vortex.radius)) strikeEnemy(world, enemy, strike);
  showEffect(world, 'collapse', vortex, vortex.radius);
}
