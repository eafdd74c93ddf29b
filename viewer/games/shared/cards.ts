import { type Box, drawPanel, fillCircle } from './shapes.ts';
import { drawParagraph, drawText } from './text.ts';

export interface Card {
  readonly title: string;
  /** A word or two above the picture, such as "New" or "Level 3". */
  readonly tag?: string;
  readonly text: string;
  readonly colour: string;
  /** Draws the card's picture around (0, 0), about 56 units wide. */
  icon?(canvas: CanvasRenderingContext2D): void;
}

/** Where a row of cards goes. They look best about 200 wide and 240 high each. */
export interface CardRow extends Box {
  readonly cursor: number;
  readonly fill?: string;
}

const GAP = 16;
const MAX_WIDTH = 220;
const LIFT = 10;

/** Where `drawCards` puts each card, for telling which one was tapped. */
export function cardBoxes(count: number, row: Box): Box[] {
  const width = Math.min(MAX_WIDTH, (row.width - GAP * (count - 1)) / count);
  const left = row.x + (row.width - count * (width + GAP) + GAP) / 2;
  return Array.from({ length: count }, (_, index) => ({
    x: left + index * (width + GAP),
    y: row.y,
    width,
    height: row.height,
  }));
}

/** A menu's choices side by side, with the one under the cursor raised and lit. */
export function drawCards(canvas: CanvasRenderingContext2D, cards: readonly Card[], row: CardRow): void {
  cardBoxes(cards.length, row).forEach((box, index) => {
    const isMarked = index === row.cursor;
    drawCard(canvas, cards[index]!, { ...box, y: box.y - (isMarked ? LIFT : 0) }, isMarked, row.fill ?? '#181a2b');
  });
}

function drawCard(canvas: CanvasRenderingContext2D, card: Card, box: Box, isMarked: boolean, fill: string): void {
  const middle = box.x + box.width / 2;
  const edge = isMarked ? card.colour : 'rgba(255, 255, 255, 0.16)';
  drawPanel(canvas, box, { fill, edge, edgeWidth: isMarked ? 3.5 : 1.5, radius: 14 });
  canvas.save();
  canvas.globalAlpha = isMarked ? 0.12 : 0;
  drawPanel(canvas, box, { fill: card.colour, radius: 14 });
  canvas.globalAlpha = 0.16;
  fillCircle(canvas, middle, box.y + 84, 40, card.colour);
  canvas.globalAlpha = 1;
  canvas.translate(middle, box.y + 84);
  card.icon?.(canvas);
  canvas.restore();
  if (card.tag) drawText(canvas, card.tag.toUpperCase(), middle, box.y + 24, { size: 12, colour: card.colour });
  drawText(canvas, card.title, middle, box.y + 148, { size: 18, maxWidth: box.width - 20 });
  drawParagraph(canvas, card.text, middle, box.y + 176, box.width - 28, { size: 13, weight: 400, colour: '#cfd3e6' });
}
