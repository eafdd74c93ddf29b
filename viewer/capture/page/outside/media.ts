// Audio and video elements. Their loading is logged, and their playing follows the page's clock. The real one keeps up.

import type { Door } from '../door.ts';
import { absolute, files } from '../files.ts';
import { type Loose, onCall, onGet, onNew, onSet, perObject } from '../patch.ts';
import { fire, intercept } from '../real.ts';

const EVENTS =
  'abort canplay canplaythrough durationchange emptied ended error loadeddata loadedmetadata loadstart pause play ' +
  'playing progress ratechange seeked seeking stalled suspend timeupdate volumechange waiting';
const MAX_DRIFT_SECONDS = 0.3;
const MEDIA = 'HTMLMediaElement';
const natives: Loose = Object.getOwnPropertyDescriptors(HTMLMediaElement.prototype);
const realInterval = setInterval.bind(window);

/** Its length in seconds, which is null for a stream, and a video's size. Empty if it failed. */
type Facts = [duration?: number | null, videoWidth?: number, videoHeight?: number];

/** Gives a function to call for an element whose source may have changed. */
export function patchMedia(door: Door): (element: HTMLMediaElement) => void {
  const known = new Map<string, Facts>();
  const playing = new Set<HTMLMediaElement>();
  const unloaded = {
    currentTime: 0,
    duration: NaN,
    readyState: 0,
    networkState: 0,
    paused: true,
    ended: false,
    seeking: false,
    error: null,
    videoWidth: 0,
    videoHeight: 0,
  };
  const stateOf = perObject((element: Loose): Loose => {
    intercept(element, EVENTS, ({ type, target }) => {
      // One of several sources may fail while the next still works.
      if (type === 'error' && (target === element || !target.nextElementSibling)) state.arrive?.([]);
      if (type !== 'canplay') return;
      const duration = natives.duration.get.call(element);
      state.isReal = true;
      state.arrive?.([duration < Infinity ? duration : null, element.videoWidth ?? 0, element.videoHeight ?? 0]);
      state.isReal = false;
    });
    const state: Loose = { ...unloaded };
    return state;
  });
  const later = (element: HTMLMediaElement, types: string): unknown => setTimeout(() => fire(element, types));

  /** Brings the real element to where the game believes that it is. */
  function follow(element: HTMLMediaElement, isHeard = door.isShown): void {
    const { paused, currentTime } = stateOf(element);
    if (paused || !isHeard) return void natives.pause.value.call(element);
    const isOff = Math.abs(natives.currentTime.get.call(element) - currentTime) > MAX_DRIFT_SECONDS;
    if (!natives.paused.get.call(element) && (door.isLive || !isOff)) return;
    if (isOff) natives.currentTime.set.call(element, currentTime);
    // If the browser wants a click first, this is tried again.
    natives.play.value.call(element).catch(() => {});
  }

  function setPlaying(element: HTMLMediaElement, isPlaying: boolean): void {
    const state = stateOf(element);
    if (state.paused === isPlaying) later(element, isPlaying ? 'play playing' : 'pause');
    if (isPlaying && state.ended) Object.assign(state, { ended: false, currentTime: 0 });
    state.paused = !isPlaying;
    playing[isPlaying ? 'add' : 'delete'](element);
    follow(element);
  }

  function load(element: HTMLMediaElement, isAgain?: boolean): void {
    const state = stateOf(element);
    const source = [element, ...element.children]
      .map((each) => each.getAttribute('src') && absolute(files.locate(each.getAttribute('src')!)))
      .join('');
    if (source === (state.source ?? '') && !isAgain) return;
    const loading = {};
    const deliver = (facts: Facts): void => {
      if (state.loading !== loading) return;
      if (!facts.length) {
        Object.assign(state, { error: { code: 4, message: '' }, networkState: 3 });
        fire(element, 'error');
        return;
      }
      const [duration, videoWidth, videoHeight] = facts;
      known.set(source, facts);
      Object.assign(state, { duration: duration ?? Infinity, videoWidth, videoHeight, readyState: 4, networkState: 1 });
      fire(element, 'loadstart durationchange loadedmetadata loadeddata canplay canplaythrough');
      if (element.autoplay) setPlaying(element, true);
    };
    Object.assign(state, unloaded, { source, loading, arrive: undefined });
    playing.delete(element);
    if (!source) return;
    const facts = known.get(source);
    // Many games make an element for each shot. Only the first costs the log anything.
    if (facts) return void setTimeout(deliver, 0, facts);
    const arrival = door.expect('media', deliver);
    state.arrive = (loaded: Facts): void => {
      state.arrive = undefined;
      if (door.isLive) arrival.received(loaded);
    };
  }

  const reload = (element: HTMLMediaElement, real: () => void): void => {
    real();
    load(element, true);
  };
  onSet(MEDIA, 'src', reload);
  onCall(MEDIA, 'load', reload);
  onCall('Element', 'setAttribute', (element, real, [name]) =>
    name === 'src' && element instanceof HTMLMediaElement ? reload(element, real) : real(),
  );
  onNew('Audio', ([src], real) => Object.assign(real([]), src !== undefined && { src }));
  // A source may be added to an element that is never put in the page.
  for (const name of ['append', 'appendChild'] as const) {
    HTMLMediaElement.prototype[name] = function (...nodes: Loose[]): Loose {
      const added = Reflect.apply(Element.prototype[name], this, nodes);
      load(this);
      return added;
    };
  }
  onCall('Node', 'cloneNode', (_, real) => {
    const copy = real();
    if (copy instanceof HTMLMediaElement) load(copy);
    return copy;
  });
  onGet(`${MEDIA} HTMLVideoElement`, Object.keys(unloaded).join(' '), (element, real, _, name) => {
    const state = stateOf(element);
    return state.isReal || element.srcObject ? real() : state[name];
  });
  onSet(MEDIA, 'volume muted playbackRate', (element, real, _, name) => {
    const before = element[name];
    real();
    // From now on the browser's own event is held back.
    stateOf(element);
    if (element[name] !== before) later(element, name === 'playbackRate' ? 'ratechange' : 'volumechange');
  });
  onSet(MEDIA, 'currentTime', (element, real, [time]) => {
    real();
    Object.assign(stateOf(element), { currentTime: +time, ended: false });
    later(element, 'seeking timeupdate seeked');
  });
  onCall(MEDIA, 'play pause', (element, _, __, name) => {
    load(element);
    setPlaying(element, name === 'play');
    return name === 'play' ? Promise.resolve() : undefined;
  });
  onCall(MEDIA, 'canPlayType', (_, real, [type]) => door.read(type, real));

  let before = door.now;
  door.onFrame('start', () => {
    const seconds = (door.now - before) / 1000;
    before = door.now;
    const isDue = door.tick % 15 === 0;
    for (const element of [...playing]) {
      const state = stateOf(element);
      if (state.readyState) state.currentTime += seconds * element.playbackRate;
      if (state.currentTime >= state.duration && element.loop) state.currentTime %= state.duration;
      if (state.currentTime >= state.duration) {
        // The real one started a little later, and is left to finish.
        Object.assign(state, { currentTime: state.duration, paused: true, ended: true });
        playing.delete(element);
        fire(element, 'timeupdate pause ended');
      } else if (isDue && !state.error) {
        follow(element);
        fire(element, 'timeupdate');
      }
    }
  });
  // A paused replay has no frames in which to stop its music.
  let lastTick = 0;
  realInterval(() => {
    if (!door.isLive && door.tick === lastTick) for (const element of playing) follow(element, false);
    lastTick = door.tick;
  }, 250);
  return load;
}
