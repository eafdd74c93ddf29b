// What a page can ask about its window, its device and its player.

import type { Door } from './door.ts';
import { define, type Loose, patchGetter, patchMethod, real, words } from './patch.ts';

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
  const log = (owner: Loose, label: string, names: string): void => {
    for (const name of words(names)) patchGetter(owner, name, (get) => door.read(label + name, get));
  };
  log(window, '', 'innerWidth innerHeight outerWidth outerHeight devicePixelRatio screenX screenY isSecureContext');
  log(window, '', 'scrollX scrollY pageXOffset pageYOffset');
  if (features.includes('orientation')) log(window, '', 'orientation');
  log(screen, 'screen.', 'width height availWidth availHeight colorDepth pixelDepth');
  log(screen.orientation, 'orientation.', 'type angle');
  log(visualViewport, 'viewport.', 'width height scale offsetLeft offsetTop');
  log(document, 'document.', 'hidden webkitHidden visibilityState referrer fullscreenEnabled');
  log(navigator, 'navigator.', 'userAgent appVersion platform vendor language languages maxTouchPoints');
  log(navigator, 'navigator.', 'hardwareConcurrency deviceMemory onLine cookieEnabled standalone webdriver');
  patchGetter(navigator, 'userAgentData', (get) => {
    const data = door.read('navigator.userAgentData', get);
    return data && { ...data, getHighEntropyValues: async () => data };
  });
  patchMethod(Document.prototype, 'hasFocus', (call) => door.read('hasFocus', call));
  define(Navigator.prototype, 'vibrate', vibrateWith(door, navigator.vibrate?.bind(navigator)));

  const lists = new Map<string, MediaQueryList>();
  patchMethod(window, 'matchMedia', (call, [query]) => {
    if (lists.has(query)) return lists.get(query);
    const list: MediaQueryList = call(query);
    log(list, `${query} `, 'matches');
    const change = door.expect<boolean>(`a change of ${query}`, (matches) => {
      real.dispatch(list, new MediaQueryListEvent('change', { matches, media: list.media }));
    });
    real.listen(list, 'change', (event: MediaQueryListEvent) => {
      if (!event.isTrusted) return;
      event.stopImmediatePropagation();
      change.received(event.matches);
    });
    return lists.set(query, list).get(query);
  });

  for (const name of words('alert print'))
    patchMethod(window, name, (call, args) => void (door.isLive && call(...args)));
  patchMethod(window, 'confirm', (call, args) => door.read('confirm', () => door.isLive && call(...args)));
  patchMethod(window, 'prompt', (call, args) =>
    door.read('prompt', () => {
      const answer = door.isLive ? call(...args) : null;
      if (answer && !allowsText()) door.stop(TYPED_TEXT);
      return answer;
    }),
  );
  return features;
}

function vibrateWith(door: Door, vibrate?: (pattern: VibratePattern) => boolean): (pattern: VibratePattern) => true {
  return (pattern) => {
    if (door.isLive) vibrate?.(pattern);
    return true;
  };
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
  const stateOf = Object.getOwnPropertyDescriptor(Document.prototype, 'readyState')!.get!;
  const isEarly = (): boolean => !isLoaded && stateOf.call(document) === 'complete';
  patchGetter(document, 'readyState', (get) => (isEarly() ? 'interactive' : get()));
  for (const type of words('readystatechange load pageshow')) {
    real.listen(window, type, (event: Event) => {
      if (!event.isTrusted || !isEarly()) return;
      event.stopImmediatePropagation();
      if (type === 'load') load.came();
    });
  }
}
