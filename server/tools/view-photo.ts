import type { Locator, Page } from 'playwright-core';
import { RetickError } from '../../engine/base/index.ts';
import type { Cartridge } from '../cartridges/cartridge.ts';
import type { TaskContext } from '../pool/task.ts';
import { exportTask } from './export-html.ts';

interface Moment {
  readonly cartridge: Cartridge;
  readonly file: Uint8Array;
  readonly tick: number;
}

const LONGER_SIDE_PIXELS = 800;
/** Whoever waits for a preview would rather have the plain card by then. */
const MAX_WAIT_MILLISECONDS = 30_000;
/** Nothing is there: the tab is handed the page. */
const ADDRESS = 'https://retick.invalid/';

const EXPORTING = { game: 'Reading this replay', timeLimitMilliseconds: 60_000 };

/** Undefined if the view fails. */
export function photographView(moment: Moment, context: TaskContext): Promise<Uint8Array | undefined> {
  return withExportedPage(moment, context, (page) => pictureOf(page, moment.tick));
}

/** The message of the error that the view throws at this tick, if it throws. */
export function viewFailureAt(moment: Moment, context: TaskContext): Promise<string | undefined> {
  return withExportedPage(moment, context, async (page) => {
    const { failure } = await untilDrawn(page, moment.tick).catch(() => {
      throw new RetickError('bad_game', 'The view did not come to that tick in time.');
    });
    const [text] = await failure.allTextContents();
    if (text === undefined) return undefined;
    const [, message] = /^The view failed to [^:]*: (.*)/s.exec(text) ?? [];
    if (message === undefined) throw new RetickError('bad_game', text);
    return message;
  });
}

/** Opens the replay's exported page in Chromium. */
async function withExportedPage<Result>(
  { cartridge, file, tick }: Moment,
  { chromium, pool, signal }: TaskContext,
  use: (page: Page) => Promise<Result>,
): Promise<Result> {
  const sides = [{ cartridge, file, label: cartridge.game }];
  const body = await pool.run(exportTask, { title: cartridge.game, sides, tick }, EXPORTING);
  return chromium.use(async (browser) => {
    const viewport = { width: LONGER_SIDE_PIXELS, height: LONGER_SIDE_PIXELS };
    const page = await browser.newPage({ viewport, acceptDownloads: false, reducedMotion: 'reduce' });
    // Closing the tab ends any wait on it, even while its code is in an endless loop.
    const close = (): Promise<void> => page.close().catch(() => {});
    const timer = setTimeout(close, MAX_WAIT_MILLISECONDS);
    signal.addEventListener('abort', close);
    try {
      signal.throwIfAborted();
      await page.route(/^https?:/, (route) =>
        route.request().url() === ADDRESS ? route.fulfill({ contentType: 'text/html', body }) : route.abort(),
      );
      await page.goto(ADDRESS);
      return await use(page);
    } finally {
      clearTimeout(timer);
      signal.removeEventListener('abort', close);
      await close();
    }
  });
}

async function untilDrawn(page: Page, tick: number): Promise<Record<'stage' | 'picture' | 'failure', Locator>> {
  const stage = page.locator('rt-stage');
  const picture = stage.locator(`[data-tick="${tick}"]`);
  const failure = page.locator('rt-stage .room > [role=alert]:visible, main > rt-message[kind=error]');
  await picture.or(failure).first().waitFor();
  return { stage, picture, failure };
}

async function pictureOf(page: Page, tick: number): Promise<Uint8Array | undefined> {
  const { stage, picture, failure } = await untilDrawn(page, tick);
  if ((await failure.count()) > 0) return undefined;
  await stage.evaluate(async (element) => {
    document.body.replaceChildren(element);
    element.style.height = '100vh';
    // One frame to fit the new room, and one for a renderer that has a loop of its own.
    for (let frame = 0; frame < 2; frame++) await new Promise(requestAnimationFrame);
  });
  return picture.screenshot();
}
