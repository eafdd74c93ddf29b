import type { Display } from 'retick/view';
import { present } from '../../../machines/garden/party.ts';
import type { Player } from '../../../machines/garden/world.ts';
import { type Box, type Card, cardBoxes, drawCards, drawPanel, drawParagraph, drawText } from '../shared/index.ts';
import { cardOf } from './cards.ts';
import { at, BOARD, type Canvas, CREAM, faded, INK, MIDDLE, MUTED, slab, WIDTH } from './paint.ts';
import { isSmall, LARGE_TEXT } from './reading.ts';
import { colourOf, type GardenFrame, nameOf, ownPlayer, SHARED_KEYS } from './seats.ts';
import { drawCountdown, drawSheet } from './sheet.ts';

const CARD_ROW = { x: 100, y: 205, width: 760, height: 236 };

/** Where a player's own cards are. On a phone they are stacked, and as wide as the picture. */
export function ownCardBoxes(display: Display, count: number): Box[] {
  if (!isSmall(display)) return cardBoxes(count, CARD_ROW);
  return Array.from({ length: count }, (_, index) => ({ x: 24, y: 146 + index * 130, width: WIDTH - 48, height: 120 }));
}

/** Where the cards of one row are, on a shared screen. */
export function rowCardBoxes(row: number, rows: number): Box[] {
  const step = Math.min(150, 430 / rows);
  const y = 156 + (430 - step * rows) / 3 + row * step;
  return [0, 1, 2].map((index) => ({ x: 116 + index * 277, y, width: 268, height: step - 10 }));
}

/** A player with a screen of their own gets large cards. Otherwise each gardener has a row. */
export function drawMutationChoice(canvas: Canvas, frame: GardenFrame): void {
  const own = ownPlayer(frame);
  const heading = frame.machines.matches('scene', 'chestChoice') ? 'Take one from the chest' : 'Choose a mutation';
  if (own?.mutationMenu) {
    const { choices, cursor } = own.mutationMenu;
    const cards = choices.map((mutation) => cardOf(own, mutation));
    drawSheet(canvas, frame, {
      heading,
      hint: frame.isTouch ? 'Tap a card to take it' : 'Arrows to choose  ·  Enter to take it',
    });
    if (!isSmall(frame)) drawCards(canvas, cards, { ...CARD_ROW, cursor, fill: BOARD });
    else
      for (const [index, box] of ownCardBoxes(frame, cards.length).entries())
        drawWideCard(canvas, cards[index]!, box, index === cursor);
  } else {
    drawSheet(canvas, frame, { heading: own ? 'The others are choosing' : heading });
    const players = present(frame.world);
    for (const [row, player] of players.entries()) drawRow(canvas, frame, player, rowCardBoxes(row, players.length));
  }
  drawCountdown(canvas, frame.world);
}

function drawRow(canvas: Canvas, frame: GardenFrame, player: Player, boxes: readonly Box[]): void {
  const { y, height } = boxes[0]!;
  const colour = colourOf(player);
  const middle = y + height / 2;
  const hasHint = frame.localPlayer === undefined && player.mutationMenu && !isSmall(frame);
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
    drawSmallCard(canvas, frame, cardOf(player, mutation), boxes[index]!, index === cursor ? colour : undefined);
  });
}

function drawCardFace(canvas: Canvas, box: Box, mark: string | undefined): void {
  drawPanel(canvas, box, {
    fill: mark ? '#34472f' : BOARD,
    edge: mark ?? 'rgba(255, 255, 255, 0.16)',
    edgeWidth: mark ? 4 : 1.5,
    radius: 12,
  });
}

function drawWideCard(canvas: Canvas, card: Card, box: Box, isMarked: boolean): void {
  const [left, middle] = [box.x + 124, box.y + box.height / 2];
  drawCardFace(canvas, box, isMarked ? card.colour : undefined);
  at(canvas, box.x + 62, middle, () => card.icon?.(canvas), 0, 1.3);
  drawText(canvas, card.title, left, middle - 22, { size: 36, align: 'left' });
  drawText(canvas, card.tag!, box.x + box.width - 22, middle - 22, {
    size: LARGE_TEXT,
    colour: card.colour,
    align: 'right',
  });
  drawText(canvas, card.text, left, middle + 25, {
    size: 29,
    weight: 400,
    colour: CREAM,
    align: 'left',
    maxWidth: box.width - 140,
  });
}

function drawSmallCard(canvas: Canvas, frame: GardenFrame, card: Card, box: Box, mark: string | undefined): void {
  const [left, middle] = [box.x + 70, box.y + box.height / 2];
  const line = { align: 'left', maxWidth: 190 } as const;
  drawCardFace(canvas, box, mark);
  at(canvas, box.x + 36, middle, () => card.icon?.(canvas), 0, 0.75);
  if (isSmall(frame)) {
    drawText(canvas, card.tag!, left, middle - 18, { ...line, size: LARGE_TEXT, weight: 400, colour: card.colour });
    drawText(canvas, card.title, left, middle + 18, { ...line, size: LARGE_TEXT });
    return;
  }
  drawText(canvas, card.tag!.toUpperCase(), left, middle - 31, { ...line, size: 12, colour: card.colour });
  drawText(canvas, card.title, left, middle - 11, { ...line, size: 18 });
  drawParagraph(canvas, card.text, left, middle + 11, 190, { size: 13, weight: 400, colour: MUTED, align: 'left' });
}
