// Drives the viewer's pages for a captured game.

import { cpSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Locator, Page } from 'playwright-core';

/** A copy that a test may edit. */
export function copyPage(name: string, folder: string): string {
  cpSync(join(import.meta.dirname, 'pages', name), join(folder, name), { recursive: true });
  return join(folder, name);
}

export function edit(file: string, before: string, after: string): void {
  writeFileSync(file, readFileSync(file, 'utf8').replace(before, after));
}

/** What the game's page on screen has in its `output`. */
export function output(page: Page): Locator {
  return page.frameLocator('iframe:visible').locator('output');
}

/** Waits until the game has run this many more frames. */
export async function playFrames(page: Page, count: number): Promise<void> {
  const frame = async () => Number((await output(page).innerText()).replace(/\D/g, ''));
  for (const goal = (await frame()) + count; (await frame()) < goal; ) await page.waitForTimeout(50);
}

/** Ends the run if it is still going, and gives its replay's id. */
export async function endRun(page: Page, hasEnded = false): Promise<string> {
  if (!hasEnded) await page.getByRole('button', { name: 'End run' }).click();
  await page.getByRole('region', { name: 'Result' }).locator('.badge').waitFor();
  return (await page.getByRole('link', { name: 'Watch' }).getAttribute('href'))!.slice('/r/'.length);
}

/** Waits until this many pages stand at a tick, and those before them have gone. */
export async function reached(page: Page, tick: number, sides = 1): Promise<void> {
  await page
    .locator(`[data-tick="${tick}"] [aria-busy=false]`)
    .nth(sides - 1)
    .waitFor();
  await page.locator('iframe:visible').nth(sides).waitFor({ state: 'detached' });
}
