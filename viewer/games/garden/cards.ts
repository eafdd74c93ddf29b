import { GENES } from '../../../machines/garden/data/gardener.ts';
import { CHEST_HEARTS } from '../../../machines/garden/data/levels.ts';
import { TRAITS } from '../../../machines/garden/data/traits.ts';
import { WEAPONS } from '../../../machines/garden/data/weapons.ts';
import { cooldownTicksOf, damageOf } from '../../../machines/garden/weapons/figures.ts';
import type { Mutation, Player } from '../../../machines/garden/world.ts';
import type { Card } from '../shared/index.ts';
import { drawIcon, type IconName, WILD } from './icons.ts';
import { type Canvas, GENE, GOLD, LOSS } from './paint.ts';

const iconOf =
  (name: IconName) =>
  (canvas: Canvas): void =>
    drawIcon(canvas, name, 0, 0, 2.1);

export function cardOf(player: Player, mutation: Mutation): Card {
  if (mutation.kind === 'healing')
    return {
      title: 'Strawberry jam',
      tag: 'Harvest',
      text: `Heals ${CHEST_HEARTS} hearts.`,
      colour: LOSS,
      icon: iconOf('life'),
    };
  if (mutation.kind === 'xp')
    return {
      title: 'Fertiliser',
      tag: 'Harvest',
      text: 'XP towards your next mutation.',
      colour: GENE,
      icon: iconOf('xp'),
    };
  if (mutation.kind === 'trait') {
    const { name, description } = TRAITS[mutation.trait];
    return { title: name, tag: 'Wild gene', text: description, colour: WILD, icon: iconOf(mutation.trait) };
  }
  const icon = iconOf(mutation.kind === 'attribute' ? mutation.gene : mutation.weapon);
  if (mutation.kind === 'attribute') {
    const { name, description, max } = GENES[mutation.gene];
    const level = player.genes[mutation.gene] + 1;
    const text = mutation.gene === 'shield' && level > 1 ? 'Recharges 5 seconds sooner.' : description;
    return { title: name, tag: max > 1 ? `Gene · level ${level}` : 'Gene', text, colour: GENE, icon };
  }
  const { name: title, description, maxCopies } = WEAPONS[mutation.weapon];
  const owned = player.weapons.find(({ kind }) => kind === mutation.weapon);
  if (!owned)
    return {
      title,
      tag: mutation.kind === 'hybrid' ? 'Hybrid weapon' : 'New weapon',
      text: description,
      colour: GOLD,
      icon,
    };
  if (mutation.kind === 'copy') {
    const text = `${owned.copies.length + 1} of ${maxCopies}. Copies share their upgrades.`;
    return { title, tag: 'Another copy', text, colour: '#b9f57a', icon };
  }
  if (mutation.kind === 'damage') {
    const text = `Damage ${damageOf(player, owned)} → ${damageOf(player, { ...owned, damage: owned.damage + 1 })}`;
    return { title, tag: 'Sharper', text, colour: '#ffa45c', icon };
  }
  const [now, next] = [0, 1].map((more) =>
    (cooldownTicksOf({ ...owned, cooldown: owned.cooldown + more }) / 60).toFixed(2),
  );
  return { title, tag: 'Quicker', text: `Cooldown ${now} s → ${next} s`, colour: '#9fdcff', icon };
}
