import type { Page } from 'playwright-core';
import type { TaskContext } from '../../pool/task.ts';
import { exportTask } from '../../tools/export-html.ts';
import type { PlayInput } from './play-tasks.ts';
import { READING } from './read-tasks.ts';

const LONGER_SIDE_PIXELS = 800;
/** Whoever waits for a preview would rather have the plain card by then. */
const MAX_WAIT_MILLISECONDS = 30_000;
/** Nothing is there: the tab is handed the page. */
const ADDRESS = 'https://retick.invalid/';

/** Opens the replay's exported page in Chromium, and takes a picture of its view. Undefined if the view fails. */
export async function photographView(
  { cartridge, file, tick }: PlayInput & { tick: number },
  { chromium, pool, signal }: TaskContext,
): Promise<Uint8Array | undefined> {
  const sides = [{ cartridge, file, label: cartridge.game }];
  const body = await pool.run(exportTask, { title: cartridge.game, sides, tick }, READING);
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
      return await pictureOf(page, tick);
    } finally {
      clearTimeout(timer);
      signal.removeEventListener('abort', close);
      await close();
    }
  });
}

async function pictureOf(page: Page, tick: number): Promise<Uint8Array | undefined> {
  const stage = page.locator('rt-stage');
  const picture = stage.locator(`[data-tick="${tick}"]`);
  const failure = page.locator('rt-stage .room > [role=alert]:visible, main > rt-message[kind=error]');
  await picture.or(failure).first().waitFor();
  if ((await failure.count()) > 0) return undefined;
  await stage.evaluate(async (element) => {
    document.body.replaceChildren(element);
    element.style.height = '100vh';
    // One frame to fit the new room, and one for a renderer that has a loop of its own.
    for (let frame = 0; frame < 2; frame++) await new Promise(requestAnimationFrame);
  });
  return picture.screenshot();
}
