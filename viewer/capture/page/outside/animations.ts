// CSS transitions, CSS animations and Web Animations. Each is held still, and moved on by the page's clock.

import type { Door } from '../door.ts';
import { dispatchTrusted } from '../listeners.ts';
import { define, type Loose, onCall, onGet, onNew, onSet, perObject } from '../patch.ts';
import { fire, intercept, real } from '../real.ts';

const natives: Loose = Object.getOwnPropertyDescriptors(Animation.prototype);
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

const isOfStyles = (animation: Loose): unknown => animation.animationName || animation.transitionProperty;

export function patchAnimations(door: Door): void {
  const held = new Map<Animation, Held>();
  const seen = new WeakSet<Animation>();
  const replaceStates = new WeakMap<Animation, AnimationReplaceState>();
  const setRate = (animation: Animation, rate: number): void => natives.playbackRate.set.call(animation, rate);

  /** Reading an animation after moving another makes the browser work out styles again. So quiet moves wait. */
  const moves: [Animation, number][] = [];
  const move = (): void => {
    for (const [animation, time] of moves.splice(0)) natives.currentTime.set.call(animation, time);
  };

  /** At its next real frame the browser would run it again, unless it had ended by the real clock too. */
  function finish(animation: Loose, rate: number): void {
    const time = animation.currentTime;
    setRate(animation, rate);
    natives.startTime.set.call(animation, LONG_AGO_MS);
    natives.finish.value.call(animation);
    // The game may have set it past its end.
    if ((time - animation.currentTime) * rate > HAIR_MS) natives.currentTime.set.call(animation, time);
  }

  function hold(animation: Loose, turn?: number): void {
    const rate = natives.playbackRate.get.call(animation);
    held.set(animation, { rate, turn, target: animation.effect?.target });
    if (animation.playState === 'finished') finish(animation, rate);
    else setRate(animation, 0);
    if (seen.has(animation)) return;
    seen.add(animation);
    intercept(animation, 'finish cancel');
    // The browser would remove a replaced one at a real frame, so `removeReplaced` does.
    natives.persist.value.call(animation);
  }

  /** A script's animation that has ended goes, once later ones that have ended set all that it sets. */
  function removeReplaced(): void {
    const coveredOn = perObject(() => new Set<string>());
    for (const animation of real.getAnimations().reverse() as Loose[]) {
      const { playState, effect } = animation;
      if (playState !== 'finished' || isOfStyles(animation) || held.has(animation)) continue;
      const covered = coveredOn(effect.target);
      const count = covered.size;
      for (const name of effect.getKeyframes().flatMap(Object.keys)) covered.add(name + effect.pseudoElement);
      if (covered.size > count || replaceStates.has(animation)) continue;
      replaceStates.set(animation, 'removed');
      animation.cancel();
      fire(animation, 'remove');
    }
  }

  /** Gives all of the page's animations. */
  function holdNew(): Animation[] {
    const all = real.getAnimations();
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
  const released = (animation: Animation, call: () => unknown): void => {
    const state = held.get(animation);
    const hadEnded = !state && animation.playState === 'finished';
    if (state) setRate(animation, state.rate);
    try {
      call();
    } finally {
      if (!hadEnded || animation.playState !== 'finished') hold(animation, state?.turn);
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
  onGet('Animation', 'playbackRate', (animation, get) => held.get(animation)?.rate ?? get());
  onGet('Animation', 'startTime', ({ playState, currentTime, playbackRate }) =>
    /running|finished/.test(playState) ? door.now - (currentTime / playbackRate || 0) : null,
  );
  onSet('Animation', 'startTime', (animation, _, [time]) => {
    if (time === null) return animation.pause();
    animation.play();
    animation.currentTime = (door.now - time) * animation.playbackRate;
  });
  onCall('Animation', 'persist', (animation) => void replaceStates.set(animation, 'persisted'));
  onGet('Animation', 'replaceState', (animation) => replaceStates.get(animation) ?? 'active');
  onGet('Animation', 'ready', (animation) => Promise.resolve(animation));
  onGet('AnimationTimeline', 'currentTime', () => door.now);
  onCall('Element', 'animate', (_, call) => {
    const animation = call();
    hold(animation);
    return animation;
  });
  // The game's own listeners must come after those that `hold` adds.
  onCall('Element Document', 'getAnimations', (_, call) => {
    holdNew();
    return call();
  });
  onNew('Animation', (_, call) => {
    const animation = call();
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
    let hasAnyEnded = false;
    for (const animation of new Set([...all, ...held.keys()])) {
      const state = held.get(animation);
      if (!state) continue;
      advance(animation, state, ms);
      hasAnyEnded ||= !held.has(animation) && !isOfStyles(animation);
    }
    move();
    if (hasAnyEnded) removeReplaced();
  });
  // A transition starts when styles are worked out, which a replay that is not shown would otherwise do less often.
  door.onFrame('end', holdNew);
}
