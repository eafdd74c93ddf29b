import type { Browser } from 'playwright-core';
import { messageOf } from '../../engine/base/index.ts';
import { findChromium, playwright } from './find.ts';

const IDLE_MILLISECONDS = 60_000;
const LOOK_MILLISECONDS = 1000;
const RETRY_MILLISECONDS = 60_000;
const HOW_TO_GET =
  'Install it (apt install chromium, or npx playwright-core install chromium), or set RETICK_CHROMIUM to a Chrome or Chromium program.';

/** A page's files are handed to the browser directly. With no name resolved and no bare UDP, nothing else is in reach. */
const NO_NETWORK = [
  '--host-resolver-rules=MAP * ~NOTFOUND',
  '--no-proxy-server',
  '--force-webrtc-ip-handling-policy=disable_non_proxied_udp',
  '--disable-quic',
  '--disable-background-networking',
];

/** The machine's trouble, and so no verdict on any replay. */
export class NoChromiumError extends Error {
  constructor(cause: string) {
    super(`A captured game plays in Chromium, and ${cause}. ${HOW_TO_GET}`);
  }
}

/** One headless browser. It starts when it is first needed, serves many pages, and ends after a minute without any. */
export class Chromium {
  private browser: Promise<Browser> | undefined;
  private known = { isAvailable: false, until: 0 };
  private users = 0;
  private idle: NodeJS.Timeout | undefined;

  /** False where there is none, and for a minute after one has failed to start. It is asked often, so it seldom looks. */
  get isAvailable(): boolean {
    if (Date.now() >= this.known.until)
      this.known = { isAvailable: findChromium() !== undefined, until: Date.now() + LOOK_MILLISECONDS };
    return this.known.isAvailable;
  }

  async use<Result>(work: (browser: Browser) => Promise<Result>): Promise<Result> {
    clearTimeout(this.idle);
    this.users++;
    try {
      return await work(await this.start());
    } finally {
      if (--this.users === 0) this.idle = setTimeout(() => void this.close(), IDLE_MILLISECONDS).unref();
    }
  }

  async close(): Promise<void> {
    const { browser } = this;
    this.browser = undefined;
    await browser?.then((running) => running.close()).catch(() => {});
  }

  private start(): Promise<Browser> {
    if (this.browser) return this.browser;
    const starting = launch();
    const forget = (): void => {
      if (this.browser === starting) this.browser = undefined;
    };
    const fail = (): void => {
      this.known = { isAvailable: false, until: Date.now() + RETRY_MILLISECONDS };
      forget();
    };
    starting.then((browser) => browser.once('disconnected', forget), fail);
    this.browser = starting;
    return starting;
  }
}

async function launch(): Promise<Browser> {
  const executablePath = findChromium();
  const named = process.env.RETICK_CHROMIUM;
  if (!executablePath) throw new NoChromiumError(named ? `there is none at ${named}` : 'none was found');
  // Signals stay the host's to handle. The browser ends by itself when its pipe to this process closes.
  const signals = { handleSIGINT: false, handleSIGTERM: false, handleSIGHUP: false };
  const options = { executablePath, args: ['--disable-gpu', '--enable-unsafe-swiftshader', ...NO_NETWORK], ...signals };
  // Chromium's own sandbox does not start for root, nor in most containers.
  return playwright()
    .launch({ ...options, chromiumSandbox: true })
    .catch(() => playwright().launch(options))
    .catch((error) => {
      throw new NoChromiumError(`${executablePath} did not start (${messageOf(error).split('\n')[0]})`);
    });
}
