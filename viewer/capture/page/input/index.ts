// The game never gets a real input event while it is recorded. It gets a copy made from the log, as its replay will.

import { dispatchTrusted, isCaused, isHeard, watchListeners } from '../listeners.ts';
import { type Loose, nativeOf, words } from '../patch.ts';
import { real, updateStyles } from '../real.ts';
import type { Runtime } from '../runtime.ts';
import { TYPED_TEXT } from '../surroundings.ts';
import { effectOf, fieldKind, isFocusCaused, patchControls, repeatEffect } from './controls.ts';
import { build, describe, type EventData } from './events.ts';
import { patchGamepads } from './gamepads.ts';
import { find, watchShadowRoots } from './targets.ts';
import { isForeignDrop, passOnEffects } from './transfers.ts';

/** These change the page, or may matter to a later version of the game, so they are logged though nothing listens. */
const ALWAYS = words('keydown keyup click input change cancel scroll resize');
const FOCUS = words('focus blur focusin focusout');
const TYPING = words('keydown keyup keypress beforeinput input change paste');
const TYPES = new Set([
  ...ALWAYS,
  ...FOCUS,
  ...TYPING,
  ...words('down up move over out enter leave').flatMap((action) => [`mouse${action}`, `pointer${action}`]),
  ...words(
    'dblclick auxclick contextmenu wheel DOMMouseScroll pointercancel gotpointercapture lostpointercapture ' +
      'touchstart touchmove touchend touchcancel selectstart select selectionchange submit toggle close scrollend ' +
      'dragstart drag dragenter dragover dragleave drop dragend ' +
      'visibilitychange webkitvisibilitychange orientationchange deviceorientation online offline hashchange popstate storage ' +
      'pointerlockchange pointerlockerror fullscreenchange fullscreenerror webkitfullscreenchange',
  ),
]);
/** A replay cannot repeat what these carry. */
const UNSUPPORTED = words('devicemotion pointerrawupdate');

/** A page causes these itself while it is parsed, as a router does. They wait for the start, where input is dropped. */
const PAGES_OWN = /hash|popstate|scroll|toggle/;
const WORDLESS_KEY = /^(Arrow|Enter|Tab|Escape|Shift|Control|Alt|Meta)/;

const REFUSALS = {
  password: 'A password field was used. Passwords are never recorded.',
  file: 'A file was chosen or dropped. Files are never recorded.',
  text: TYPED_TEXT,
};

export function patchInput(runtime: Runtime, allowsText: () => boolean): void {
  const { get: lockedElement } = nativeOf(Document.prototype, 'pointerLockElement') ?? {};
  let isAllowed = true;
  runtime.handle('event', (data: EventData, points) => {
    const target = find(data.on);
    if (!target) return;
    // The browser did so in live play, to find the target.
    updateStyles();
    if (!runtime.isLive) repeatEffect(data, target, points);
    isAllowed = dispatchTrusted(target, build(data, points));
    if (isAllowed && data.type === 'cancel') (target as Partial<HTMLDialogElement>).close?.();
  });

  const hold = (event: Loose): void => {
    const { type } = event;
    const isFocus = FOCUS.includes(type);
    if (!event.isTrusted || (runtime.isLive && !runtime.recording && !isFocusCaused())) return;
    if (isCaused() && !isFocus) return;
    if (!runtime.isLive || !(runtime.isStarted || PAGES_OWN.test(type))) {
      event.stopImmediatePropagation();
      if (event.cancelable && !/wheel|touch|key/.test(type)) event.preventDefault();
      return;
    }
    const path = event.composedPath();
    const target = path[0] ?? event.target;
    const isWanted = ALWAYS.includes(type) || isHeard(type, path);
    const field = fieldKind(target);
    const kind = isForeignDrop(event)
      ? isWanted && 'file'
      : TYPING.includes(type) && (field ?? (type === 'paste' && isWanted && 'text'));
    // The recording ends before this event, so the game gets the real one.
    if (kind && !(kind === 'text' && (allowsText() || WORDLESS_KEY.test(event.key)))) {
      runtime.stop(REFUSALS[kind]);
      return;
    }
    event.stopImmediatePropagation();
    if (isFocusCaused() || !isWanted) return;

    const [data, ...points] = runtime.reads.aside(() => {
      const described = describe(event, target, Boolean(lockedElement?.call(document)));
      Object.assign(described[0], effectOf(type, target));
      return described;
    });
    // The copy of a click does what a click does. A real one has already ticked its box, and undoes that when it ends.
    const isClick = type === 'click';
    const mustWait = isFocus || (isClick && /^(checkbox|radio)$/.test(target.type));
    isAllowed = true;
    const isDone = runtime.steps.once(() => runtime.enter(['event', data, ...points]), !mustWait);
    if (event.cancelable && (isClick || type === 'cancel' || (isDone ? !isAllowed : prevented.has(type + event.code))))
      event.preventDefault();
    if (!isDone) return;
    prevented[isAllowed ? 'delete' : 'add'](type + event.code);
    passOnEffects(event);
  };
  /** An event that comes in the middle of a frame must wait, so it is prevented if the last of its kind was. */
  const prevented = new Set<string>();
  const holdOn = (target: EventTarget | null, types: Iterable<string>): void => {
    if (target) for (const type of types) real.listen(target, type, (event) => runtime.guard(() => hold(event)));
  };
  for (const type of UNSUPPORTED) {
    if (!(`on${type}` in window)) continue;
    // Listening for raw updates would make the browser send each move twice, so the move itself stands in for them.
    real.listen(window, runtime.isLive ? type.replace('rawupdate', 'move') : type, (event: Event) => {
      if (!event.isTrusted) return;
      if (!runtime.isLive) event.stopImmediatePropagation();
      else if (isHeard(type, event.composedPath())) runtime.leak(`the ${type} event`);
    });
  }
  holdOn(window, TYPES);
  holdOn(screen.orientation, ['change']);
  holdOn(visualViewport, ['resize']);
  watchShadowRoots((root) => holdOn(root, TYPES));
  watchListeners(new Set([...TYPES, ...UNSUPPORTED, 'gamepadconnected']));
  patchControls(runtime);
  patchGamepads(runtime);
}
