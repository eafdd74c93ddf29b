// fetch and XMLHttpRequest. A file of the game's own is fetched again in a replay. Any other answer is logged.

import type { Door } from '../door.ts';
import { absolute, files, isMadeHere, isOwn } from '../files.ts';
import { define, type Loose, onCall, onGet, perObject } from '../patch.ts';
import { fire } from '../real.ts';
import { bytesOf, checkSize, errorOf, type Failure, failureOf, textOf } from './data.ts';

export const realFetch = fetch.bind(window);
const { arrayBuffer } = Response.prototype;
const { read } = ReadableStreamDefaultReader.prototype;
/** An answer that only looks like a file may be missing from the game's folder, so a small one is logged as a spare. */
const MAX_SPARE_BYTES = 4096;

type Head = [status: number, statusText: string, headers: [string, string][]];

/** The parts of an answer, in order: the head, some of the body, and the end. */
interface Part {
  head?: Head;
  body?: string | Uint8Array;
  isLast?: boolean;
  failure?: Failure;
  isSpared?: boolean;
}

export async function bodyOf(response: Response): Promise<Uint8Array<ArrayBuffer>> {
  return new Uint8Array(await arrayBuffer.call(response));
}

function headOfFile(type: string | null | undefined, sizeBytes: number): Head {
  // Other headers tell of the host, which is another in a replay.
  return [200, 'OK', Object.entries({ 'content-length': `${sizeBytes}`, 'content-type': type ?? '' })];
}

function request(door: Door, input: Request | string, init: RequestInit | undefined, take: (part: Part) => void): void {
  const address = typeof input === 'string' ? input : input.url;
  const isFile = /^get$/i.test(init?.method ?? (input as Request).method ?? 'get') && isOwn(address);
  const label = isMadeHere(address) ? 'fetch' : address.split('?')[0]!;
  const arrival = door.expect<Part>(label, (part) => {
    const { head, body } = part;
    if (body instanceof Uint8Array && !isMadeHere(address)) {
      const type = head![2].at(-1)?.[1];
      // One key serves all files, so that most cost the log nothing.
      const spare = door.read('spare', () => (part.isSpared ? [type, textOf(body)] : null));
      if (spare && head![0] !== 200)
        part = { head: headOfFile(spare[0], spare[1]!.length), body: spare[1], isLast: true };
    }
    take(typeof part.body === 'string' ? { ...part, body: bytesOf(part.body) } : part);
  });
  if (!isFile && !door.isLive) return;
  const run = async (): Promise<void> => {
    const located = files.locate(address);
    const response = await (isFile && files.isSandboxed ? realFetch(located) : realFetch(input, init));
    const { status, statusText, headers } = response;
    const ok = status === 200;
    const type = headers.get('content-type');
    if (isFile && (ok || !door.isLive)) {
      const body = await bodyOf(response);
      const isSpared = !files.isSandboxed && body.length <= MAX_SPARE_BYTES && !headers.has('last-modified');
      const head: Head = ok ? headOfFile(type, body.length) : [status, statusText, []];
      return arrival.came({ head, body, isLast: true, isSpared });
    }
    arrival.received({ head: [status, statusText, [...headers]] });
    const reader = response.body?.getReader();
    for (let sizeBytes = 0; reader; ) {
      const { value } = await read.call(reader);
      if (!value) break;
      sizeBytes += value.length;
      checkSize(door, label, sizeBytes);
      arrival.received({ body: textOf(value) });
    }
    arrival.received({ isLast: true });
  };
  run().catch((error) => arrival[door.isLive ? 'received' : 'came']({ failure: failureOf(error) }));
}

function patchFetch(door: Door): void {
  window.fetch = (input, init) =>
    new Promise((resolve, reject) => {
      const signal = init?.signal ?? (input as Request).signal;
      signal?.throwIfAborted();
      let stream: ReadableStreamDefaultController | undefined;
      const body = new ReadableStream({
        start: (controller) => (stream = controller),
        cancel: () => (stream = undefined),
      });
      const fail = (error: unknown): void => {
        reject(error);
        stream?.error(error);
        stream = undefined;
      };
      signal?.addEventListener('abort', () => fail(signal.reason));
      request(door, input instanceof Request ? input : String(input), init, (part) => {
        if (part.failure) fail(errorOf(part.failure));
        if (part.head) {
          const [status, statusText, headers] = part.head;
          const response = new Response(/[23]04|205/.test(`${status}`) ? null : body, {
            status: status || 200,
            statusText,
            headers,
          });
          resolve(
            define(response, { url: absolute((input as Request).url ?? input), status, ok: status > 0 && response.ok }),
          );
        }
        if (part.body) stream?.enqueue(part.body);
        if (!part.isLast) return;
        stream?.close();
        stream = undefined;
      });
    });
}

