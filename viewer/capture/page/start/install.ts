import type { Replay } from '../../../../engine/replay/index.ts';
import type { Capture } from '../../header.ts';
import { patchInput } from '../input/index.ts';
import { PORTABLE_MATH } from '../math.ts';
import type { ObserveOptions, Observer } from '../observe/index.ts';
import { patchOutside } from '../outside/index.ts';
import { patchRandom } from '../random.ts';
import { real } from '../real.ts';
import type { Runtime } from '../runtime.ts';
import { patchStorage, type Shelves } from '../storage.ts';
import { holdLoad, patchSurroundings } from '../surroundings.ts';
import { patchTime } from '../time.ts';
import { patchTimers } from '../timers.ts';

export interface Installed<Kind> {
  readonly observer: Kind;
  /** Those of `FEATURES` that the recording's browser had. */
  readonly features: readonly string[];
}

/** Puts the door between the page and everything outside it. The game's scripts must not have run yet. */
export function install<Kind extends Observer>(
  runtime: Runtime,
  log: Replay,
  shelves: Shelves,
  isTextAllowed: () => boolean,
  observe: (door: Runtime, options: ObserveOptions) => Kind,
): Installed<Kind> {
  const allowsText = (): boolean => isTextAllowed() || document.documentElement.dataset.text === 'allow';
  real.listen(window, 'visibilitychange', (event: Event) => event.isTrusted && runtime.guard(runtime.onHide));
  real.listen(window, 'pagehide', (event: Event) => event.isTrusted && runtime.stop());
  holdLoad(runtime);
  patchTimers(runtime, runtime.clock);
  patchTime(runtime, runtime.clock, (log.meta!.capture as Capture).epoch);
  Object.assign(Math, PORTABLE_MATH);
  const randomCount = patchRandom(log.seed);
  patchStorage(runtime, shelves);
  const features = patchSurroundings(runtime, allowsText);
  patchInput(runtime, allowsText);
  patchOutside(runtime);
  const observer = observe(runtime, { randomCount, onCrash: (crash) => runtime.recording?.note('crash', crash) });
  return { observer, features };
}
