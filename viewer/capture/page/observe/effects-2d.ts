// Follows just enough of a 2D context's state to tell which calls paint, and which of those wipe the canvas.

import type { Effect } from './journal.ts';

/** The settings that decide whether a fill is opaque, and those that games often read back. */
const SETTINGS = {
  'fillStyle=': '#000000',
  'strokeStyle=': '#000000',
  'globalAlpha=': 1,
  'globalCompositeOperation=': 'source-over',
  'filter=': 'none',
  'lineWidth=': 1,
  'font=': '10px sans-serif',
  'textAlign=': 'start',
  'textBaseline=': 'alphabetic',
};
export type Setting = keyof typeof SETTINGS;
export const isSetting = (name: string): name is Setting => name in SETTINGS;

/** Each setting has the last value that it was given. */
interface Pen extends Record<Setting, unknown> {
  scaleX: number;
  scaleY: number;
  x: number;
  y: number;
  isClipped: boolean;
}

/** Under a rotation nothing counts as covering, and NaN fails each comparison. */
const UNKNOWN = Number.NaN;
const FRESH: Pen = {
  scaleX: 1,
  scaleY: 1,
  x: 0,
  y: 0,
  isClipped: false,
  ...SETTINGS,
};
const OPAQUE =
  /^(#[\da-f]{3}(f|[\da-f]{3}(ff)?)?|(rgb|hsl)\([^,/]+,[^,/]+,[^,/]+\)|rgba\(([^,]+,){3} *1(\.0*)?\)|(?!transparent)[a-z]+)$/i;

export class Effects2d {
  private pen = { ...FRESH };
  private saved: Pen[] = [];
  private readonly canvas: { width: number; height: number };
  private readonly paint: Effect;

  constructor(canvas: { width: number; height: number }) {
    this.canvas = canvas;
    this.paint = { surface: canvas };
  }

  of(name: string, args: unknown[]): Effect | undefined {
    const { pen, canvas } = this;
    const numbers = args as [number, number, number, number, number, number];
    switch (name) {
      case 'fill':
      case 'stroke':
      case 'strokeRect':
      case 'fillText':
      case 'strokeText':
        return this.paint;
      case 'putImageData': {
        // It heeds neither the transform nor the clip.
        const [{ width, height }, x, y] = args as [ImageData, number, number];
        const isWhole = args.length === 3 && x === 0 && y === 0 && width >= canvas.width && height >= canvas.height;
        return isWhole ? { surface: canvas, wipes: true } : this.paint;
      }
      case 'drawImage':
        return { surface: canvas, source: args[0] as object };
      case 'clearRect':
      case 'fillRect':
        return this.covers(numbers) && (name === 'clearRect' || this.isOpaque())
          ? { surface: canvas, wipes: true }
          : this.paint;
      case 'reset':
        this.pen = { ...FRESH };
        this.saved = [];
        return { surface: canvas, wipes: true, isKept: true };
      case 'save':
        this.saved.push({ ...pen });
        break;
      case 'restore':
        this.pen = this.saved.pop() ?? pen;
        break;
      case 'clip':
        pen.isClipped = true;
        break;
      case 'resetTransform':
      case 'setTransform':
        pen.scaleX = pen.scaleY = 1;
        pen.x = pen.y = 0;
        if (args.length > 0) this.transform(...numbers);
        break;
      case 'transform':
        this.transform(...numbers);
        break;
      case 'translate':
        this.transform(1, 0, 0, 1, numbers[0], numbers[1]);
        break;
      case 'scale':
        this.transform(numbers[0], 0, 0, numbers[1], 0, 0);
        break;
      case 'rotate':
        if (numbers[0] !== 0) pen.x = UNKNOWN;
        break;
      default:
        if (isSetting(name)) pen[name] = args[0];
    }
    return undefined;
  }

  lastGiven(setting: Setting): unknown {
    return this.pen[setting];
  }

  private transform(a: number, b: number, c: number, d: number, e: number, f: number): void {
    const { pen } = this;
    pen.x += b === 0 && c === 0 ? pen.scaleX * e : UNKNOWN;
    pen.y += pen.scaleY * f;
    pen.scaleX *= a;
    pen.scaleY *= d;
  }

  private covers([left = 0, top = 0, width = 0, height = 0]: number[]): boolean {
    const { scaleX, scaleY, x, y, isClipped } = this.pen;
    if (isClipped || !(x + scaleX * left <= 0 && y + scaleY * top <= 0)) return false;
    const right = x + scaleX * (Number(left) + Number(width));
    const bottom = y + scaleY * (Number(top) + Number(height));
    return Number.isFinite(right + bottom) && right >= this.canvas.width && bottom >= this.canvas.height;
  }

  private isOpaque(): boolean {
    const { pen } = this;
    const style = pen['fillStyle='];
    const isPlain = pen['globalCompositeOperation='] === 'source-over' && pen['filter='] === 'none';
    return isPlain && pen['globalAlpha='] === 1 && typeof style === 'string' && OPAQUE.test(style);
  }
}
