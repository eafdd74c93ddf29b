// Scripts and styles that load while the page runs. The browser would run a script the moment that it came.

import type { Door } from '../door.ts';
import { absolute, files, isOwn } from '../files.ts';
import { globals, onCall, onGet, onSet, perObject } from '../patch.ts';
import { fire, intercept, real } from '../real.ts';
import { bodyOf, realFetch } from './requests.ts';

const { setAttribute } = Element.prototype;
const FOREIGN = "A script from outside the game's folder";

/** False where the site's content policy forbids it. */
function canRunText(): boolean {
  const probe = document.createElement('script');
  probe.text = 'document.currentScript.id="ran"';
  document.documentElement.appendChild(probe).remove();
  return probe.id === 'ran';
}

/** Gives a function to call for each script or link that is put in the page. */
export function patchScripts(door: Door): (element: HTMLScriptElement | HTMLLinkElement) => void {
  /** A script with no address does nothing, so the address is kept back until the script is due. */
  const held = new WeakMap<Element, string>();
  let lastInOrder: Promise<unknown> | undefined;
  // The page's load event waits for its scripts, and the browser does not know of these.
  let loading = 0;
  let isLoadDue = false;
  addEventListener(
    'load',
    (event) => {
      isLoadDue = loading > 0;
      if (isLoadDue) event.stopImmediatePropagation();
    },
    true,
  );

  const watch = perObject((element: HTMLScriptElement | HTMLLinkElement) => {
    const address = (element as HTMLScriptElement).src ?? (element as HTMLLinkElement).href;
    const arrival = door.expect<string>(address, (type) => fire(element, type));
    intercept(element, 'load error', ({ type }) =>
      arrival[door.isLive && !(type === 'load' && isOwn(address)) ? 'received' : 'came'](type),
    );
  });

  function start(script: HTMLScriptElement, address: string): void {
    const url = absolute(files.locate(address));
    const release = (): void => {
      held.delete(script);
      setAttribute.call(script, 'src', files.locate(address));
    };
    if (!isOwn(address)) {
      door.leak(`${FOREIGN} (${address}): copy it there`);
      if (door.isLive) release();
      watch(script);
      return;
    }
    const onEnd = (listener: () => void): void => {
      for (const type of ['load', 'error']) real.listen(script, type, listener);
    };
    loading++;
    const settle = (): unknown => --loading === 0 && isLoadDue && setTimeout(fire, 0, window, 'load');
    // Its text cannot be run at a chosen moment, so the page stands still for it, as for an import().
    if (script.type === 'module' || !door.read('inline', canRunText)) {
      const ended = new Promise<void>(onEnd);
      watch(script);
      onEnd(settle);
      globals.__retickImport(() => {
        release();
        return ended;
      })();
      return;
    }
    const arrival = door.expect<string | null>(url, (text) => {
      if (text !== null) {
        const isAway = !script.isConnected;
        if (isAway) document.head.append(script);
        script.text = `${text}\n//# sourceURL=${url}`;
        script.text = '';
        if (isAway) script.remove();
        release();
      }
      fire(script, text === null ? 'error' : 'load');
      settle();
    });
    const text = realFetch(url)
      .then(async (response) =>
        response.ok ? new TextDecoder(document.characterSet).decode(await bodyOf(response)) : null,
      )
      .catch(() => null);
    const due = Promise.all([text, !script.async && lastInOrder]).then(([source]) =>
      arrival[door.isLive && source === null ? 'received' : 'came'](source),
    );
    if (!script.async) lastInOrder = due;
  }

  const startOnce = perObject((script: HTMLScriptElement) => start(script, held.get(script)!));
  const hold = (script: HTMLScriptElement, address: unknown): void => {
    held.set(script, String(address));
    if (script.isConnected) startOnce(script);
  };
  onSet('HTMLScriptElement', 'src', (script, _, [address]) => hold(script, address));
  onGet('HTMLScriptElement', 'src', (script, real) =>
    held.has(script) ? absolute(files.locate(held.get(script)!)) : real(),
  );
  onCall('Element', 'setAttribute', (element, real, [name, value]) =>
    name === 'src' && element instanceof HTMLScriptElement ? hold(element, value) : real(),
  );

  return (element) => {
    if (element instanceof HTMLLinkElement) {
      if (/stylesheet|preload/.test(element.rel) && element.href) watch(element);
    } else if (held.has(element)) {
      startOnce(element);
    } else if (element.src) {
      // This one is in the HTML, and the parser has not started it yet. Deferred scripts run in a fixed order.
      if (element.async) Object.assign(element, { async: false, defer: true });
      if (!isOwn(element.src)) door.leak(`${FOREIGN} (${element.src}): copy it there`);
    }
  };
}
