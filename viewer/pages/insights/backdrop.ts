// What a heat map is drawn over, and the positions that a game's world offers.
import { appendPath, isObject } from '../../../engine/base/index.ts';
import type { State } from '../../../engine/game/index.ts';
import type { RunSummary, WorldArea } from '../../../server/protocol/types.ts';
import { cartridgeUrls } from '../../client/cartridge.ts';
import { Viewing } from '../../parts/viewing/viewing.ts';
import { loadPicture, type Picture } from '../../stage/picture.ts';

export interface Backdrop {
  /** Where positions should lie. Without it, the map fits itself around them. */
  readonly area?: WorldArea;
  /** The view's `map` said so. Otherwise the area is a guess, from the view's size. */
  readonly isDeclared?: boolean;
  /** The picture's width by its height. The area is stretched over it. */
  readonly shape?: number;
  readonly canvas?: HTMLCanvasElement | undefined;
  readonly frame?: { readonly picture: Picture; readonly state: State };
}

export interface Sample {
  readonly picture: Picture | null;
  readonly state: State;
}

const CANVAS_PIXELS = 1400;
/** Past most title screens, and soon reached by a captured game, which cannot jump there. */
const MAX_SAMPLE_SECONDS = 10;
const MAX_PATHS = 12;
const MAX_VALUES_SEARCHED = 2000;

/** A moment early in a run of middling length. Undefined if it cannot be shown: the map then does without. */
export async function sampleOf({ lengths }: RunSummary, signal: AbortSignal): Promise<Sample | undefined> {
  const run = lengths[Math.floor(lengths.length / 2)];
  if (!run) return undefined;
  const done = new AbortController();
  try {
    const viewing = await Viewing.open(run.replay, AbortSignal.any([signal, done.signal]));
    const { picture, simulation, playhead } = viewing;
    const tick = Math.min(Math.ceil(run.tick / 2), MAX_SAMPLE_SECONDS * playhead.tickRate);
    const { state } = await simulation.momentAt(tick);
    // A captured game's picture is its running page.
    if (!simulation.game.isCaptured) done.abort();
    return { picture, state };
  } catch (error) {
    if (!signal.aborted) console.warn('The heat map has no picture.', error);
    done.abort();
    return undefined;
  }
}

export async function backdropOf({ cartridge }: RunSummary, sample: Promise<Sample | undefined>): Promise<Backdrop> {
  const view = (await loadPicture(cartridgeUrls(cartridge).view).catch(() => null))?.view;
  const map = view?.map && view.map.width > 0 && view.map.height > 0 ? view.map : undefined;
  const area = map && { left: map.left ?? 0, top: map.top ?? 0, width: map.width, height: map.height };
  const declared = area ? { area, isDeclared: true } : {};
  const canvas = view && map?.draw && painted(view, (context) => map.draw!(context));
  if (canvas) return { ...declared, shape: canvas.width / canvas.height, canvas };
  const { picture, state } = (await sample) ?? {};
  if (!picture || !state) return declared;
  const { width, height } = picture.view;
  return { area: { left: 0, top: 0, width, height }, ...declared, shape: width / height, frame: { picture, state } };
}

function painted(
  { width, height }: Picture['view'],
  draw: (canvas: CanvasRenderingContext2D) => void,
): HTMLCanvasElement | undefined {
  const scale = CANVAS_PIXELS / Math.max(width, height);
  const canvas = Object.assign(document.createElement('canvas'), { width: width * scale, height: height * scale });
  const context = canvas.getContext('2d')!;
  context.scale(scale, scale);
  try {
    draw(context);
    return canvas;
  } catch (error) {
    console.warn("The view's map failed.", error);
    return undefined;
  }
}

/** Pairs of numbers such as `player.x, player.y` or `shipX, shipY`, the shallowest first. Of a list it takes the first item. */
export function positionsIn({ world }: State): string[] {
  const paths: string[] = [];
  const places: [string, unknown][] = [['world', world]];
  for (const [path, value] of places) {
    if (!isObject(value) || places.length > MAX_VALUES_SEARCHED) continue;
    const fields = value as Record<string, unknown>;
    for (const key of Array.isArray(value) ? [0] : Object.keys(value)) {
      const twin = String(key)
        .replace(/^x$|_x$|X$/, (end) => end.replace('x', 'y').replace('X', 'Y'))
        .replace(/^col(umn)?$/, 'row');
      if (twin !== String(key) && Number.isFinite(fields[key]) && Number.isFinite(fields[twin]))
        paths.push([key, twin].map((step) => appendPath(path, step).replace(/^world\./, '')).join(', '));
      places.push([appendPath(path, key), fields[key]]);
    }
  }
  return paths.slice(0, MAX_PATHS);
}
