import { duplicate, RetickError } from '../../engine/base/index.ts';
import type { State } from '../../engine/game/index.ts';
import { openBundle, readMachines } from '../../engine/game/index.ts';
import { importBundle } from '../client/cartridge.ts';
import type { Frame, MountContext, MountedView, View } from '../view.ts';
import type { Speaker } from './speaker.ts';

/** A game's view with its images decoded, ready to draw. */
export interface Picture {
  readonly view: View | MountedView;
  readonly images: MountContext['images'];
  /** Runs the view's modules again, for a copy that shares nothing with `view`. */
  reopen(): View | MountedView;
  /** Where its code came from, for reading the stack of a crash. */
  readonly source?: { readonly url: string; readonly bundle: unknown };
  /** A captured game cannot draw just any tick, so these stand in. They come in order, as the replay is indexed. */
  readonly stills?: readonly Still[];
  /** A captured game makes its own sound, and may need playing to wait for it. */
  playTo?(audience: Audience): void;
}

export interface Still {
  readonly tick: number;
  readonly image: HTMLImageElement;
}

export interface Audience {
  readonly playhead: Readonly<Record<'playing' | 'reverse' | 'held', boolean> & Record<'tick' | 'speed', number>> & {
    readonly waits: Set<object>;
    rateAt: ((tick: number) => number) | undefined;
  };
  readonly speaker?: Speaker | undefined;
}

/** The nearest to a tick. */
export function stillAt(stills: readonly Still[], tick: number): Still | undefined {
  return stills.find((still, index) => 2 * tick <= still.tick + (stills[index + 1]?.tick ?? Infinity));
}

export function isMounted(view: View | MountedView): view is MountedView {
  return typeof (view as View).draw !== 'function';
}

/** Null for a game without a view. */
export async function loadPicture(url: string | null): Promise<Picture | null> {
  if (url === null) return null;
  const { bundle, modules } = await importBundle(url);
  return { ...(await openPicture(() => openBundle(bundle, "The game's view", modules))), source: { url, bundle } };
}

/** For a view that does not come from an address. `open` gives what the view's file exports. */
export async function openPicture(open: () => unknown): Promise<Picture> {
  const reopen = open as Picture['reopen'];
  const view = reopen();
  if (!(view?.width > 0 && view.height > 0) || (isMounted(view) && typeof view.mount !== 'function')) {
    throw new RetickError(
      'bad_game',
      'The view must be: export default defineView({ width, height, draw }), or the same with mount in place of draw.',
    );
  }
  const images = Object.fromEntries(await Promise.all(Object.entries(view.images ?? {}).map(decodeImage)));
  return { view, images, reopen };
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

export function frameOf(state: State, { images }: Pick<Picture, 'images'>, scale: number): Frame<unknown> {
  // A view may sort or annotate what it is given, and the panels show the same state.
  const { world, resources = {}, tick, machines } = duplicate(state);
  return { world, resources, tick, machines: readMachines(machines), images, scale, cssScale: scale, isTouch: false };
}

/** Fills a canvas of any size with one frame. The previous drawing and the context's settings are cleared first. */
export function paint(canvas: HTMLCanvasElement | OffscreenCanvas, view: View, frame: Frame<unknown>): void {
  const context = canvas.getContext('2d') as CanvasRenderingContext2D;
  context.reset();
  context.scale(canvas.width / view.width, canvas.height / view.height);
  view.draw(context, frame);
}
