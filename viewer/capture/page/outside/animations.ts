// CSS transitions, CSS animations and Web Animations. Each is held still, and moved on by the page's clock.

import type { Door } from '../door.ts';
import { dispatchTrusted } from '../listeners.ts';
import { define, type Loose, onCall, onGet, onNew, onSet } from '../patch.ts';
import { fire, intercept } from '../real.ts';

const natives: Loose = Object.getOwnPropertyDescriptors(Animation.prototype);
const { getAnimations } = Document.prototype;
const LONG_AGO_MS = -1e9;
/** The browser keeps times in seconds, so an end comes back a hair off. */
const HAIR_MS = 1e-6;

interface Held {
  /** The real rate is zero. That stops it, and leaves pausing to the game and its styles. */
  rate: number;
  /** Which turn it is on, once it has begun. */
  turn?: number;
  /** Kept, since a cancelled animation forgets it. */
  target: Element | undefined;
}

export function patchAnimations(door: Door): void {
  const held = new Map<Animation, Held>();
  const seen = new WeakSet<Animation>();
  const setRate = (animation: Animation, rate: number): void => natives.playbackRate.set.call(animation, rate);

  /** Reading an animation after moving another makes the browser work out styles again. So quiet moves wait. */
  const moves: [Animation, number][] = [];
  const move = (): void => {
    for (const [animation, time] of moves.splice(0)) natives.currentTime.set.call(animation, time);
  };

  /** At its next real frame the browser would run it again, unless it has ended by the real clock too. */
  function finish(animation: Animation, rate: number): void {
    setRate(animation, rate);
    animation.startTime = LONG_AGO_MS;
    natives.finish.value.call(animation);
  }

  function hold(animation: Loose, turn?: number): void {
    const rate = natives.playbackRate.get.call(animation);
    held.set(animation, { rate, turn, target: animation.effect?.target });
    if (animation.playState === 'finished') finish(animation, rate);
    else setRate(animation, 0);
    if (seen.has(animation)) return;
    seen.add(animation);
    intercept(animation, 'finish cancel');
  }

  /** Gives all of the page's animations. */
  function holdNew(): Animation[] {
    const all = getAnimations.call(document);
    for (const animation of all) {
      if (seen.has(animation) || animation.timeline !== document.timeline) continue;
      // The browser may have run it for a moment already.
      natives.currentTime.set.call(animation, 0);
      hold(animation);
    }
    return all;
  }

  function tell(animation: Loose, { target }: Held, what: string, ms = 0): void {
    move();
    const { animationName, transitionProperty: propertyName, effect } = animation;
    const kind = propertyName ? 'transition' : animationName && 'animation';
    const fields = { animationName, propertyName, elapsedTime: ms / 1000, pseudoElement: effect?.pseudoElement ?? '' };
    if (kind && target) dispatchTrusted(target, define(new Event(kind + what, { bubbles: true }), fields));
  }

  function advance(animation: Loose, state: Held, ms: number): void {
    const { playState } = animation;
    if (playState === 'idle') {
      held.delete(animation);
      setRate(animation, state.rate);
      tell(animation, state, 'cancel');
      fire(animation, 'cancel');
      return;
    }
    if (playState === 'paused' || !animation.effect) return;
    const { endTime, delay, duration, activeDuration } = animation.effect.getComputedTiming();
    const isFinished = playState === 'finished';
    const time = animation.currentTime + (isFinished ? 0 : ms * state.rate);
    const isOver = isFinished || (state.rate < 0 ? time <= 0 : time + HAIR_MS >= endTime);
    const turn = time < delay ? -1 : Math.floor((time - delay) / duration) || 0;
    const last = state.turn;
    state.turn = turn;
    if (isOver) {
      held.delete(animation);
      finish(animation, state.rate);
    } else {
      moves.push([animation, time]);
    }
    if (last === undefined && animation.transitionProperty) tell(animation, state, 'run');
    if ((last ?? -1) < 0 && turn >= 0) tell(animation, state, 'start');
    else if (!isOver && turn > last!) tell(animation, state, 'iteration', turn * duration);
    if (!isOver) return;
    tell(animation, state, 'end', activeDuration);
    fire(animation, 'finish', { currentTime: animation.currentTime });
  }

  /** The game's own calls need the true rate. */
  const released = (animation: Animation, real: () => unknown): void => {
    const state = held.get(animation);
    if (state) setRate(animation, state.rate);
    try {
      real();
    } finally {
      hold(animation, state?.turn);
    }
  };
  onCall('Animation', 'play finish', released);
  onSet('Animation', 'playbackRate currentTime', released);
  // The browser would change the rate only at its next real frame.
  onCall('Animation', 'updatePlaybackRate', (animation, _, [rate]) => (animation.playbackRate = rate));
  onCall('Animation', 'reverse', (animation) => {
    animation.playbackRate *= -1;
    animation.play();
  });
  onGet('Animation', 'playbackRate', (animation, real) => held.get(animation)?.rate ?? real());
  onGet('Animation', 'ready', (animation) => Promise.resolve(animation));
  onGet('AnimationTimeline', 'currentTime', () => door.now);
  onCall('Element', 'animate', (_, real) => {
    const animation = real();
    hold(animation);
    return animation;
  });
  // The game's own listeners must come after those that `hold` adds.
  onCall('Element Document', 'getAnimations', (_, real) => {
    holdNew();
    return real();
  });
  onNew('Animation', (_, real) => {
    const animation = real();
    intercept(animation, 'finish cancel');
    return animation;
  });
  const events = 'animationstart animationiteration animationend animationcancel';
  intercept(window, `${events} transitionrun transitionstart transitionend transitioncancel`, ({ type }) => {
    if (/animationstart|run/.test(type)) holdNew();
  });

  let before = door.now;
  door.onFrame('start', () => {
    const ms = door.now - before;
    before = door.now;
    const all = holdNew();
    if (!held.size) return;
    // The browser's own order does not depend on when each was first seen.
    for (const animation of new Set([...all, ...held.keys()])) {
      const state = held.get(animation);
      if (state) advance(animation, state, ms);
    }
    move();
  });
  // A transition starts when styles are worked out, which a replay that is not shown would otherwise do less often.
  door.onFrame('end', holdNew);
}
