import { direction, fan, isWithin, removeWhere } from 'retick/kit';
import { EVOLVED, SPELL_RULES, SPELLS, type SpellName } from '../data/spells.ts';
import { enemiesIn, nearestEnemies } from '../enemies/crowd.ts';
import { strikeEnemy } from '../enemies/damage.ts';
import { report } from '../signals.ts';
import type { Context, Enemy, World } from '../world.ts';
import { type Casting, castingOf, orbPlaces } from './figures.ts';
import { allRound, launch } from './shots.ts';
import { chainLightning, raiseSpike, shineBeam } from './strikes.ts';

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
    const casting = castingOf(world, known);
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

function sweepOrbs(world: World, casting: Casting): void {
  for (const orb of orbPlaces(world, casting)) {
    for (const enemy of enemiesIn(world, orb, casting.radius)) strikeEnemy(world, enemy, casting);
    if (casting.isEvolved) removeWhere(world.bolts, (bolt) => isWithin(bolt, orb, casting.radius * EVOLVED.orbs.wards));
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

const CASTS: Readonly<Record<Exclude<SpellName, 'arcane_orbs'>, Cast>> = {
  ice_wand: shootEach,
  fire_wand: shootEach,
  shadow_dagger: shootEach,
  nature_staff: shootEach,
  wind_blades(world, casting, [target]) {
    const course = direction(world.player, target!, SPELLS.wind_blades.speed);
    const { lastsTicks } = casting.isEvolved ? EVOLVED.wind : SPELL_RULES.wind;
    const velocities = casting.isEvolved
      ? allRound(course, casting.count + EVOLVED.wind.moreBlades)
      : fan(course, casting.count, SPELL_RULES.wind.gap);
    for (const velocity of velocities) launch(world, casting, world.player, velocity, { lastsTicks });
  },
  lightning(world, casting) {
    const { forks, moreLeaps } = EVOLVED.lightning;
    if (casting.isEvolved) chainLightning(world, { ...casting, count: casting.count + moreLeaps }, forks);
    else chainLightning(world, casting, 1);
  },
  earth_spike(world, casting, targets) {
    const { spikes, gap } = EVOLVED.earth;
    for (const target of targets) {
      const { x, y } = direction(world.player, target, gap);
      for (let spike = 0; spike < (casting.isEvolved ? spikes : 1); spike++)
        raiseSpike(world, casting, { x: target.x + x * spike, y: target.y + y * spike });
    }
  },
  light_beam(world, casting, targets) {
    for (const target of targets)
      shineBeam(world, casting, world.player, direction(world.player, target, SPELL_RULES.beamLength));
    if (!casting.isEvolved) return;
    const { rays, length, share } = EVOLVED.light;
    const prism = targets[0]!;
    const ray = { ...casting, damage: casting.damage * share, radius: casting.radius * share };
    for (const reach of allRound(direction(prism, world.player, length), rays)) shineBeam(world, ray, prism, reach);
  },
  void_pulse(world, casting, targets) {
    const { lastsTicks } = casting.isEvolved ? EVOLVED.void : SPELL_RULES.vortex;
    for (const target of targets) {
      launch(world, casting, target, { x: 0, y: 0 }, { lastsTicks });
      for (const enemy of enemiesIn(world, target, casting.radius)) strikeEnemy(world, enemy, casting);
    }
  },
};
