import { findById, flyShots, isWithin, moveToward, type Point, turnToward } from 'retick/kit';
import { livingShields } from '../bosses/guardian.ts';
import { GUARDIAN } from '../data/bosses.ts';
import { SPELL_RULES } from '../data/spells.ts';
import { crowd, enemiesIn, takeNearest } from '../enemies/crowd.ts';
import { strikeEnemy } from '../enemies/damage.ts';
import { canBeStruck } from '../enemies/figures.ts';
import { showEffect } from '../signals.ts';
import type { Context, Enemy, SpellShot, World } from '../world.ts';
import { type Casting, castingOf } from './figures.ts';

const SHOT_TICKS = 50;
const HOMING_TICKS = 150;
/** How often a vortex pulls, and a seed without a target looks for one. Both search a wide area, which is slow. */
const SEARCH_EVERY_TICKS = 3;

export function launch(
  world: World,
  { spell, damage, radius }: Casting,
  { x, y }: Point,
  { x: vx, y: vy }: Point,
  { targetId = 0, lastsTicks = targetId === 0 ? SHOT_TICKS : HOMING_TICKS }: { targetId?: number; lastsTicks?: number },
): void {
  const id = world.nextId++;
  world.shots.push({ id, spell, x, y, vx, vy, ticksLeft: lastsTicks, damage, radius, targetId, struckIds: [] });
}

export function flySpellShots(world: World, { machines }: Context): void {
  if (world.shots.length === 0) return;
  const shields = livingShields(world, machines);
  flyShots(world.shots, (shot) => {
    if (shot.spell === 'void_pulse') return pull(world, shot);
    if (shields.length > 0 && isStopped(world, shot, shields)) return true;
    if (shot.spell === 'nature_staff') home(world, shot);
    return strikeTouched(world, shot);
  });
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
    if (!strikeEnemy(world, enemy, shot.damage)) return true;
    afflict(world, shot, enemy);
    if (shot.spell !== 'shadow_dagger' || shot.struckIds.push(enemy.id) >= SPELL_RULES.daggerStrikes) return true;
  }
  return false;
}

function afflict(world: World, shot: SpellShot, enemy: Enemy): void {
  const now = world.playTicks;
  if (shot.spell === 'ice_wand') enemy.slowUntil = now + SPELL_RULES.slowTicks;
  if (shot.spell === 'wind_blades' && enemy.rank !== 'boss')
    moveToward(enemy, world.player, -SPELL_RULES.wind.knockback);
  if (shot.spell !== 'fire_wand') return;
  const { splashRadius, lastsTicks } = SPELL_RULES.burn;
  for (const near of enemiesIn(world, shot, splashRadius + shot.radius)) near.burnUntil = now + lastsTicks;
  showEffect(world, 'splash', shot, splashRadius + shot.radius);
}

function home(world: World, shot: SpellShot): void {
  const target = findById(world.enemies, shot.targetId);
  if (target) turnToward(shot, target, SPELL_RULES.homingTurn);
  else if (shot.ticksLeft % SEARCH_EVERY_TICKS === 0)
    shot.targetId = takeNearest(world, shot, SPELL_RULES.range)?.id ?? 0;
}

function pull(world: World, vortex: SpellShot): false {
  if (vortex.ticksLeft % SEARCH_EVERY_TICKS !== 0) return false;
  const { reach, pullPerTick } = SPELL_RULES.vortex;
  for (const enemy of enemiesIn(world, vortex, vortex.radius * reach)) {
    if (enemy.rank !== 'boss') moveToward(enemy, vortex, pullPerTick * SEARCH_EVERY_TICKS);
  }
  return false;
}

export function burnEnemies(world: World): void {
  const { player, playTicks: now } = world;
  const { everyTicks, share } = SPELL_RULES.burn;
  if (now % everyTicks !== 0) return;
  const wand = player.spells.find(({ name }) => name === 'fire_wand');
  if (!wand) return;
  const damage = castingOf(player, 'fire_wand', wand.level).damage * share;
  // Burn damage ignores shields and armour.
  for (const enemy of world.enemies) if (enemy.burnUntil > now && canBeStruck(enemy, now)) enemy.hp -= damage;
}
