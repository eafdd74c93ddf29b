import { RetickError } from '../../engine/base/index.ts';
import { digestOf, logBetween, type Replay } from '../../engine/replay/index.ts';
import { refuseNewerRecorder } from '../../server/protocol/captured.ts';
import type { PageMoment, RunRequest, RunResult } from './contract.ts';
import { captureOf, type Size, sizeWithin } from './header.ts';
import {
  type Greeting,
  NAME_PREFIX,
  type Play,
  type Report,
  type Requests,
  type Start,
  type Stored,
} from './messages.ts';

/** Never `allow-same-origin`. A content policy that sandboxes the page must allow as much. */
export const SANDBOX = 'allow-scripts allow-forms allow-modals allow-pointer-lock';

const MAX_START_MS = 60_000;
/** A page that has loaded without a word is an error page. */
const MAX_GREETING_MS = 5000;

/** Hears from a page that is being recorded. */
export interface PlayListener {
  /** Called each second. Joined in order, the bytes are a `.retick` file. */
  save(bytes: Uint8Array<ArrayBuffer>, moment: PageMoment): void;
  /** Called after the last `save`. The game may go on. */
  onEnd?(ending: NonNullable<Replay['ending']>): void;
  /** The game changed what it stores. Give this to its next play. */
  onStore?(storage: Stored): void;
  /** The game reloaded, or opened another of its pages, which has not run. Close this frame and play that address. */
  onNavigate?(url: string): void;
}

export interface PlayOptions extends Play, PlayListener {
  /** Nobody plays it, so it takes no focus and shows no dialogs. */
  readonly isUnseen?: boolean;
}

/**
 * Holds a captured game's page in a sandboxed frame, to replay it or to record it.
 *
 * @example const { desync } = await CapturedFrame.replay(document.body, url, replay).run({ toTick: replay.ticks })
 */
export class CapturedFrame {
  readonly element: HTMLIFrameElement = document.createElement('iframe');
  /** Settles when the page's first script has answered. Every method waits for it. */
  readonly ready: Promise<void>;
  /** A replay's frame has the size of the recorded window, which may change as it runs. */
  onResize: ((size: Size) => void) | undefined;
  private readonly closing = new AbortController();
  private readonly waiting = new Map<number, { resolve(value: never): void; reject(error: unknown): void }>();
  private port: MessagePort | undefined;
  private listener: PlayListener | undefined;
  private source: Replay | undefined;
  private load: (() => void) | undefined;
  private sentTicks = 0;
  private tick = 0;
  private requests = 0;
  /** Set once the game has left its page, after which nothing answers. */
  private departure: RetickError | undefined;

  private constructor(parent: ParentNode, url: string) {
    const { element } = this;
    const { signal } = this.closing;
    element.setAttribute('sandbox', SANDBOX);
    element.allow = 'accelerometer *; autoplay *; fullscreen *; gamepad *; gyroscope *';
    element.title = 'The game';
    element.style.cssText = 'display: block; border: 0; width: 100%; height: 100%; background: white';
    parent.append(element);
    this.ready = new Promise((resolve, reject) => {
      const silent = new RetickError('missing_cartridge', `The game's page at ${url} did not start.`);
      const timer = setTimeout(() => reject(silent), MAX_START_MS);
      const onLoad = (): unknown => element.src && setTimeout(() => reject(silent), MAX_GREETING_MS);
      element.addEventListener('load', onLoad);
      signal.addEventListener('abort', () => {
        clearTimeout(timer);
        reject(signal.reason);
      });
      const greet = ({ source, data, ports }: MessageEvent<Greeting | undefined>): void => {
        if (source !== element.contentWindow) return;
        if (data?.retick === 'navigated') this.navigated(String(data.address), url);
        if (data?.retick !== 'started' || this.port || !ports[0]) return;
        this.port = ports[0];
        this.port.onmessage = (event) => this.hear(event.data);
        clearTimeout(timer);
        resolve();
      };
      addEventListener('message', greet, { signal });
    });
    this.ready.catch(() => {});
  }

  /**
   * `url` is the game's index.html, or its folder with a closing slash. The page stands at tick 0 until it is run.
   * An exported file has no server, and gives the page's `html` itself.
   */
  static replay(parent: ParentNode, url: string, replay: Replay, html?: string): CapturedFrame {
    refuseNewerRecorder(replay);
    const frame = new CapturedFrame(parent, url);
    const capture = captureOf(replay);
    frame.resize(capture);
    frame.element.inert = true;
    frame.load = () => {
      const first = { ...frame.source!, ...logBetween(frame.source!, 0, 1), ticks: Math.min(1, frame.source!.ticks) };
      frame.sentTicks = first.ticks;
      const address = html === undefined ? addressOf(url, capture.page) + capture.query : url;
      frame.open(address, { replay: { ...first, checkpoints: [0] } }, html);
    };
    frame.extend(replay);
    return frame;
  }

