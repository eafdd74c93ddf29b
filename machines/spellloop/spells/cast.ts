import { direction, distanceToSegment, fan, type Point } from 'retick/kit';
import { SPELL_RULES, SPELLS, type SpellName } from '../data/spells.ts';
import { crowd, enemiesIn, nearestEnemies, takeNearest } from '../enemies/crowd.ts';
import { strikeEnemy } from '../enemies/damage.ts';
import { report, showEffect } from '../signals.ts';
import type { Context, Enemy, World } from '../world.ts';
import { type Casting, castingOf, orbPlaces } from './figures.ts';
import { launch } from './shots.ts';

/** `targets` holds at least one enemy, the nearest first. */
type Cast = (world: World, casting: Casting, targets: readonly Enemy[]) => void;

/** With no one in range, a spell looks again this much later. */
const LOOK_AGAIN_TICKS = 6;
/** Shots that share a target leave this far apart, in radians. */
const SHARED_TARGET_GAP = 0.09;

export function castSpells(world: World, context: Context): void {
  const { player, playTicks: now } = world;
  for (const known of player.spells) {
    if (now < known.readyAt) continue;
    const { name } = known;
    const casting = castingOf(player, name, known.level);
    known.readyAt = now + casting.cooldownTicks;
    if (name === 'arcane_orbs') {
      sweepOrbs(world, casting);
      continue;
    }
    const targets = nearestEnemies(world, player, SPELL_RULES.range, casting.count);
    if (targets.length === 0) {
      known.readyAt = now + LOOK_AGAIN_TICKS;
      continue;
    }
    report(world, context, 'spell_cast', { spell: name });
    CASTS[name](world, casting, targets);
  }
}

function sweepOrbs(world: World, { count, radius, damage }: Casting): void {
  for (const orb of orbPlaces(world.player, count, world.playTicks)) {
    for (const enemy of enemiesIn(world, orb, radius)) strikeEnemy(world, enemy, damage);
  }
}

/** One shot for each target; with too few targets, the spare shots go to the nearest. */
const shootEach: Cast = (world, casting, targets) => {
  const { player } = world;
  const spare = casting.count - targets.length;
  targets.forEach((target, index) => {
    const course = direction(player, target, SPELLS[casting.spell].speed);
    for (const velocity of fan(course, index === 0 ? 1 + spare : 1, SHARED_TARGET_GAP)) {
      launch(world, casting, player, velocity, { targetId: casting.spell === 'nature_staff' ? target.id : 0 });
    }
  });
};

function burnLine(world: World, from: Point, to: Point, { radius, damage }: Casting): void {
  const place = { x: 0, y: 0 };
  for (let index = 0; index < crowd.count; index++) {
    place.x = crowd.x[index]!;
    place.y = crowd.y[index]!;
    if (distanceToSegment(place, from, to) < radius + crowd.radius[index]!)
      strikeEnemy(world, world.enemies[index]!, damage);
  }
  showEffect(world, 'beam', from, radius, to);
}

const CASTS: Readonly<Record<Exclude<SpellName, 'arcane_orbs'>, Cast>> = {
  ice_wand: shootEach,
  fire_wand: shootEach,
  shadow_dagger: shootEach,
  nature_staff: shootEach,
  wind_blades(world, casting, [target]) {
    const { gap, lastsTicks } = SPELL_RULES.wind;
    const course = direction(world.player, target!, SPELLS.wind_blades.speed);
    for (const velocity of fan(course, casting.count, gap))
      launch(world, casting, world.player, velocity, { lastsTicks });
  },
  lightning(world, { count, radius, damage }) {
    const taken: number[] = [];
    let from: Point = world.player;
    for (let jump = 0; jump < count; jump++) {
      const enemy = takeNearest(world, from, jump === 0 ? SPELL_RULES.range : radius, taken);
      if (!enemy) return;
      showEffect(world, 'arc', from, 0, enemy);
      strikeEnemy(world, enemy, damage);
      from = enemy;
    }
  },
  earth_spike(world, { radius, damage }, targets) {
    for (const target of targets) {
      showEffect(world, 'spike', target, radius);
      for (const enemy of enemiesIn(world, target, radius)) {
        const isStunned = strikeEnemy(world, enemy, damage) && enemy.rank !== 'boss';
        if (isStunned) enemy.stunUntil = world.playTicks + SPELL_RULES.stunTicks;
      }
    }
  },
  light_beam(world, casting, targets) {
    const from = { x: world.player.x, y: world.player.y };
    for (const target of targets) {
      const { x, y } = direction(from, target, SPELL_RULES.beamLength);
      burnLine(world, from, { x: from.x + x, y: from.y + y }, casting);
    }
  },
  void_pulse(world, casting, targets) {
    for (const target of targets) {
      launch(world, casting, target, { x: 0, y: 0 }, { lastsTicks: SPELL_RULES.vortex.lastsTicks });
      for (const enemy of enemiesIn(world, target, casting.radius)) strikeEnemy(world, enemy, casting.damage);
    }
  },
};
