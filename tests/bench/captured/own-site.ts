import { existsSync, readFileSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { setTimeout as delay } from 'node:timers/promises';
import type { Browser, Page } from 'playwright-core';
import { type Replay, readReplay } from '../../../engine/replay/index.ts';
import { CAPTURE_SCRIPTS } from '../../../server/cartridges/captured/site.ts';
import { WINDOW } from './controls.ts';

/** Nothing is there: the tab answers for it. */
const SITE = 'https://author.invalid';
const GAME = '/games/mine/';

export const RETICK_TAG = '<script src="/capture.js" data-game="mine" data-server="none"></script>';

/** Opens the folder as its author's site would serve it, with `tags` first in the page. */
export async function openOnSite(browser: Browser, folder: string, tags: string, maxDelayMs = 0): Promise<Page> {
  const page = await browser.newPage({ viewport: WINDOW });
  await page.route(`${SITE}/**`, async (route) => {
    const path = decodeURIComponent(new URL(route.request().url()).pathname);
    if (path === GAME) {
      const html = readFileSync(join(folder, 'index.html'), 'utf8');
      const body = html.replace(/^(\s*<!doctype[^>]*>)?/i, (doctype) => doctype + tags);
      return route.fulfill({ contentType: 'text/html; charset=utf-8', body });
    }
    const file = path.startsWith(GAME)
      ? join(folder, path.slice(GAME.length))
      : join(dirname(CAPTURE_SCRIPTS.recorder), basename(path));
    await delay(Math.random() * maxDelayMs);
    return route.fulfill(existsSync(file) ? { path: file } : { status: 404 });
  });
  await page.goto(SITE + GAME);
  return page;
}

export async function downloadReplay(page: Page): Promise<Replay> {
  const [download] = await Promise.all([page.waitForEvent('download'), page.evaluate('void retick.download()')]);
  return readReplay(readFileSync(await download.path())).replay;
}