  /** Records a new run. The frame fills `parent`. */
  static play(parent: ParentNode, url: string, options: PlayOptions): CapturedFrame {
    const frame = new CapturedFrame(parent, url);
    const { element } = frame;
    frame.listener = options;
    if (options.isUnseen) element.sandbox.remove('allow-modals');
    frame.open(url, { play: options, size: { width: element.clientWidth, height: element.clientHeight } });
    void frame.ready.then(
      () => options.isUnseen || frame.focus(),
      () => {},
    );
    return frame;
  }

  /** Gives the page a live replay that has grown. */
  extend(replay: Replay): void {
    this.source = replay;
    // The page's first scripts read what the first tick logged.
    if (replay.ticks === 0 && !replay.ending) return;
    this.load?.();
    this.load = undefined;
    const { ticks, checkpoints } = replay;
    this.ask('extend', { ...logBetween(replay, this.sentTicks, ticks), ticks, checkpoints }).catch(() => {});
    this.sentTicks = ticks;
  }

  /** Runs are taken in turn. A replay stops at its last tick; it does not stop at a desync. */
  async run(request: RunRequest): Promise<RunResult> {
    const result = await this.ask<RunResult>('run', request);
    this.tick = Number(result.tick);
    return result;
  }

  /** Plays on from the tick of the last run. The first `save` holds the past too, so the branch stands alone. */
  async takeOver(options: Partial<Play> & PlayListener): Promise<void> {
    this.listener = options;
    const parent = { digest: digestOf(this.source!), tick: this.tick };
    await this.ask('takeOver', parent, JSON.parse(JSON.stringify(options)));
    this.element.inert = false;
    this.focus();
  }

  /** Ends the recording, and settles after its last `save`. The game goes on. */
  async finish(): Promise<void> {
    await this.ask('finish').catch((error) => {
      // A page ends its recording as it leaves.
      if (error !== this.departure) throw error;
    });
  }

  /** While a recording is paused its page gets no frames, so its clock stands still. */
  pause(isPaused: boolean): Promise<void> {
    return this.ask('pause', isPaused);
  }

  /** The page as it stands, as a data URL. Undefined if it cannot be drawn. */
  async picture(maxWidth?: number): Promise<string | undefined> {
    const picture = await this.ask('picture', maxWidth);
    return typeof picture === 'string' && /^data:image\/(png|jpeg|webp);base64,[\w+/=]*$/.test(picture)
      ? picture
      : undefined;
  }

  focus(): void {
    this.element.contentWindow?.focus();
  }

  /** Requests under way are rejected with an `AbortError`. To keep a recording's last second, `finish` first. */
  close(): void {
    this.closing.abort();
    this.fail(this.closing.signal.reason);
    this.port?.close();
    this.element.remove();
  }

  private open(url: string, start: Start, html?: string): void {
    const { element } = this;
    const { parentNode, nextSibling } = element;
    // A frame takes its name as it enters the document, and its page knows its size only if it is laid out by then.
    element.remove();
    element.name = NAME_PREFIX + JSON.stringify(start);
    if (html === undefined) element.src = url;
    else element.srcdoc = html;
    parentNode!.insertBefore(element, nextSibling);
    element.getBoundingClientRect();
  }

  private async ask<Value>(name: keyof Requests, ...args: unknown[]): Promise<Value> {
    await this.ready;
    this.closing.signal.throwIfAborted();
    if (this.departure) throw this.departure;
    const id = this.requests++;
    this.port!.postMessage({ id, name, args });
    return new Promise((resolve, reject) => this.waiting.set(id, { resolve, reject }));
  }

  private hear(report: Report): void {
    if (report.type === 'answer') {
      const waiter = this.waiting.get(report.id);
      this.waiting.delete(report.id);
      if (report.error === undefined) waiter?.resolve(report.value as never);
      else waiter?.reject(new RetickError('bad_replay', String(report.error)));
    } else if (report.type === 'save' && report.bytes instanceof Uint8Array) {
      this.listener?.save(report.bytes, report.moment);
    } else if (report.type === 'end') this.listener?.onEnd?.(report.ending);
    else if (report.type === 'left') this.departed();
    else if (report.type === 'store') this.listener?.onStore?.(report.storage);
    else if (report.type === 'resize' && this.source) this.resize(sizeWithin(report.size));
  }

  private navigated(address: string, url: string): void {
    this.departed();
    if (!this.listener) return;
    const folder = new URL('.', new URL(url, document.baseURI)).href;
    this.listener.onNavigate?.(URL.canParse(address) && new URL(address).href.startsWith(folder) ? address : url);
  }

  private departed(): void {
    this.departure ??= new RetickError('bad_replay', 'The game left its page.');
    this.fail(this.departure);
  }

  private fail(error: unknown): void {
    for (const { reject } of this.waiting.values()) reject(error);
    this.waiting.clear();
  }

  private resize({ width, height }: Size): void {
    Object.assign(this.element.style, { width: `${width}px`, height: `${height}px` });
    this.onResize?.({ width, height });
  }
}

/** A replay may name another page of the game, but nothing outside the game's folder. */
function addressOf(url: string, page: string | undefined): string {
  if (!page) return url;
  const folder = new URL('.', new URL(url, document.baseURI)).href;
  const { href } = new URL(`./${page}`, folder);
  return href.startsWith(folder) ? href : url;
}
