import { duplicate, RetickError } from '../../engine/base/index.ts';
import type { State } from '../../engine/game/index.ts';
import { openBundle, readMachines } from '../../engine/game/index.ts';
import { importBundle } from '../client/cartridge.ts';
import type { View } from '../view.ts';

/** A game's view with its images decoded, ready to draw. */
export interface Picture {
  readonly view: View;
  readonly images: Readonly<Record<string, CanvasImageSource>>;
}

/** Null for a game without a view. */
export async function loadPicture(url: string | null): Promise<Picture | null> {
  if (url === null) return null;
  const { bundle, modules } = await importBundle(url);
  const view = openBundle(bundle, "The game's view", modules) as View | undefined;
  if (typeof view?.draw !== 'function' || !(view.width > 0 && view.height > 0)) {
    throw new RetickError('bad_game', 'The view must be: export default defineView({ width, height, draw }).');
  }
  return { view, images: Object.fromEntries(await Promise.all(Object.entries(view.images ?? {}).map(decodeImage))) };
}

async function decodeImage([name, source]: [string, string]): Promise<[string, HTMLImageElement]> {
  const image = new Image();
  image.src = source;
  try {
    await image.decode();
  } catch (cause) {
    throw new RetickError('bad_game', `The view's image "${name}" could not be decoded.`, { cause });
  }
  return [name, image];
}

/** Fills a canvas of any size with one state. The previous drawing and the context's settings are cleared first. */
export function paint(canvas: HTMLCanvasElement | OffscreenCanvas, { view, images }: Picture, state: State): void {
  const context = canvas.getContext('2d') as CanvasRenderingContext2D;
  const scale = canvas.width / view.width;
  context.reset();
  context.scale(scale, canvas.height / view.height);
  // A view may sort or annotate what it is given, and the panels show the same state.
  const { world, resources = {}, tick, machines } = duplicate(state);
  view.draw(context, { world, resources, tick, machines: readMachines(machines), images, scale });
}
