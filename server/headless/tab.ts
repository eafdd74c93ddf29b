import { readFile } from 'node:fs/promises';
import type { Browser, BrowserContextOptions, Page, Route } from 'playwright-core';
import { messageOf } from '../../engine/base/index.ts';
import { openArchive } from '../cartridges/captured/archive.ts';
import { answerFile, CAPTURE_SCRIPTS } from '../cartridges/captured/site.ts';
import type { Cartridge } from '../cartridges/cartridge.ts';
import { capturedPath } from '../protocol/captured.ts';
import type { Harness } from '../protocol/harness.ts';
import type { Chromium } from './chromium.ts';
import { PageStoppedError } from './stopped.ts';

/** What a task has for playing pages. */
export interface Browsing {
  readonly chromium: Chromium;
  /** How long a page may take over one step. */
  readonly stallMilliseconds: number;
  /** How long one tab may stay open. */
  readonly timeLimitMilliseconds: number;
  readonly signal: AbortSignal;
}

/** Nothing is there: the tab answers for it. It is HTTPS so that a page has the APIs which it has on a real site. */
const ORIGIN = 'https://retick.invalid';
const HARNESS_PAGE =
  '<!doctype html><body style="margin: 0; height: 100vh; overflow: hidden"><script src="/harness.js"></script>';
/** The pool's limits count processor time. These go by the clock, and must outlast a page's own wait for a file. */
const CLOCK_FACTOR = 4;

/** Lends a tab with nothing of any earlier one in it. */
export function withTab<Result>(
  browsing: Browsing,
  cartridge: Cartridge,
  options: BrowserContextOptions,
  work: (tab: Tab) => Promise<Result>,
): Promise<Result> {
  return browsing.chromium.use(async (browser) => {
    const page = await openPage(browser, options);
    try {
      const tab = new Tab(page, cartridge, browsing);
      await tab.load();
      return await work(tab);
    } finally {
      await page.close().catch(() => {});
    }
  });
}

/** A replay's header may name a locale or a time zone that this browser does not have. */
function openPage(browser: Browser, options: BrowserContextOptions): Promise<Page> {
  const safe = { ...options, acceptDownloads: false };
  return browser.newPage(safe).catch(() => browser.newPage({ ...safe, locale: undefined, timezoneId: undefined }));
}

/** A tab that holds one captured page in its frame, as the viewer does, and gives it nothing but its own files. */
export class Tab {
  readonly page: Page;
  readonly url: string;
  /** The last tick that the page is known to have reached. */
  tick = 0;
  /** How many files the page has asked for, and how many of those it has not got yet. */
  readonly requests = { made: 0, open: 0 };
  private readonly openedAt = performance.now();
  private readonly cartridge: Cartridge;
  private readonly browsing: Browsing;

  constructor(page: Page, cartridge: Cartridge, browsing: Browsing) {
    this.page = page;
    this.cartridge = cartridge;
    this.browsing = browsing;
    this.url = capturedPath(cartridge.hash, 'replay');
    page.setDefaultTimeout(0);
  }

  async load(): Promise<void> {
    await this.page.route('**/*', (route) => {
      this.requests.made++;
      this.requests.open++;
      return this.answer(route)
        .catch(() => route.abort())
        .catch(() => {})
        .finally(() => this.requests.open--);
    });
    await this.page.goto(ORIGIN);
  }

  call<Name extends keyof Harness>(name: Name, ...args: Parameters<Harness[Name]>): ReturnType<Harness[Name]> {
    // As JSON text, which crosses many times faster than Playwright's own form.
    const asked = `harness.${name}(...JSON.parse(${JSON.stringify(JSON.stringify(args))})).then((value) => JSON.stringify(value ?? null))`;
    return this.within(this.page.evaluate<string>(asked)).then(JSON.parse) as ReturnType<Harness[Name]>;
  }

  picture(): Promise<Buffer> {
    return this.within(this.page.screenshot({ scale: 'css', caret: 'initial' }));
  }

  /** Waits for something that the page takes part in, and so may never end. */
  async within<Value>(step: Promise<Value>): Promise<Value> {
    const { signal, stallMilliseconds, timeLimitMilliseconds } = this.browsing;
    const limit = CLOCK_FACTOR * stallMilliseconds;
    const done = new AbortController();
    const stopped = new Promise<never>((_, reject) => {
      const cause = `its page did not answer within ${limit / 1000} s. Look for an endless loop`;
      const timer = setTimeout(() => reject(this.fault(cause)), limit);
      done.signal.addEventListener('abort', () => clearTimeout(timer));
      signal.addEventListener('abort', () => reject(signal.reason), { signal: done.signal });
      if (signal.aborted) reject(signal.reason);
      if (performance.now() - this.openedAt > CLOCK_FACTOR * timeLimitMilliseconds)
        reject(
          this.fault(`it passed its time limit of ${Math.round((CLOCK_FACTOR * timeLimitMilliseconds) / 1000)} s`),
        );
    });
    const failed = (error: unknown): never => {
      signal.throwIfAborted();
      // A browser that someone has killed says nothing about the game.
      if (!this.page.context().browser()?.isConnected()) throw error;
      throw this.fault(
        messageOf(error)
          .split('\n')[0]!
          .replace(/^[\w.]+: (\w*Error: )?|\.$/g, ''),
      );
    };
    return Promise.race([step.catch(failed), stopped]).finally(() => done.abort());
  }

  private fault(cause: string): PageStoppedError {
    return new PageStoppedError(this.tick + 1, cause);
  }

  private async answer(route: Route): Promise<void> {
    const request = route.request();
    const { origin, pathname } = new URL(request.url());
    if (origin !== ORIGIN) return route.abort();
    if (pathname === '/') return route.fulfill({ contentType: 'text/html', body: HARNESS_PAGE });
    if (pathname === '/harness.js')
      return route.fulfill({
        contentType: 'text/javascript; charset=utf-8',
        body: await readFile(CAPTURE_SCRIPTS.harness),
      });
    if (!pathname.startsWith(this.url)) return route.abort();
    const path = decodeURIComponent(pathname.slice(this.url.length));
    const { hash } = this.cartridge;
    const { range } = request.headers();
    await route.fulfill(
      await answerFile(openArchive(this.cartridge), { hash, mode: 'replay', path, origins: [ORIGIN], range }),
    );
  }
}
