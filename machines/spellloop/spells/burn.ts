import { EVOLVED, SPELL_RULES } from '../data/spells.ts';
import { enemiesIn } from '../enemies/crowd.ts';
import { wound } from '../enemies/damage.ts';
import { canBeStruck } from '../enemies/figures.ts';
import type { World } from '../world.ts';
import { castingOf } from './figures.ts';

export function burnEnemies(world: World): void {
  const { player, playTicks: now } = world;
  if (now % SPELL_RULES.burn.everyTicks !== 0) return;
  const wand = player.spells.find(({ name }) => name === 'fire_wand');
  if (!wand) return;
  const damage = castingOf(world, wand).damage * (wand.isEvolved ? EVOLVED.fire : SPELL_RULES.burn).share;
  for (const enemy of world.enemies.filter(({ burnUntil }) => burnUntil > now)) {
    // Burn damage ignores shields and armour.
    if (canBeStruck(enemy, now)) wound(world, enemy, 'fire_wand', damage);
    if (!wand.isEvolved) continue;
    // A spread flame goes out with the one that lit it, or a crowd would burn for ever.
    for (const near of enemiesIn(world, enemy, EVOLVED.fire.spreadRadius))
      near.burnUntil = Math.max(near.burnUntil, enemy.burnUntil);
  }
}
