import { GENES } from '../../../machines/garden/data/gardener.ts';
import { WEAPONS } from '../../../machines/garden/data/weapons.ts';
import { present } from '../../../machines/garden/party.ts';
import { cooldownTicksOf, damageOf } from '../../../machines/garden/weapons/figures.ts';
import type { Mutation, Player } from '../../../machines/garden/world.ts';
import { type Box, type Card, drawCards, drawPanel, drawParagraph, drawText } from '../shared/index.ts';
import { drawIcon } from './icons.ts';
import { at, BOARD, type Canvas, faded, GENE, GOLD, INK, MIDDLE, MUTED, slab } from './paint.ts';
import { colourOf, type GardenFrame, nameOf, ownPlayer, SHARED_KEYS } from './seats.ts';
import { drawCountdown, drawSheet } from './sheet.ts';

/** A player with a screen of their own gets large cards. Otherwise each gardener has a row. */
export function drawMutationChoice(canvas: Canvas, frame: GardenFrame): void {
  const own = ownPlayer(frame);
  if (own?.mutationMenu) {
    const { choices, cursor } = own.mutationMenu;
    drawSheet(canvas, 'Choose a mutation', '← → to choose  ·  Enter to take it');
    const cards = choices.map((mutation) => cardOf(own, mutation));
    drawCards(canvas, cards, { x: 100, y: 205, width: 760, height: 236, cursor, fill: BOARD });
  } else {
    drawSheet(canvas, own ? 'The others are choosing' : 'Choose a mutation each', '');
    const players = present(frame.world);
    const step = Math.min(150, 430 / players.length);
    const top = 156 + (430 - step * players.length) / 3;
    for (const [row, player] of players.entries()) drawRow(canvas, frame, player, top + row * step, step - 10);
  }
  drawCountdown(canvas, frame.world);
}

function drawRow(canvas: Canvas, frame: GardenFrame, player: Player, y: number, height: number): void {
  const colour = colourOf(player);
  const middle = y + height / 2;
  const hasHint = frame.localPlayer === undefined && player.mutationMenu;
  slab(canvas, 22, y, 84, height, colour, 12, 0);
  drawText(canvas, nameOf(player, frame), 64, middle - (hasHint ? 12 : 0), { size: 28, colour: INK });
  if (hasHint)
    drawText(canvas, `${SHARED_KEYS[player.seat]!.confirm} takes`, 64, middle + 16, {
      size: 13,
      colour: INK,
      maxWidth: 76,
    });
  if (!player.mutationMenu) {
    faded(canvas, 0.12, () => slab(canvas, 116, y, 822, height, colour, 12, 0));
    drawText(canvas, 'Ready', MIDDLE + 47, middle, { size: 28, colour });
    return;
  }
  const { choices, cursor } = player.mutationMenu;
  choices.forEach((mutation, index) => {
    const box = { x: 116 + index * 277, y, width: 268, height };
    drawSmallCard(canvas, cardOf(player, mutation), box, index === cursor ? colour : undefined);
  });
}

function drawSmallCard(canvas: Canvas, card: Card, box: Box, mark: string | undefined): void {
  const [left, middle] = [box.x + 70, box.y + box.height / 2];
  drawPanel(canvas, box, {
    fill: mark ? '#34472f' : BOARD,
    edge: mark ?? 'rgba(255, 255, 255, 0.16)',
    edgeWidth: mark ? 4 : 1.5,
    radius: 12,
  });
  at(canvas, box.x + 36, middle, () => card.icon?.(canvas), 0, 0.75);
  drawText(canvas, card.tag!.toUpperCase(), left, middle - 31, { size: 12, colour: card.colour, align: 'left' });
  drawText(canvas, card.title, left, middle - 11, { size: 18, align: 'left', maxWidth: 190 });
  drawParagraph(canvas, card.text, left, middle + 11, 190, { size: 13, weight: 400, colour: MUTED, align: 'left' });
}

function cardOf(player: Player, mutation: Mutation): Card {
  const icon = (canvas: Canvas): void =>
    drawIcon(canvas, mutation.kind === 'attribute' ? mutation.gene : mutation.weapon, 0, 0, 2.1);
  if (mutation.kind === 'attribute') {
    const { name, description, max } = GENES[mutation.gene];
    const level = player.genes[mutation.gene] + 1;
    const text = mutation.gene === 'shield' && level > 1 ? 'Recharges 5 seconds sooner.' : description;
    return { title: name, tag: max > 1 ? `Gene · level ${level}` : 'Gene', text, colour: GENE, icon };
  }
  const { name: title, description, maxCopies } = WEAPONS[mutation.weapon];
  const owned = player.weapons.find(({ kind }) => kind === mutation.weapon);
  if (!owned) return { title, tag: 'New weapon', text: description, colour: GOLD, icon };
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
