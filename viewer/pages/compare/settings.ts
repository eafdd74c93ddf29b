import { LIMITS, messageOf, quote } from '../../../engine/base/index.ts';
import { parseIgnored } from '../../../engine/diff/index.ts';
import type { Address } from '../../parts/viewing/address.ts';
import { parseWatchedPath } from '../../simulation/watched-path.ts';

export const LAYOUTS = { beside: 'Side by side', overlay: 'Overlaid', difference: 'Changed pixels' } as const;
export const MAX_PLOTS = 4;

/** What the viewer has chosen, beside the position. The address holds all of it. */
export interface Settings {
  readonly layout: keyof typeof LAYOUTS;
  /** How much of B covers A when they are overlaid, in per cent. */
  readonly blend: number;
  readonly ignore: readonly string[];
  /** Undefined until chosen: the comparison then picks one itself. */
  readonly plots: readonly string[] | undefined;
  readonly shiftTicks: number;
}

export const DEFAULT_SETTINGS: Settings = { layout: 'beside', blend: 50, ignore: [], plots: undefined, shiftTicks: 0 };

/** What cannot be read is left at its default, and named in `problems`. */
export function readSettings(address: Address): { settings: Settings; problems: string[] } {
  const problems: string[] = [];
  const usable = (name: keyof Address, problemOf: (text: string) => string | undefined): string[] =>
    [address[name] ?? []].flat().filter((text) => {
      const problem = text === '' ? undefined : problemOf(text);
      if (problem) problems.push(problem);
      return text !== '' && !problem;
    });
  const [layout = 'beside'] = usable('layout', (text) =>
    Object.hasOwn(LAYOUTS, text) ? undefined : `There is no layout ${quote(text)}.`,
  );
  const [shift = 0] = usable('shift', (text) =>
    /^-?\d+$/.test(text) && Math.abs(Number(text)) <= LIMITS.ticks
      ? undefined
      : `${quote(text)} is not a number of ticks to shift by.`,
  );
  const [blend = DEFAULT_SETTINGS.blend] = usable('blend', (text) =>
    /^(100|\d\d?)$/.test(text) ? undefined : `${quote(text)} is not a blend from 0 to 100.`,
  );
  const settings: Settings = {
    layout: layout as Settings['layout'],
    blend: Number(blend),
    ignore: usable('ignore', problemWithIgnored),
    plots: address.plot ? usable('plot', problemWithPlot).slice(0, MAX_PLOTS) : undefined,
    shiftTicks: Number(shift),
  };
  return { settings, problems };
}

export function writeSettings({ layout, blend, ignore, plots, shiftTicks }: Settings): Address {
  return {
    layout: layout === DEFAULT_SETTINGS.layout ? undefined : layout,
    blend: blend === DEFAULT_SETTINGS.blend ? undefined : String(blend),
    ignore,
    plot: plots?.length === 0 ? [''] : plots,
    shift: shiftTicks === 0 ? undefined : String(shiftTicks),
  };
}

export function problemWithIgnored(path: string): string | undefined {
  try {
    parseIgnored([path]);
    return undefined;
  } catch (error) {
    return messageOf(error);
  }
}

export function problemWithPlot(path: string): string | undefined {
  const root = parseWatchedPath(path)?.[0];
  if (['world', 'resources', 'outcome', 'machines'].includes(String(root))) return undefined;
  return `Cannot plot ${quote(path)}. A path begins with world, resources, outcome or machines, as in world.player.hp.`;
}

/** Asks the comparison around an element for other settings. */
export function choose(source: EventTarget, choice: Partial<Settings>): void {
  source.dispatchEvent(new CustomEvent('choose', { detail: choice, bubbles: true, composed: true }));
}
