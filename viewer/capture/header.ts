// What a captured replay's header and inputs say, for the page and its holder alike.

import type { Replay, ReplayHeader } from '../../engine/replay/index.ts';

export interface Size {
  readonly width: number;
  readonly height: number;
}

/** `header.meta.capture`: where the page was played. */
export interface Capture extends Size {
  /** The recorder's `RECORDER_VERSION`. */
  readonly version: number;
  /** What `Date.now()` gave when the page started. */
  readonly epoch: number;
  readonly pixelRatio: number;
  readonly locale: string;
  readonly timeZone: string;
  /** Its name and major version, as in "Chrome 140". */
  readonly browser: string;
  /** The address's query and hash, as in "?level=2#hard". */
  readonly query: string;
  /** The HTML file within the game's folder, if it is not index.html. */
  readonly page?: string;
}

/** What a new recording is called. The page adds the rest of the header. */
export type Naming = Pick<ReplayHeader, 'game'> &
  Partial<Pick<ReplayHeader, 'version' | 'cartridge' | 'seed' | 'playedBy' | 'meta'>> &
  Partial<Pick<Capture, 'epoch'>>;

export const MAX_FRAME_MS = 250;
export const MAX_COORDINATE = 1_000_000;
const MAX_SIDE = 16_384;
const COORDINATE = { min: -MAX_COORDINATE, max: MAX_COORDINATE };

/** A frame's length, the number of its list of entries, and the first two points that those entries use. */
export const AXES: ReplayHeader['axes'] = {
  ms: { min: 0, max: MAX_FRAME_MS },
  entries: { min: -1_000_000, max: 1_000_000 },
  x: COORDINATE,
  y: COORDINATE,
  x2: COORDINATE,
  y2: COORDINATE,
};

/** The length of a frame whose `ms` is 0. At 60 Hz these go 17, 16, 17, and so keep time with the screen. */
export function usualMs(tick: number, tickRate: number): number {
  return Math.round((tick * 1000) / tickRate) - Math.round(((tick - 1) * 1000) / tickRate);
}

/** A header is a stranger's data, so each field is brought to its type. */
export function captureOf({ meta }: Pick<ReplayHeader, 'meta'>): Capture {
  const given = (meta?.capture ?? {}) as Record<string, unknown>;
  const text = (key: string, usual = ''): string => (typeof given[key] === 'string' ? given[key] : usual);
  const page = text('page');
  return {
    ...sizeWithin(given),
    version: Number(given.version) || 1,
    epoch: Number(given.epoch) || 0,
    pixelRatio: Number(given.pixelRatio) || 1,
    locale: text('locale', 'en-US'),
    timeZone: text('timeZone', 'UTC'),
    browser: text('browser'),
    query: /^[?#]/.test(text('query')) ? text('query') : '',
    ...(page && { page }),
  };
}

export function sizeWithin({ width, height }: { readonly width?: unknown; readonly height?: unknown }): Size {
  const side = (value: unknown): number => Math.min(MAX_SIDE, Math.max(1, Math.round(Number(value)) || 1));
  return { width: side(width), height: side(height) };
}

/** The page's clock at each tick, in milliseconds. Frames differ in length, so `tick / tickRate` is only a guess. */
export function timesOf({ inputs, ticks, tickRate }: Pick<Replay, 'inputs' | 'ticks' | 'tickRate'>): Float64Array {
  const times = new Float64Array(ticks + 1);
  for (let tick = 1, index = 0, ms = 0; tick <= ticks; tick++) {
    if (inputs[index]?.tick === tick) ms = inputs[index++]!.axes?.ms ?? 0;
    times[tick] = times[tick - 1]! + (ms || usualMs(tick, tickRate));
  }
  return times;
}
