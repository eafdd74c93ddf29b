// Follows just enough of a 2D context's state to tell which calls paint, and which of those wipe the canvas.

import { type EffectKinds, effectsOn } from './effect-kinds-2d.ts';
import type { Effect } from './journal.ts';
import type { Opacity } from './opaque.ts';
import { READERS, SETTINGS, type Setting } from './settings-2d.ts';
import { type Box, isWhole, Tiling } from './tiling.ts';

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
const ANY_SIZE = 1e9;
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
  private tick = 0;
  private readonly tiling = new Tiling();
  private readonly canvas: { width: number; height: number };
  private readonly opacity: Opacity;
  private readonly effects: EffectKinds;

  constructor(canvas: { width: number; height: number }, opacity: Opacity) {
    this.opacity = opacity;
    this.canvas = canvas;
    this.effects = effectsOn(canvas);
  }

  of(name: string, args: unknown[], tick: number): Effect {
    if (tick !== this.tick) this.tiling.restart();
    this.tick = tick;
    const { pen, canvas, effects } = this;
    const numbers = args as [number, number, number, number, number, number];
    switch (name) {
      case 'beginPath':
        return effects.beginPath;
      case 'moveTo':
      case 'lineTo':
      case 'rect':
      case 'arc':
      case 'closePath':
      case 'arcTo':
      case 'ellipse':
      case 'roundRect':
      case 'quadraticCurveTo':
      case 'bezierCurveTo':
        return effects.extendPath;
      case 'fill':
      case 'stroke':
        return this.blending(effects.paintPath);
      case 'strokeRect':
      case 'fillText':
      case 'strokeText':
        return this.blending(effects.paint);
      case 'putImageData': {
        // It heeds neither the transform nor the clip.
        const [{ width, height }, x, y] = args as [ImageData, number, number];
        this.mayShowThrough();
        return args.length === 3 && x === 0 && y === 0 && isWhole([0, 0, width, height], canvas)
          ? effects.wipe
          : effects.paint;
      }
      case 'drawImage': {
        const source = args[0] as HTMLImageElement;
        const effect = this.painting(this.boxOfImage(source, numbers), source);
        return source instanceof HTMLImageElement ? effect : { ...effect, source };
      }
      case 'fillRect':
        return this.painting(this.boxOf(numbers), pen['fillStyle=']);
      case 'clearRect': {
        const box = this.boxOf(numbers);
        this.mayShowThrough();
        return box && isWhole(box, canvas) ? effects.wipe : effects.paint;
      }
      case 'reset':
        this.pen = { ...FRESH };
        this.saved = [];
        this.mayShowThrough();
        return effects.reset;
      case 'save':
        this.saved.push({ ...pen });
        return effects.save;
      case 'restore':
        this.pen = this.saved.pop() ?? pen;
        return this.pen === pen ? effects.nothing : effects.restore;
      case 'clip':
        pen.isClipped = true;
        return effects.clip;
      case 'resetTransform':
      case 'setTransform':
        pen.scaleX = pen.scaleY = 1;
        pen.x = pen.y = 0;
        if (args.length > 0) this.transform(...numbers);
        return effects.setTransform;
      case 'transform':
        this.transform(...numbers);
        return effects.transform;
      case 'translate':
        this.transform(1, 0, 0, 1, numbers[0], numbers[1]);
        return effects.transform;
      case 'scale':
        this.transform(numbers[0], 0, 0, numbers[1], 0, 0);
        return effects.transform;
      case 'rotate':
        if (numbers[0] !== 0) pen.x = UNKNOWN;
        return effects.transform;
    }
    const setting = effects.settings.get(name);
    if (!setting) return name.endsWith('=') || name === 'setLineDash' ? effects.setOther : effects.unknown;
    // Trying a font starts to load it, which must happen though this call may be left out.
    if (name === 'font=') READERS[name]!(args[0]);
    pen[name as Setting] = args[0];
    return setting;
  }

  /** What the setting would read as. Nothing where only the real context can tell. */
  read(setting: Setting): unknown {
    return READERS[setting]!(this.pen[setting]);
  }

  private transform(a: number, b: number, c: number, d: number, e: number, f: number): void {
    const { pen } = this;
    pen.x += b === 0 && c === 0 ? pen.scaleX * e : UNKNOWN;
    pen.y += pen.scaleY * f;
    pen.scaleX *= a;
    pen.scaleY *= d;
  }

  /** Where a rectangle lands on the canvas. Nothing unless it may help to cover the canvas. */
  private boxOf([left = 0, top = 0, width = 0, height = 0]: number[]): Box | undefined {
    const { scaleX, scaleY, x, y, isClipped } = this.pen;
    const right = x + scaleX * (Number(left) + Number(width));
    const bottom = y + scaleY * (Number(top) + Number(height));
    const box: Box = [x + scaleX * left, y + scaleY * top, right, bottom];
    return !isClipped && Number.isFinite(right + bottom) && this.tiling.fits(box) ? box : undefined;
  }

  private boxOfImage(image: HTMLImageElement, args: number[]): Box | undefined {
    // An image's size is slow to read, and most are ruled out without it.
    const box = this.boxOf(args.length > 3 ? args.slice(-4) : [args[1]!, args[2]!, ANY_SIZE, ANY_SIZE]);
    if (!box || args.length === 5) return box;
    const { naturalWidth: width = image.width, naturalHeight: height = image.height } = image;
    if (args.length === 3) return this.boxOf([args[1]!, args[2]!, width, height]);
    // A part that reaches past the image's edge leaves a gap.
    const [left = 0, top = 0, across = 0, down = 0] = args.slice(1, 5).map(Number);
    const isWithin = left >= 0 && top >= 0 && across > 0 && down > 0 && left + across <= width && top + down <= height;
    return isWithin ? box : undefined;
  }

  /** The effect of filling a box with a colour, a pattern or an image. */
  private painting(box: Box | undefined, paint: unknown): Effect {
    const { pen, canvas, effects, opacity } = this;
    const operation = pen['globalCompositeOperation='];
    if (!box || operation !== 'source-over') {
      return this.blending(operation === 'copy' && box && isWhole(box, canvas) ? effects.wipe : effects.paint);
    }
    if (pen['filter='] !== 'none' || pen['globalAlpha='] !== 1) return effects.paint;
    const isOpaque = typeof paint === 'string' ? OPAQUE.test(paint) : opacity.isOpaque(paint as object);
    if (!isOpaque || !this.tiling.add(box, canvas)) return effects.paint;
    // An OffscreenCanvas may be emptied from outside its context.
    if (canvas instanceof HTMLCanvasElement) opacity.covered.add(canvas);
    return effects.wipe;
  }

  /** Only the usual way to blend is sure to keep opaque pixels so. */
  private blending(effect: Effect): Effect {
    if (this.pen['globalCompositeOperation='] !== 'source-over') this.mayShowThrough();
    return effect;
  }

  private mayShowThrough(): void {
    this.tiling.restart();
    this.opacity.covered.delete(this.canvas);
  }
}
