// Records a page in one browser context, and replays it in another with other timing and window size.

import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { resolve } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { buildSync } from 'esbuild';
import type { BrowserContext, BrowserContextOptions, Frame, Page } from 'playwright-core';
import { encodeReplay, type Replay, readReplay } from '../../engine/replay/index.ts';
import { type Archive, openArchive } from '../../server/cartridges/captured/archive.ts';
import { readCapturedFolder } from '../../server/cartridges/captured/folder.ts';
import { answerFile } from '../../server/cartridges/captured/site.ts';
import { type CapturedMode, capturedPath } from '../../server/protocol/captured.ts';
import type { RunRequest, RunResult } from '../../viewer/capture/contract.ts';
import type { Play } from '../../viewer/capture/messages.ts';
import { launchChromium } from '../support/chromium.ts';

/** A page in its holder. In `page`, the CapturedFrame is `window.held`. */
export interface Held {
  readonly page: Page;
  /** The game's own frame. */
  readonly game: Frame;
  run(request: RunRequest): Promise<RunResult>;
  /** Plays this many more frames. */
  frames(count: number): Promise<RunResult>;
  /** Ends the recording, and gives its file. */
  finish(): Promise<Replay>;
  close(): Promise<void>;
}

export interface Setting {
  /** By default, contexts of two sizes are shared. */
  readonly context?: BrowserContextOptions;
  /** Runs before the game's page is opened. */
  prepare?(page: Page): Promise<unknown>;
}

export interface RecordSetting extends Setting {
  /** Frames are driven by `frames`, unless this has `isDriven: false`. */
  readonly play?: Partial<Play>;
  readonly query?: string;
}

export type Rig = Awaited<ReturnType<typeof startRig>>;

const HOLDER = `
  import { CapturedFrame } from './viewer/capture/frame.ts';
  import { readReplay } from './engine/replay/index.ts';
  window.saved = [];
  window.listener = {
    save: (bytes) => saved.push(bytes),
    onEnd: (ending) => (window.ending = ending),
    onStore: (storage) => (window.storage = storage),
    onNavigate: (url) => (window.navigated = url),
  };
  window.record = (url, play) => (window.held = CapturedFrame.play(document.body, url, { ...play, ...listener })).ready;
  window.watch = (url, base64) => {
    const { replay } = readReplay(Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0)));
    return (window.held = CapturedFrame.replay(document.body, url, replay)).ready;
  };
`;

/** `folder` is a name in tests/capture/pages, or a whole path. Files come after up to `maxDelayMs`, unevenly. */
export async function startRig({ maxDelayMs = 20, browserArgs = [] as string[] } = {}) {
  const root = resolve(import.meta.dirname, '../..');
  const holder = buildSync({ stdin: { contents: HOLDER, resolveDir: root }, bundle: true, write: false });
  const archives = new Map<string, Archive>();
  /** The path of every request so far. */
  const requests: string[] = [];
  const server = createServer(async ({ url = '', headers }, response) => {
    requests.push(url);
    const [, hash = '', mode, path = ''] = /^\/captured\/(\w+)\/(\w+)\/([^?]*)/.exec(url) ?? [];
    const archive = archives.get(hash);
    if (url === '/holder.js') return response.end(holder.outputFiles[0]!.contents);
    if (url === '/') {
      const html = '<!doctype html><body style="margin: 0; height: 100vh"><script src="/holder.js"></script>';
      return response.setHeader('content-type', 'text/html').end(html);
    }
    // For a page's outside requests: each answer differs from the last.
    if (!archive) return response.setHeader('access-control-allow-origin', '*').end(String(requests.length));
    const request = { hash, mode: mode as CapturedMode, path: decodeURIComponent(path), range: headers.range };
    const answer = await answerFile(archive, { ...request, origins: [origin] });
    if (path !== '' && !path.startsWith('.')) await sleep((requests.length * 7919) % (maxDelayMs + 1));
    return response.writeHead(answer.status, answer.headers).end(answer.body);
  });
  await new Promise<void>((done) => server.listen(0, '127.0.0.1', done));
  const origin = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  const browser = await launchChromium(browserArgs);
  const sizes = { play: { width: 800, height: 600 }, replay: { width: 1100, height: 500 } };
  const shared: Partial<Record<CapturedMode, BrowserContext>> = {};

  async function addressOf(folder: string, mode: CapturedMode): Promise<string> {
    const { cartridge } = await readCapturedFolder(resolve(import.meta.dirname, 'pages', folder));
    archives.set(cartridge.hash, openArchive(cartridge));
    return capturedPath(cartridge.hash, mode);
  }

  async function hold(mode: CapturedMode, setting: Setting, start: string): Promise<Held> {
    const make = () => browser.newContext({ viewport: sizes[mode], ...setting.context });
    const context = setting.context ? await make() : (shared[mode] ?? (await make()));
    if (!setting.context) shared[mode] = context;
    const page = await context.newPage();
    await setting.prepare?.(page);
    await page.goto(origin);
    await page.evaluate(start);
    const run = (request: RunRequest) => page.evaluate<RunResult>(`held.run(${JSON.stringify(request)})`);
    await run({ toTick: 0 });
    return {
      page,
      game: (await (await page.$('iframe'))!.contentFrame())!,
      run,
      frames: (count) => page.evaluate(`held.run({ toTick: held.tick + ${count} })`),
      async finish() {
        await page.evaluate('window.ending ?? held.finish()');
        return readReplay(Uint8Array.from(await page.evaluate<number[]>('saved.flatMap((bytes) => [...bytes])')))
          .replay;
      },
      close: () => (setting.context ? context.close() : page.close()),
    };
  }

  return {
    origin,
    browser,
    requests,
    addressOf,
    async record(folder: string, setting: RecordSetting = {}): Promise<Held> {
      const url = (await addressOf(folder, 'play')) + (setting.query ?? '');
      const play = { game: 'page', isDriven: true, ...setting.play };
      return hold('play', setting, `record(${JSON.stringify(url)}, ${JSON.stringify(play)})`);
    },
    async watch(folder: string, replay: Replay, setting: Setting = {}): Promise<Held> {
      const file = Buffer.from(encodeReplay(replay)).toString('base64');
      return hold('replay', setting, `watch('${await addressOf(folder, 'replay')}', '${file}')`);
    },
    async close(): Promise<void> {
      await browser.close();
      server.closeAllConnections();
      server.close();
    },
  };
}
