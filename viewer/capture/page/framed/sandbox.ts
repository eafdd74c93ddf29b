// A sandboxed page has no origin, so the browser's storage APIs throw. Each is replaced, or taken away.

import * as database from 'fake-indexeddb';
import type { Clock } from '../clock.ts';
import { define, globals } from '../patch.ts';

/** A transaction takes a step for each request. After this many, the frame may end. */
const MAX_FREE_STEPS = 10_000;

/** Call it before `install`, which names the use of IndexedDB. */
export function furnishSandbox(clock: Clock): void {
  // The library runs on the page's clock: the build puts this in place of its `setImmediate`.
  globals.__retickSoon = (step: () => void): unknown => clock.after(0, step, MAX_FREE_STEPS);
  define(window, Object.fromEntries(Object.entries(database).filter(([name]) => /^(IDB|indexedDB)/.test(name))));
  // Games test for these, and do without them.
  delete globals.caches;
  for (const name of ['serviceWorker', 'locks']) delete globals.Navigator.prototype[name];
}
