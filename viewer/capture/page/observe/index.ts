// What the recorder needs. What only Retick's own frame needs is in inspect.ts, to keep the recorder small.

import type { Outcome } from '../../../../engine/game/index.ts';
import type { Crash, Fingerprint } from '../../contract.ts';
import type { Door } from '../door.ts';
import { type Author, offerAuthorCalls } from './author.ts';
import { checkpointOf } from './checkpoint.ts';
import { watchCrashes } from './crashes.ts';
import { watchDom } from './dom.ts';
import { drawingHash, watchDrawing } from './drawing.ts';
import { mix, mixText } from './mix.ts';

export { placeOfCaller } from './places.ts';

const MAX_LOGGED_CRASHES = 10;

export interface ObserveOptions {
  /** How many random numbers the page has taken so far. */
  randomCount(): number;
  /** An uncaught error during live play, for the log. Each comes once, and there are ten at most. */
  onCrash(crash: Crash): void;
}

export interface Observer {
  /** Covers every frame so far, so a difference on one frame stays in it. Ask between frames. */
  fingerprint(): Fingerprint;
  /** The fingerprint as an unsigned 32-bit number. */
  checkpoint(): number;
  /** From `retick.score` and `retick.end`. */
  outcome(): Outcome;
  readonly author: Author;
}

/** Starts to watch what the page asks for. Call it before the page's own scripts run. */
export function observe(door: Door, options: ObserveOptions): Observer {
  watchDrawing();
  const domHash = watchDom();
  const author = offerAuthorCalls();
  let text = 0;
  let random = 0;
  let state = 0;
  door.onFrame('end', () => {
    text = mix(text, domHash());
    random = mix(random, options.randomCount());
    state = mixText(state, author.endFrame());
  });

  const logged = new Set<string>();
  watchCrashes((crash) => {
    const key = crash.message + crash.stack;
    if (!door.isLive || logged.has(key) || logged.size >= MAX_LOGGED_CRASHES) return;
    logged.add(key);
    options.onCrash(crash);
  });

  const fingerprint = (): Fingerprint => ({ drawing: drawingHash(), text, random, state });
  return { fingerprint, checkpoint: () => checkpointOf(fingerprint()), outcome: author.outcome, author };
}
