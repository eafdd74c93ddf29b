import { completeGenes, GENE_NAMES, GENES, type Genes } from '../../../machines/garden/data/gardener.ts';
import { WEAPONS } from '../../../machines/garden/data/weapons.ts';
import { cooldownTicksOf, damageOf } from '../../../machines/garden/weapons/figures.ts';
import type { Mutation, World } from '../../../machines/garden/world.ts';
import { type Card, drawCards, drawPanel, drawText } from '../shared/index.ts';
import { drawTotem } from './fixtures.ts';
import { MUTED } from './hud.ts';
import { drawIcon } from './icons.ts';
import {
  at,
  bothSides,
  type Canvas,
  CREAM,
  flower,
  GENE,
  GOLD,
  HEIGHT,
  HUD_HEIGHT,
  INK,
  leaf,
  oval,
  SERIF,
  slab,
  WIDTH,
} from './paint.ts';

export const MIDDLE = WIDTH / 2;
const BOARD = '#22301f';
const LOSS = '#ff8a7a';

/** Dims the room, and puts up a heading between two sprigs and a hint at the foot. */
export function drawSheet(canvas: Canvas, heading: string, hint: string, colour = CREAM): void {
  slab(canvas, 0, HUD_HEIGHT, WIDTH, HEIGHT, 'rgba(12, 20, 12, 0.9)', 0, 0);
  drawText(canvas, heading, MIDDLE, 122, { size: 34, colour, family: SERIF });
  const reach = canvas.measureText(heading).width / 2 + 26;
  bothSides((side) => {
    for (const lean of [-0.6, 0, 0.6])
      leaf(canvas, MIDDLE + side * reach, 122, lean ? 22 : 32, (side < 0 ? Math.PI : 0) + lean, '#5fae4f', 0);
    flower(canvas, MIDDLE + side * reach, 122, 7, colour, '#b9772a');
  });
  drawText(canvas, hint, MIDDLE, HEIGHT - 40, { size: 15, weight: 400, colour: MUTED });
}

export function drawMutationChoice(canvas: Canvas, world: World): void {
  const { choices, cursor } = world.mutationMenu!;
  drawSheet(canvas, 'Choose a mutation', '← → to choose  ·  Enter to take it');
  const cards = choices.map((mutation) => cardOf(world, mutation));
  drawCards(canvas, cards, { x: 100, y: 205, width: 760, height: 236, cursor, fill: BOARD });
}

function cardOf(world: World, mutation: Mutation): Card {
  const icon = (canvas: Canvas): void =>
    drawIcon(canvas, mutation.kind === 'attribute' ? mutation.gene : mutation.weapon, 0, 0, 2.1);
  if (mutation.kind === 'attribute') {
    const { name, description, max } = GENES[mutation.gene];
    const level = world.genes[mutation.gene] + 1;
    const text = mutation.gene === 'shield' && level > 1 ? 'Recharges 5 seconds sooner.' : description;
    return { title: name, tag: max > 1 ? `Gene · level ${level}` : 'Gene', text, colour: GENE, icon };
  }
  const { name: title, description, maxCopies } = WEAPONS[mutation.weapon];
  const owned = world.weapons.find(({ kind }) => kind === mutation.weapon);
  if (!owned) return { title, tag: 'New weapon', text: description, colour: GOLD, icon };
  if (mutation.kind === 'copy') {
    const text = `${owned.copies.length + 1} of ${maxCopies}. Copies share their upgrades.`;
    return { title, tag: 'Another copy', text, colour: '#b9f57a', icon };
  }
  if (mutation.kind === 'damage') {
    const text = `Damage ${damageOf(world, owned)} → ${damageOf(world, { ...owned, damage: owned.damage + 1 })}`;
    return { title, tag: 'Sharper', text, colour: '#ffa45c', icon };
  }
  const [now, next] = [0, 1].map((more) =>
    (cooldownTicksOf({ ...owned, cooldown: owned.cooldown + more }) / 60).toFixed(2),
  );
  return { title, tag: 'Quicker', text: `Cooldown ${now} s → ${next} s`, colour: '#9fdcff', icon };
}

/** Seven rows, 260 by 250 in all. `changes` are written beside their rows. */
export function drawGenes(
  canvas: Canvas,
  title: string,
  genes: Genes,
  x: number,
  y: number,
  changes: Partial<Genes> = {},
): void {
  drawPanel(canvas, { x, y, width: 260, height: 262 }, { fill: BOARD, edge: 'rgba(255, 255, 255, 0.16)', radius: 14 });
  drawText(canvas, title, x + 130, y + 24, { size: 16, colour: GENE, family: SERIF });
  GENE_NAMES.forEach((gene, row) => {
    const rowY = y + 58 + row * 30;
    const change = changes[gene] ?? 0;
    drawIcon(canvas, gene, x + 26, rowY, 0.75);
    drawText(canvas, GENES[gene].name, x + 46, rowY, { size: 13, weight: 400, colour: CREAM, align: 'left' });
    for (let pip = 0; pip < GENES[gene].max; pip++) {
      const fill = pip < genes[gene] ? GENE : pip < genes[gene] - change ? LOSS : '#41523c';
      oval(canvas, x + 152 + pip * 15, rowY, 5, 5, fill, 0);
    }
    if (change !== 0)
      drawText(canvas, change > 0 ? `+${change}` : `−${-change}`, x + 238, rowY, {
        size: 15,
        colour: change > 0 ? GENE : LOSS,
      });
  });
}

export function drawTotemChoice(canvas: Canvas, world: World): void {
  const { ancestor, splice } = world.totem!;
  const hint = splice ? 'Enter to go on' : '← → to choose  ·  Enter to answer';
  drawSheet(canvas, splice ? 'Spliced' : 'An ancestor fell on this level', hint, GENE);
  const changes = Object.fromEntries(
    GENE_NAMES.map((gene) => [gene, (splice?.gained[gene] ?? 0) - (splice?.lost[gene] ?? 0)]),
  );
  drawGenes(canvas, 'Their genes', completeGenes(ancestor.genes), 120, 166);
  drawGenes(canvas, 'Your genes', world.genes, 580, 166, changes);
  at(canvas, MIDDLE, 345, () => drawTotem(canvas, !splice, 59), 0, 2.2);
  if (!world.totemMenu) return;
  const terms = 'A splice adds half of their genes to yours, and takes a level from one or two of your own, at random.';
  drawText(canvas, terms, MIDDLE, 454, { size: 14, weight: 400, colour: CREAM });
  ['Splice', 'Decline'].forEach((label, index) => {
    const isMarked = world.totemMenu!.cursor === index;
    const box = { x: MIDDLE - 170 + index * 180, y: 482, width: 160, height: 44 };
    drawPanel(canvas, box, { fill: isMarked ? GENE : BOARD, edge: 'rgba(255, 255, 255, 0.25)', radius: 22 });
    drawText(canvas, label, box.x + 80, box.y + 22, { size: 17, colour: isMarked ? INK : CREAM });
  });
}
