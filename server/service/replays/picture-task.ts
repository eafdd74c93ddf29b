import { LRUCache } from 'lru-cache';
import { beat, RetickError } from '../../../engine/base/index.ts';
import { type Bundle, openBundle, readMachines } from '../../../engine/game/index.ts';
import { decodeReplay } from '../../../engine/replay/index.ts';
import { Playback } from '../../../engine/run/index.ts';
import { compileBundle, describeError, freshGame } from '../../cartridges/load.ts';
import { defineTask, type Task } from '../../pool/task.ts';
import type { PlayInput } from './play-tasks.ts';

/** The part of a game's view that a picture needs. */
interface Drawable {
  readonly width: number;
  readonly height: number;
  readonly images?: Readonly<Record<string, string>>;
  draw(canvas: unknown, frame: object): void;
}

const LONGER_SIDE_PIXELS = 800;
const MAX_CACHED_VIEWS = 8;

const views = new LRUCache<string, { bundle: Bundle; images: Record<string, unknown> }>({ max: MAX_CACHED_VIEWS });

/** Draws a tick with the game's own view, as a PNG. */
export const pictureTask: Task<PlayInput & { tick: number }, Uint8Array> = defineTask(
  import.meta.url,
  'pictureTask',
  async ({ cartridge, file, tick }) => {
    const { Canvas, DOMMatrix, ImageData, Path2D } = await import('@napi-rs/canvas');
    Object.assign(globalThis, { DOMMatrix, ImageData, Path2D, OffscreenCanvas: Canvas });
    const code = cartridge.view!;
    try {
      const known = views.get(code);
      const bundle = known?.bundle ?? compileBundle(code, 'view');
      // Opened for each picture, so that none depends on what was drawn before.
      const view = openBundle(bundle, `The view of ${cartridge.game}`) as Drawable;
      const images = known?.images ?? (await loadImages(view));
      views.set(code, { bundle, images });
      const state = Playback.start(freshGame(cartridge), decodeReplay(file).replay).runTo(tick).simulation.snapshot();
      const fit = LONGER_SIDE_PIXELS / Math.max(view.width, view.height);
      // A whole scale keeps pixel art sharp.
      const scale = fit > 1 ? Math.round(fit) : fit;
      const canvas = new Canvas(Math.ceil(view.width * scale), Math.ceil(view.height * scale));
      const context = canvas.getContext('2d');
      context.scale(scale, scale);
      beat(state.tick);
      view.draw(context, {
        world: state.world,
        tick: state.tick,
        machines: readMachines(state.machines),
        images,
        scale,
      });
      return canvas.encodeSync('png');
    } catch (error) {
      throw new RetickError('bad_game', `${cartridge.game} could not be drawn: ${describeError(error)}`);
    }
  },
);

async function loadImages(view: Drawable): Promise<Record<string, unknown>> {
  const { loadImage } = await import('@napi-rs/canvas');
  const images: Record<string, unknown> = {};
  for (const [name, url] of Object.entries(view.images ?? {})) {
    // Only what the cartridge carries: given an address, `loadImage` would fetch it.
    if (url.startsWith('data:')) images[name] = await loadImage(Buffer.from(await (await fetch(url)).arrayBuffer()));
  }
  return images;
}
