import type { Canvas, SKRSContext2D } from '@napi-rs/canvas';
import { LRUCache } from 'lru-cache';
import { beat } from '../../engine/base/index.ts';
import { type Bundle, HOST_MODULES, openBundle, readMachines, type State } from '../../engine/game/index.ts';
import { compileBundle } from './load.ts';

/** The part of a game's view that a picture needs. */
interface Drawable {
  readonly width: number;
  readonly height: number;
  readonly images?: Readonly<Record<string, string>>;
  draw(canvas: unknown, frame: object): void;
}

/** Draws a state on a new canvas. `wrap` may put something between the view and the canvas. */
export type DrawState = (state: State, wrap?: (context: SKRSContext2D) => SKRSContext2D) => Canvas;

const LONGER_SIDE_PIXELS = 800;
const MAX_CACHED_VIEWS = 8;

const views = new LRUCache<string, { bundle: Bundle; images: Record<string, unknown> }>({ max: MAX_CACHED_VIEWS });

/** Opens a view without a browser. It runs the game's code, so call it in the pool. */
export async function openView(code: string, game: string): Promise<DrawState> {
  const { Canvas, DOMMatrix, ImageData, Path2D } = await import('@napi-rs/canvas');
  Object.assign(globalThis, { DOMMatrix, ImageData, Path2D, OffscreenCanvas: Canvas });
  const known = views.get(code);
  const bundle = known?.bundle ?? compileBundle(code, 'view');
  // Opened for each caller, so that no picture depends on what was drawn for another.
  const view = openBundle(bundle, `The view of ${game}`, HOST_MODULES) as Drawable;
  const images = known?.images ?? (await loadImages(view));
  views.set(code, { bundle, images });
  const fit = LONGER_SIDE_PIXELS / Math.max(view.width, view.height);
  // A whole scale keeps pixel art sharp.
  const scale = fit > 1 ? Math.round(fit) : fit;
  return ({ world, resources = {}, tick, machines }, wrap = (context) => context) => {
    const canvas = new Canvas(Math.ceil(view.width * scale), Math.ceil(view.height * scale));
    const context = canvas.getContext('2d');
    context.scale(scale, scale);
    beat(tick);
    view.draw(wrap(context), { world, resources, tick, machines: readMachines(machines), images, scale });
    return canvas;
  };
}

async function loadImages(view: Drawable): Promise<Record<string, unknown>> {
  const { loadImage } = await import('@napi-rs/canvas');
  const images: Record<string, unknown> = {};
  for (const [name, url] of Object.entries(view.images ?? {})) {
    // Only what the cartridge carries: given an address, `loadImage` would fetch it.
    if (url.startsWith('data:')) images[name] = await loadImage(Buffer.from(await (await fetch(url)).arrayBuffer()));
  }
  return images;
}
