// Promises that the browser settles in its own time. Each one settles for the game at a logged place instead.

import type { Door } from '../door.ts';
import { define, globals, type Loose, onCall, onGet, onNew, words } from '../patch.ts';
import { fire, intercept } from '../real.ts';
import { errorOf, type Failure, failureOf, fieldsOf } from './data.ts';

/** For work that a replay does again. A failure is logged, since it may not happen twice. */
export function repeated<Value>(door: Door, label: string, work: Promise<Value>): Promise<Value> {
  return new Promise((resolve, reject) => {
    const arrival = door.expect<Failure | (() => void)>(label, (result) =>
      typeof result === 'function' ? result() : reject(errorOf(result)),
    );
    work.then(
      (value) => arrival.came(() => resolve(value)),
      (error) => (door.isLive ? arrival.received(failureOf(error)) : arrival.came(() => reject(error))),
    );
  });
}

/** For work that a replay must not do, or whose result differs between machines. The result is logged. */
export function logged(door: Door, label: string, work: () => unknown): Promise<Loose> {
  return new Promise((resolve, reject) => {
    const arrival = door.expect<{ value?: unknown; failure?: Failure }>(label, ({ value, failure }) =>
      failure ? reject(errorOf(failure)) : resolve(value),
    );
    if (!door.isLive) return;
    new Promise((settle) => settle(work())).then(
      (value) => arrival.received({ value: fieldsOf(value) }),
      (error) => arrival.received({ failure: failureOf(error) }),
    );
  });
}

/** Logs an object's events, and fires copies of them. */
export function relay(door: Door, target: EventTarget, types: string, fields: object = {}): void {
  const arrival = door.expect<string>(types, (type) => fire(target, type, fields));
  intercept(target, types, (event) => door.isLive && arrival.received(event.type));
}

const REPEATED: [owners: object | string, names: string][] = [
  ['Blob Response Request', 'arrayBuffer blob bytes formData json text'],
  ['ReadableStreamDefaultReader', 'read'],
  ['OffscreenCanvas', 'convertToBlob'],
  ['OfflineAudioContext', 'startRendering'],
  ['SubtleCrypto', 'decrypt deriveBits deriveKey digest encrypt exportKey importKey sign verify'],
  [globals.WebAssembly, 'compile compileStreaming instantiate instantiateStreaming'],
  [window, 'createImageBitmap'],
];

const LOGGED: [owners: string, names: string][] = [
  ['Clipboard', 'readText write writeText'],
  ['Navigator', 'share'],
  ['StorageManager', 'estimate persist persisted'],
  ['MediaCapabilities', 'decodingInfo'],
  ['XRSystem', 'isSessionSupported'],
];

export function patchPromises(door: Door): void {
  for (const [owners, names] of REPEATED) onCall(owners, names, (_, real, __, name) => repeated(door, name, real()));
  for (const [owners, names] of LOGGED) onCall(owners, names, (_, real, __, name) => logged(door, name, real));
  // These give an object to listen to. The game gets one that never changes.
  onCall('Permissions WakeLock Navigator', 'query request getBattery', async (_, real, __, name) =>
    define(new EventTarget(), { release: async () => {}, ...(await logged(door, name, real)) }),
  );
  onCall('HTMLCanvasElement', 'toBlob', (_, real, [callback, ...rest]) => {
    let done: unknown;
    const blob = new Promise((resolve) => (done = resolve));
    real([done, ...rest]);
    repeated(door, 'toBlob', blob).then(callback);
  });
  onNew('SpeechSynthesisUtterance', (_, real) => {
    const utterance = real();
    relay(door, utterance, 'start end error boundary');
    return utterance;
  });
  onCall('SpeechSynthesis', 'speak', (_, real) => void (door.isShown && real()));
  patchFileReader(door);
  patchFonts(door);
}

function patchFileReader(door: Door): void {
  const Reader = FileReader;
  const natives: Loose = Object.getOwnPropertyDescriptors(Reader.prototype);
  onCall('FileReader', 'readAsArrayBuffer readAsBinaryString readAsDataURL readAsText', (reader, _, args, name) => {
    const twin = new Reader();
    natives[name].value.apply(twin, args);
    define(reader, { readyState: 1, result: null });
    repeated(door, name, new Promise((resolve) => (twin.onloadend = resolve))).then(() => {
      define(reader, { readyState: 2, result: twin.result, error: twin.error });
      fire(reader, `loadstart ${twin.error ? 'error' : 'load'} loadend`);
    });
  });
}

function patchFonts(door: Door): void {
  // A font from another site fails to load in a replay, where the game must go on as it did.
  const loading = (font: Loose, promise: Promise<unknown>, instead: unknown): Promise<unknown> =>
    repeated(door, `font ${font.family ?? ''}`, door.isLive ? promise : promise.catch(() => instead));
  const fonts = Object.getPrototypeOf(document.fonts);
  onCall('FontFace', 'load', (font, real) => loading(font, real(), font));
  onCall(fonts, 'load', (set, real) => loading(set, real(), [new FontFace('absent', 'local(absent)')]));
  onCall(fonts, 'check', (_, real, [font]) => door.read(`font ${font}`, real));
  // These wait for whatever else the page loads, so a replay cannot wait for the real ones.
  for (const owner of ['FontFace', fonts]) {
    onGet(owner, 'loaded ready', (font, real, _, name) =>
      logged(door, name, () => real().then(() => {})).then(() => font),
    );
    onGet(owner, 'status', (font, real) => door.read(`font ${font.family}`, real));
  }
  for (const type of words('loadingdone loadingerror')) relay(door, document.fonts, type, { fontfaces: [] });
}
