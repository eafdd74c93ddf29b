// Live play: frames come from the screen.

import { ENGINE_VERSION } from '../../../../engine/base/index.ts';
import type { Replay } from '../../../../engine/replay/index.ts';
import { RECORDER_VERSION } from '../../../../server/protocol/captured.ts';
import { AXES, type Capture, type Naming, usualMs } from '../../header.ts';
import type { Observer } from '../observe/index.ts';
import { Pace } from '../pace.ts';
import { real } from '../real.ts';
import type { Runtime } from '../runtime.ts';
import type { Job } from '../steps.ts';

const MAX_STEPS_A_FRAME = 64;
const USUAL_RATE = 60;

/** An empty log for this page. Call it before anything is patched. */
export function newLog(naming: Naming, known: Partial<Capture> = {}): Replay {
  const { game, version = 1, cartridge, playedBy = 'person', meta } = naming;
  const { locale, timeZone } = Intl.DateTimeFormat().resolvedOptions();
  const capture: Capture = {
    version: RECORDER_VERSION,
    epoch: naming.epoch ?? Date.now(),
    width: innerWidth,
    height: innerHeight,
    pixelRatio: devicePixelRatio,
    locale,
    timeZone,
    browser: browserName(),
    query: location.search + location.hash,
    ...known,
  };
  return {
    game,
    version,
    engine: ENGINE_VERSION,
    cartridge,
    seed: naming.seed ?? crypto.getRandomValues(new Uint32Array(1))[0]!,
    setup: {},
    tickRate: USUAL_RATE,
    players: 1,
    buttons: [],
    axes: AXES,
    playedBy,
    meta: { ...meta, capture },
    ticks: 0,
    inputs: [],
    commands: [],
    checkpoints: [0],
  };
}

export function browserName(): string {
  const [, name, version] = /(Firefox|Chrome|Version)\/(\d+)/.exec(navigator.userAgent) ?? [];
  return name ? `${name === 'Version' ? 'Safari' : name} ${version}` : 'an unknown browser';
}

export function* liveTick(runtime: Runtime, observer: Observer, ms: number): Job {
  yield* runtime.deliverArrivals();
  yield* runtime.frame(ms);
  if (!runtime.recording) return;
  if (!runtime.recording.endTick(ms, observer.checkpoint())) runtime.stop('It reached the largest size of a replay.');
  else if (observer.outcome().over) runtime.stop(undefined, 'over');
}

/** Plays a tick on each of the screen's frames, for as long as the page is open. */
export function followScreen(runtime: Runtime, observer: Observer, isPaused = (): boolean => false): void {
  const { steps } = runtime;
  const pace = new Pace();
  let isUnderWay = false;
  let countBefore = 0;
  const lastStep = (): void => {
    steps.step();
    steps.wake();
  };
  const onFrame = (timeMs: number): void => {
    real.requestAnimationFrame(onFrame);
    // One callback for each step keeps the game's drawing within the browser's own frame. Any more follow at once.
    const expected = Math.min(MAX_STEPS_A_FRAME, steps.count - countBefore + 1);
    for (let index = 0; index < expected; index++) real.requestAnimationFrame(steps.step);
    real.requestAnimationFrame(lastStep);
    countBefore = steps.count;
    if (isPaused()) pace.skip();
    if (isPaused() || !runtime.isStarted || isUnderWay) return;
    steps.push(tick(pace.next(timeMs, runtime.recording?.usualMs ?? usualMs(runtime.tick + 1, USUAL_RATE))));
    isUnderWay = true;
    steps.step();
  };
  function* tick(ms: number): Job {
    try {
      yield* liveTick(runtime, observer, ms);
    } finally {
      isUnderWay = false;
    }
  }
  real.requestAnimationFrame(onFrame);
  // A hidden page gets no frames, and its clock goes on from where it stood. It may never be shown again.
  runtime.onHide = () => {
    pace.skip();
    runtime.recording?.save();
  };
}
