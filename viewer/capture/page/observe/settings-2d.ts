// Says what a 2D context's setting would read as, without the context. Asking that one would carry out every call that
// has been put off, and many games read their font or alpha on each frame.

import { nativeOf } from '../patch.ts';

const MAX_KEPT = 1000;
/** Other fonts are relative to the canvas's own style. So is `currentcolor`. */
const ABSOLUTE_FONT = /^((normal|italic|bold|\d00) +)*[\d.]+p[xt] /;
const spare = document.createElement('canvas').getContext('2d');

/** The settings that decide whether a fill is opaque, and those that games often read back. */
export const SETTINGS = {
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
export const READERS: Record<string, (given: unknown) => unknown> = Object.fromEntries(
  Object.keys(SETTINGS).map((name) => [name, settingReader(name.slice(0, -1))]),
);

/** It keeps the browser's own accessors. What it gives returns nothing where only the real context can tell. */
function settingReader(name: string): (given: unknown) => unknown {
  const { get, set } = nativeOf(CanvasRenderingContext2D.prototype, name);
  const fresh = get.call(spare);
  const known = new Map<unknown, unknown>();
  function read(given: string | number): unknown {
    if (name === 'font' ? !ABSOLUTE_FONT.test(`${given}`) : /current/i.test(`${given}`)) return undefined;
    set.call(spare, given);
    const value = get.call(spare);
    set.call(spare, fresh);
    // A context ignores a value that it cannot use, and keeps the one before.
    return value === fresh && value !== given ? undefined : value;
  }
  return (given) => {
    if (typeof given !== 'string' && typeof given !== 'number') return undefined;
    if (known.size >= MAX_KEPT) known.clear();
    if (!known.has(given)) known.set(given, read(given));
    return known.get(given);
  };
}
