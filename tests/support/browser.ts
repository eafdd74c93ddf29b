import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import type { Browser, BrowserContextOptions, Page } from 'playwright-core';
import { afterAll, afterEach, beforeAll, expect } from 'vitest';
import { launchChromium } from './chromium.ts';

/** For `expect.poll`, on a machine that may be busy. */
export const PATIENTLY = { timeout: 60_000 };

export const PHONE: BrowserContextOptions = { viewport: { width: 390, height: 780 }, hasTouch: true, isMobile: true };

/** A name that reaches loopback but is not a secure context, like a home network's address. */
const PLAIN_HOST = 'retick.internal';

export function overPlainHttp(url: string): string {
  return url.replace('127.0.0.1', PLAIN_HOST);
}

/**
 * One Chromium for a test file. Each `open` is a visitor with storage of their own. A test fails if one of
 * its pages throws or breaks the content policy.
 *
 * @example const visitors = useBrowser(); const page = await visitors.open(`${server.url}/library`);
 */
export function useBrowser() {
  let browser: Browser;
  const faults: string[] = [];
  beforeAll(async () => {
    browser = await launchChromium([`--host-resolver-rules=MAP ${PLAIN_HOST} 127.0.0.1`]);
  });
  afterEach(async () => {
    await Promise.all(browser.contexts().map((context) => context.close()));
    if (faults.length > 0) throw new Error(`A page failed: ${faults.splice(0).join('\n')}`);
  });
  afterAll(() => browser?.close());
  return {
    async open(url?: string, options: BrowserContextOptions = {}): Promise<Page> {
      const context = await browser.newContext({ viewport: { width: 1280, height: 800 }, ...options });
      context.setDefaultTimeout(PATIENTLY.timeout);
      context.on('weberror', (fault) => faults.push(fault.error().stack || String(fault.error())));
      context.on('console', (line) => line.text().includes('Content Security Policy') && faults.push(line.text()));
      const page = await context.newPage();
      if (url) await page.goto(url);
      return page;
    },
  };
}

/** The state that the page's picture shows. */
export function stateOnScreen(page: Page) {
  return page
    .locator('rt-stage')
    .first()
    .evaluate((stage) => JSON.parse(JSON.stringify(stage.state ?? null)));
}

/** Reads the clipboard as a user would, by pasting, so it needs no permission and works over plain HTTP. */
export async function pasted(page: Page): Promise<string> {
  const scratch = await page.context().newPage();
  await scratch.setContent('<input autofocus>');
  await scratch.getByRole('textbox').press('ControlOrMeta+v');
  const text = await scratch.getByRole('textbox').inputValue();
  await scratch.close();
  return text;
}

/** Fails if axe finds a serious or critical fault, in light or in dark, or if the page is wider than its window. */
export async function expectAccessible(page: Page, colorSchemes = ['dark', 'light']): Promise<void> {
  await page.evaluate(readFileSync(createRequire(import.meta.url).resolve('axe-core/axe.min.js'), 'utf8'));
  for (const colorScheme of colorSchemes) {
    await page.emulateMedia({ colorScheme, reducedMotion: 'reduce' });
    await page.locator(`html[data-theme=${colorScheme}]`).waitFor();
    const { violations } = await page.evaluate(() => axe.run({ resultTypes: ['violations'] }));
    const serious = violations.filter(({ impact }) => impact === 'serious' || impact === 'critical');
    expect(serious.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${colorScheme} ${id}: ${html}`))).toEqual([]);
  }
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBeLessThanOrEqual(
    page.viewportSize().width,
  );
}
