import { parseWatchedPath } from '../../simulation/watched-path.ts';
import type { TickRange } from '../transport/playhead.ts';

export const PANELS = ['timeline', 'plots', 'events', 'state', 'changes', 'machines'] as const;
export type PanelName = (typeof PANELS)[number];
export const MAX_PLOTS = 8;

/** What the query of `/r/:id` holds. */
export interface Address {
  /** As it was written, since a wrong one gets a message. */
  readonly tick: string | null;
  readonly loop: TickRange | null;
  readonly zoom: TickRange | null;
  /** A path in the state. */
  readonly selection: string | null;
  readonly plots: readonly string[];
  /** Null leaves the choice to the page. */
  readonly panels: readonly PanelName[] | null;
}

export function readAddress(query: URLSearchParams): Address {
  const selection = query.get('select');
  const panels = query.get('panels')?.split(',');
  return {
    tick: query.get('t') || null,
    loop: readRange(query.get('loop')),
    zoom: readRange(query.get('zoom')),
    selection: selection && parseWatchedPath(selection) ? selection : null,
    plots: [...new Set(query.getAll('plot').filter(parseWatchedPath))].slice(0, MAX_PLOTS),
    panels: panels ? PANELS.filter((name) => panels.includes(name)) : null,
  };
}

/** The query with its `?`, or nothing. */
export function writeAddress({ tick, loop, zoom, selection, plots, panels }: Address): string {
  const query = new URLSearchParams();
  if (tick !== null) query.set('t', tick);
  if (loop) query.set('loop', `${loop.from}-${loop.to}`);
  if (zoom) query.set('zoom', `${zoom.from}-${zoom.to}`);
  if (selection) query.set('select', selection);
  for (const path of plots) query.append('plot', path);
  if (panels) query.set('panels', panels.join(',') || 'none');
  const text = query.toString().replaceAll('%2C', ',');
  return text && `?${text}`;
}

function readRange(text: string | null): TickRange | null {
  const [, from, to] = /^(\d+)-(\d+)$/.exec(text ?? '')?.map(Number) ?? [];
  return from === undefined || to === undefined ? null : { from: Math.min(from, to), to: Math.max(from, to) };
}