function responseOf(xhr: XMLHttpRequest, bytes: Uint8Array<ArrayBuffer>, type: string): object {
  const kind = xhr.responseType;
  if (kind === 'arraybuffer') return { response: bytes.buffer };
  if (kind === 'blob') return { response: new Blob([bytes], { type }) };
  let response: unknown = null;
  let responseXML: unknown = null;
  let text = '';
  try {
    text = new TextDecoder(/charset="?([\w-]+)/i.exec(type)?.[1]).decode(bytes);
    if (kind === 'document' || /xml/.test(type)) {
      responseXML = new DOMParser().parseFromString(text, /xml/.test(type) ? 'text/xml' : 'text/html');
    }
    response = kind === 'json' ? JSON.parse(text) : kind === 'document' ? responseXML : text;
  } catch {
    // As in the browser, what cannot be parsed is null.
  }
  return { response, responseXML, responseText: text };
}

/** The browser's object stays open and unsent, and is given the fields and events of what `request` brings. */
function patchXhr(door: Door): void {
  const XHR = 'XMLHttpRequest';
  const stateOf = perObject((): Loose => ({}));
  const end = (xhr: XMLHttpRequest, type: string, fields: object, loaded = 0): void => {
    stateOf(xhr).call = undefined;
    define(xhr, { readyState: 4, ...fields });
    fire(xhr, `readystatechange ${type} loadend`, { loaded, total: loaded, lengthComputable: loaded > 0 });
  };
  onCall(XHR, 'open', (xhr, real, [method, url, ...rest]) => {
    const address = String(url);
    Object.assign(stateOf(xhr), {
      method,
      address,
      isSync: rest.length && !rest[0],
      sent: [],
      got: [],
      call: undefined,
    });
    define(xhr, { readyState: 1, status: 0, response: '', responseText: '' });
    real([method, files.locate(address), ...rest]);
  });
  onCall(XHR, 'setRequestHeader', (xhr, real, header) => {
    real();
    stateOf(xhr).sent.push(header);
  });
  onCall(XHR, 'overrideMimeType', (xhr, real, [type]) => {
    real();
    stateOf(xhr).type = type;
  });
  onCall(XHR, 'getResponseHeader', (xhr, _, [name]) => new Headers(stateOf(xhr).got).get(name));
  onCall(XHR, 'getAllResponseHeaders', (xhr) =>
    (stateOf(xhr).got ?? []).map((header: string[]) => `${header.join(': ')}\r\n`).join(''),
  );
  onGet(XHR, 'responseURL', (xhr) => (xhr.status ? absolute(stateOf(xhr).address) : ''));
  onCall(XHR, 'abort', (xhr) => {
    if (stateOf(xhr).call) end(xhr, 'abort', { status: 0 });
    define(xhr, { readyState: 0 });
  });
  onCall(XHR, 'send', (xhr, real, [body]) => {
    const state = stateOf(xhr);
    const { method, address } = state;
    if (!method) return real();
    const isGet = /^(get|head)$/i.test(method);
    if (state.isSync) {
      const send = (): Loose => {
        for (const name of ['readyState', 'status', 'response', 'responseText']) delete xhr[name];
        real();
      };
      if (isGet && isOwn(address)) return send();
      const [status, response] = door.read(`${method} ${address.split('?')[0]}`, () => {
        if (!door.isLive) return [0, ''];
        send();
        checkSize(door, address, xhr.response.length);
        return [xhr.status, xhr.response];
      });
      return door.isLive || end(xhr, 'load', { status, response, responseText: response });
    }
    const call: Uint8Array[] = [];
    state.call = call;
    if (xhr.timeout) setTimeout(() => state.call === call && end(xhr, 'timeout', { status: 0 }), xhr.timeout);
    fire(xhr, 'loadstart');
    const credentials = xhr.withCredentials ? 'include' : 'same-origin';
    request(door, address, { method, headers: state.sent, credentials, body: isGet ? null : body }, (part) => {
      if (state.call !== call) return;
      if (part.failure) return end(xhr, 'error', { status: 0 });
      if (part.head) {
        const [status, statusText, headers] = part.head;
        state.got = headers;
        fire(define(xhr, { readyState: 2, status, statusText }), 'readystatechange');
      }
      if (part.body) call.push(part.body as Uint8Array);
      if (!part.isLast || state.call !== call) return;
      const bytes = new Uint8Array(call.reduce((sum, chunk) => sum + chunk.length, 0));
      let loaded = 0;
      for (const chunk of call) {
        bytes.set(chunk, loaded);
        loaded += chunk.length;
      }
      define(xhr, {
        readyState: 3,
        ...responseOf(xhr, bytes, state.type ?? xhr.getResponseHeader('content-type') ?? ''),
      });
      fire(xhr, 'readystatechange progress', { loaded, total: loaded, lengthComputable: true });
      if (state.call === call) end(xhr, 'load', {}, loaded);
    });
  });
}

export function patchRequests(door: Door): void {
  patchFetch(door);
  patchXhr(door);
  onCall('Navigator', 'sendBeacon', (_, real) => {
    if (door.isLive) real();
    return true;
  });
}
