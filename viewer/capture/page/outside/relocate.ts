// For Retick's own frame, which serves the game from another address than its author did, and has no origin.

import type { Door } from '../door.ts';
import { absolute, files, isMadeHere, isOwn } from '../files.ts';
import { onCall, onNew, onSet } from '../patch.ts';

/** Workers get this as text, so it uses nothing from outside itself. The build renames classes that stand alone. */
function moved(address: string, base: string, home: string, folder: string): string {
  const Address = globalThis.URL;
  if (!Address.canParse(address, base)) return address;
  const { href, origin, pathname, search, hash, protocol } = new Address(address, base);
  if (href.startsWith(folder) || !protocol.startsWith('http')) return href;
  const from = new Address(home);
  const isAtHome = pathname.startsWith(from.pathname);
  const isGames = origin === new Address(folder).origin || (origin === from.origin && isAtHome);
  return isGames ? folder + pathname.slice(isAtHome ? from.pathname.length : 1) + search + hash : href;
}

/** Runs first in each worker, as text. A worker that starts from a blob has no folder to resolve addresses in. */
function relocateWorker(locate: (address: string) => string): void {
  const scope = globalThis as unknown as Record<string, (...args: unknown[]) => unknown>;
  const { fetch, importScripts } = scope;
  const { open } = globalThis.XMLHttpRequest.prototype;
  scope.fetch = (input, init) => fetch!(input instanceof globalThis.Request ? input : locate(`${input}`), init);
  scope.importScripts = (...addresses) => importScripts!(...addresses.map((address) => locate(`${address}`)));
  globalThis.XMLHttpRequest.prototype.open = function (method: string, address: string | URL, ...rest: unknown[]) {
    globalThis.Reflect.apply(open, this, [method, locate(`${address}`), ...rest]);
  };
}

/** Runs in a worker, as text. A page with no origin cannot start a module worker, so a classic one imports the module. */
function startModule(load: () => Promise<unknown>): void {
  const early: MessageEvent[] = [];
  const keep = (event: MessageEvent): void => {
    event.stopImmediatePropagation();
    early.push(event);
  };
  globalThis.addEventListener('message', keep);
  load().then(() => {
    globalThis.removeEventListener('message', keep);
    for (const { data, ports } of early)
      globalThis.dispatchEvent(new globalThis.MessageEvent('message', { data, ports: [...ports] }));
  }, globalThis.reportError);
}

/**
 * Call it before `patchOutside`. `folder` is the address of the game's folder here, with its last slash. `siteBase` is
 * where the game expects to lie on a site, as in "/" or "/my-game/".
 */
export function relocate(door: Door, folder: string, siteBase: string): void {
  const home = door.read('home', () => new URL(siteBase, folder).href);
  const blobs = new Map<string, Blob>();
  const { createObjectURL } = URL;
  const locate = (address: string): string => {
    if (isMadeHere(address)) return address;
    const url = moved(address, document.baseURI, home, folder);
    return url === absolute(address) ? address : url;
  };
  const workerAt = (address: string, options?: WorkerOptions): [string, WorkerOptions] => {
    const url = absolute(locate(address));
    const places = [isMadeHere(url) ? folder : url, home, folder].map((place) => JSON.stringify(place));
    const first = `(${relocateWorker})((address) => (${moved})(address, ${places}));`;
    const blob = blobs.get(url);
    const load =
      options?.type === 'module'
        ? `(${startModule})(() => import(${JSON.stringify(blob ? createObjectURL(blob) : url)}))`
        : (blob ?? `importScripts(${JSON.stringify(url)})`);
    return [createObjectURL(new Blob([first, load], { type: 'text/javascript' })), { ...options, type: 'classic' }];
  };
  Object.assign(files, { folder, locate, workerAt, isSandboxed: true });

  // A game may revoke a worker's address as soon as it has made the worker.
  onCall(URL, 'createObjectURL', (_, real, [blob]) => {
    const address = real();
    blobs.set(address, blob);
    return address;
  });
  onCall(URL, 'revokeObjectURL', (_, real, [address]) => {
    blobs.delete(address);
    real();
  });
  const relocated = (element: Element, address: string): string => {
    // Without this, WebGL refuses a video and Web Audio mutes a sound, as coming from another origin.
    if (element instanceof HTMLMediaElement && !isMadeHere(address)) element.crossOrigin = 'anonymous';
    // Nor could the game read the rules of its own style sheet.
    if (element instanceof HTMLLinkElement && isOwn(address)) element.crossOrigin = 'anonymous';
    return address && locate(address);
  };
  const loaders = 'HTMLImageElement HTMLMediaElement HTMLSourceElement HTMLLinkElement';
  onSet(loaders, 'src href', (element, real, [address]) => real([relocated(element, String(address))]));
  onCall('Element', 'setAttribute', (element, real, [name, value]) =>
    name === 'src' || (name === 'href' && element instanceof HTMLLinkElement)
      ? real([name, relocated(element, String(value))])
      : real(),
  );
  onSet('Element', 'innerHTML', (_, real, [html]) => {
    if (typeof html !== 'string') return real();
    real([
      html.replace(
        /(<(?:img|audio|video|source)\b[^<>]*\ssrc=["']?)(\/[^"'\s>]+)/g,
        (_, tag, path) => tag + locate(path),
      ),
    ]);
  });
  onNew('FontFace', ([family, source, ...rest], real) => {
    const relocateUrl = (_: string, address: string): string => `url("${locate(address)}")`;
    const located = typeof source === 'string' ? source.replace(/url\(['"]?(.*?)['"]?\)/g, relocateUrl) : source;
    return real([family, located, ...rest]);
  });
}
