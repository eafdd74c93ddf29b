import { get } from 'node:http';
import type { Page } from 'playwright-core';

// A browser accepts Brotli only over HTTPS and from its own machine.
const SECURE = 'gzip, deflate, br';
const PLAIN = 'gzip, deflate';

/**
 * Opens a replay, and sums the scripts that the page and its worker fetch, each once, as the server sends them.
 * The address is made to open no panel, since those are fetched only after the first picture.
 */
export async function weighScripts(page: Page, url: string) {
  const urls = new Set<string>();
  page.context().on('request', (request) => request.url().endsWith('.js') && urls.add(request.url()));
  await page.goto(`${url}&panels=none`);
  await page.locator('canvas[data-tick]').waitFor();
  const weigh = async (isCartridge: boolean, encodings: string) => {
    const scripts = [...urls].filter((script) => script.includes('/cartridges/') === isCartridge);
    const sizes = await Promise.all(scripts.map((script) => sentBytes(script, encodings)));
    return sizes.reduce((sum, bytes) => sum + bytes, 0);
  };
  const [player, cartridge] = [await weigh(false, SECURE), await weigh(true, SECURE)];
  return {
    player,
    cartridge,
    total: player + cartridge,
    overPlainHttp: (await weigh(false, PLAIN)) + (await weigh(true, PLAIN)),
  };
}

function sentBytes(url: string, encodings: string): Promise<number> {
  return new Promise((resolve, reject) => {
    get(url, { headers: { 'accept-encoding': encodings } }, async (response) => {
      resolve(Buffer.concat(await response.toArray()).length);
    }).on('error', reject);
  });
}
