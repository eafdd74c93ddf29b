import { distanceToSegment, type Point } from 'retick/kit';
import { SPELL_RULES } from '../data/spells.ts';
import { crowd, enemiesIn, takeNearest } from '../enemies/crowd.ts';
import { strikeEnemy } from '../enemies/damage.ts';
import { showEffect } from '../signals.ts';
import type { World } from '../world.ts';
import type { Casting } from './figures.ts';

// What lands at once, with no shot in flight.

/** Leaps `count` times in all, and from each enemy to as many as `forks` others. */
export function chainLightning(world: World, casting: Casting, forks: number): void {
  const taken: number[] = [];
  const sources: Point[] = [world.player];
  for (const from of sources) {
    const isFirst = from === world.player;
    for (let fork = 0; fork < forks && taken.length < casting.count; fork++) {
      const enemy = takeNearest(world, from, isFirst ? SPELL_RULES.range : casting.radius, taken);
      if (!enemy) break;
      showEffect(world, 'arc', from, 0, enemy);
      strikeEnemy(world, enemy, casting);
      sources.push(enemy);
    }
  }
}

export function raiseSpike(world: World, casting: Casting, at: Point): void {
  showEffect(world, 'spike', at, casting.radius);
  for (const enemy of enemiesIn(world, at, casting.radius)) {
    const isStunned = strikeEnemy(world, enemy, casting) && enemy.rank !== 'boss';
    if (isStunned) enemy.stunUntil = world.playTicks + SPELL_RULES.stunTicks;
  }
}

export function shineBeam(world: World, casting: Casting, start: Point, reach: Point): void {
  const from = { x: start.x, y: start.y };
  const to = { x: from.x + reach.x, y: from.y + reach.y };
  const place = { x: 0, y: 0 };
  for (let index = 0; index < crowd.count; index++) {
    place.x = crowd.x[index]!;
    place.y = crowd.y[index]!;
    if (distanceToSegment(place, from, to) < casting.radius + crowd.radius[index]!)
      strikeEnemy(world, world.enemies[index]!, casting);
  }
  showEffect(world, 'beam', from, casting.radius, to);
}
