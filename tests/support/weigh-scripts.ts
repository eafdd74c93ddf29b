import { get } from 'node:http';
import type { Page } from 'playwright-core';

/**
 * Opens a replay, and sums the scripts that the page and its worker fetch, each once, as the server sends them.
 * The address is made to open no panel, since those are fetched only after the first picture.
 */
export async function weighScripts(page: Page, url: string) {
  const urls = new Set<string>();
  page.context().on('request', (request) => request.url().endsWith('.js') && urls.add(request.url()));
  await page.goto(`${url}&panels=none`);
  await page.locator('canvas[data-tick]').waitFor();
  const sizes = await Promise.all([...urls].map(async (script) => ({ script, bytes: await sentBytes(script) })));
  const sum = (isCartridge: boolean) =>
    sizes.reduce(
      (total, { script, bytes }) => total + (script.includes('/cartridges/') === isCartridge ? bytes : 0),
      0,
    );
  return { playerBytes: sum(false), cartridgeBytes: sum(true), sizes };
}

/** Asks for the encodings that a browser accepts over plain HTTP. */
function sentBytes(url: string): Promise<number> {
  return new Promise((resolve, reject) => {
    get(url, { headers: { 'accept-encoding': 'gzip, deflate' } }, async (response) => {
      resolve(Buffer.concat(await response.toArray()).length);
    }).on('error', reject);
  });
}
