import { FIELD } from '../../../machines/digdug/data.ts';
import type { Cell } from '../../../machines/digdug/world.ts';
import { dotsOf, GLYPH } from './font.ts';

export const CELL = { width: 12, height: 20 };
export const WIDTH = FIELD.columns * CELL.width;
export const HEIGHT = FIELD.rows * CELL.height;

export const COLOURS = {
  black: '#050404',
  panel: '#0d0b12',
  text: '#f4ede0',
  quiet: '#a39a8c',
  player: '#3df2ff',
  pooka: '#ffe14a',
  fygar: '#ff5252',
  rock: '#c3c7cf',
  fire: '#ff3018',
  ember: '#ffb13d',
  bonus: '#ff8af0',
  gem: '#5dffb0',
};

const DOT = 2;
const shapes = new Map<string, Path2D>();

/** The 80 by 25 character display. All places are in cells, and may lie between two. */
export class Display {
  readonly canvas: CanvasRenderingContext2D;
  readonly scale: number;

  constructor(canvas: CanvasRenderingContext2D, scale: number) {
    this.canvas = canvas;
    this.scale = scale;
  }

  /** Edges fall on whole pixels, so that neighbours leave no seam. */
  fill({ x, y }: Cell, columns: number, rows: number, colour: string): void {
    const [left, top] = [this.snap(x * CELL.width), this.snap(y * CELL.height)];
    const [right, bottom] = [this.snap((x + columns) * CELL.width), this.snap((y + rows) * CELL.height)];
    this.canvas.fillStyle = colour;
    this.canvas.fillRect(left, top, right - left, bottom - top);
  }

  put(character: string, { x, y }: Cell, colour: string, size = 1): void {
    const { canvas } = this;
    canvas.save();
    canvas.translate(this.snap((x + 0.5) * CELL.width), this.snap((y + 0.5) * CELL.height));
    canvas.scale(size * DOT, size * DOT);
    canvas.fillStyle = colour;
    canvas.fill(shapeOf(character));
    canvas.restore();
  }

  write(text: string, { x, y }: Cell, colour = COLOURS.text, size = 1): void {
    [...text.toUpperCase()].forEach((character, index) => {
      if (character !== ' ') this.put(character, { x: x + (index + 0.5) * size - 0.5, y }, colour, size);
    });
  }

  /** Writes around the column `middle`. */
  centre(text: string, y: number, colour = COLOURS.text, size = 1, middle = 0): void {
    this.write(text, { x: middle - (text.length * size) / 2, y }, colour, size);
  }

  /** Draws enlarged, with the cell corner `from` at the cell corner `to`. */
  zoomed(zoom: number, from: Cell, to: Cell, draw: (display: Display) => void): void {
    const { canvas } = this;
    canvas.save();
    canvas.translate(this.snap((to.x - from.x * zoom) * CELL.width), this.snap((to.y - from.y * zoom) * CELL.height));
    canvas.scale(zoom, zoom);
    draw(new Display(canvas, this.scale * zoom));
    canvas.restore();
  }

  /** A faint light, which lifts a character off the earth. `colour` is #rrggbb. */
  glow({ x, y }: Cell, colour: string, cells = 1.5): void {
    const [middleX, middleY, radius] = [(x + 0.5) * CELL.width, (y + 0.5) * CELL.height, cells * CELL.width];
    const light = this.canvas.createRadialGradient(middleX, middleY, 0, middleX, middleY, radius);
    light.addColorStop(0, `${colour}55`);
    light.addColorStop(1, `${colour}00`);
    this.canvas.fillStyle = light;
    this.canvas.fillRect(middleX - radius, middleY - radius, 2 * radius, 2 * radius);
  }

  /** A box around column 0, with a line around it. */
  box(top: number, columns: number, rows: number, edge: string): void {
    const x = -columns / 2;
    this.fill({ x: x + 0.6, y: top + 0.4 }, columns, rows, '#00000088');
    this.fill({ x, y: top }, columns, rows, edge);
    this.fill({ x: x + DOT / CELL.width, y: top + DOT / CELL.height }, columns - 1 / 3, rows - 1 / 5, COLOURS.panel);
  }

  private snap(units: number): number {
    return Math.round(units * this.scale) / this.scale;
  }
}

function shapeOf(character: string): Path2D {
  let shape = shapes.get(character);
  if (!shape) {
    shape = new Path2D();
    for (const { x, y } of dotsOf(character)) shape.rect(x - GLYPH.columns / 2, y - GLYPH.rows / 2, 1, 1);
    shapes.set(character, shape);
  }
  return shape;
}
