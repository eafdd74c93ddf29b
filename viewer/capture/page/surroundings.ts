// What a page can ask about its window, its device and its player.

import type { Door } from './door.ts';
import { type Loose, nativeOf, onCall, onRead, words } from './patch.ts';
import { intercept, real, updateStyles } from './real.ts';

/** Games choose their controls by whether these exist. */
export const FEATURES: readonly string[] = words(
  'ontouchstart ontouchmove ontouchend ontouchcancel Touch TouchEvent onorientationchange orientation ' +
    'DeviceOrientationEvent DeviceMotionEvent onmousewheel chrome safari InstallTrigger',
);

export const TYPED_TEXT =
  'Text was typed. To record it, add data-text="allow" to Retick\'s script tag or to the page\'s html tag.';

/** Returns those of `FEATURES` that the recording's browser had. */
export function patchSurroundings(door: Door, allowsText: () => boolean): string[] {
  const features = door.read('features', () => FEATURES.filter((name) => name in window));
  const log = (owner: Loose, label: string, names: string, needsLayout?: boolean): void =>
    onRead(owner, names, (get, name) => {
      if (needsLayout) updateStyles();
      return door.read(label + name, get);
    });
  log(window, '', 'innerWidth innerHeight outerWidth outerHeight devicePixelRatio screenX screenY isSecureContext');
  log(window, '', 'scrollX scrollY pageXOffset pageYOffset', true);
  if (features.includes('orientation')) log(window, '', 'orientation');
  log(screen, 'screen.', 'width height availWidth availHeight colorDepth pixelDepth');
  log(screen.orientation, 'orientation.', 'type angle');
  log(visualViewport, 'viewport.', 'width height scale offsetLeft offsetTop', true);
  log(document, 'document.', 'hidden webkitHidden visibilityState referrer fullscreenEnabled');
  log(navigator, 'navigator.', 'userAgent appVersion platform vendor language languages maxTouchPoints');
  log(navigator, 'navigator.', 'hardwareConcurrency deviceMemory onLine cookieEnabled standalone webdriver');
  onRead(navigator, 'userAgentData', (get) => {
    const data = door.read('navigator.userAgentData', get);
    return data && { ...data, getHighEntropyValues: async () => data };
  });
  onCall('Document', 'hasFocus', (_, call) => door.read('hasFocus', call));
  const vibrate = navigator.vibrate?.bind(navigator);
  navigator.vibrate = (pattern: Loose) => {
    if (door.isLive) vibrate?.(pattern);
    return true;
  };

  const lists = new Map<string, MediaQueryList>();
  onCall(window, 'matchMedia', (_, call, [query]) => {
    if (lists.has(query)) return lists.get(query);
    const list: MediaQueryList = call();
    log(list, `${query} `, 'matches');
    const change = door.expect<boolean>(`a change of ${query}`, (matches) => {
      real.dispatch(list, new MediaQueryListEvent('change', { matches, media: list.media }));
    });
    intercept(list, 'change', ({ matches }) => change.received(matches));
    return lists.set(query, list).get(query);
  });

  onCall(window, 'alert print', (_, call) => void (door.isLive && call()));
  onCall(window, 'confirm', (_, call) => door.read('confirm', () => door.isLive && call()));
  onCall(window, 'prompt', (_, call) =>
    door.read('prompt', () => {
      const answer = door.isLive ? call() : null;
      if (answer && !allowsText()) door.stop(TYPED_TEXT);
      return answer;
    }),
  );
  return features;
}

/** A page's `load` comes when its images have, so it is an arrival. Frames do not wait for it. */
export function holdLoad(door: Door): void {
  let isLoaded = false;
  const load = door.expect("the page's load event", () => {
    isLoaded = true;
    real.dispatch(document, new Event('readystatechange'));
    real.dispatch(window, new Event('load'));
    real.dispatch(window, new PageTransitionEvent('pageshow'));
  });
  const stateOf = nativeOf(Document.prototype, 'readyState').get;
  const isEarly = (): boolean => !isLoaded && stateOf.call(document) === 'complete';
  onRead(document, 'readyState', (get) => (isEarly() ? 'interactive' : get()));
  intercept(window, 'readystatechange load pageshow', ({ type }) => type === 'load' && load.came(), isEarly);
}
