import { cpSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { Page } from 'playwright-core';
import { expect, onTestFinished } from 'vitest';
import { readReplay } from '../../engine/replay/read.ts';
import { PACKAGE_ROOT } from '../../server/base/files.ts';
import { PATIENTLY, stateOnScreen } from './browser.ts';
import type { Client } from './server.ts';

export const WALK = join(PACKAGE_ROOT, 'tests/fixtures/play/walk/game.ts');

/** A folder that lasts for one test. */
export function scratchFolder(): string {
  const folder = mkdtempSync(join(tmpdir(), 'retick-play-'));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

/** Copies a game out of the checkout, where it has no node_modules and may be edited. Gives its rules' path. */
export function outsideGame(name: 'walk' | 'duel'): string {
  const folder = scratchFolder();
  cpSync(join(PACKAGE_ROOT, 'tests/fixtures/play', name), folder, { recursive: true });
  return join(folder, 'game.ts');
}

export const button = (page: Page, name: string) => page.getByRole('button', { name, exact: true });
export const result = (page: Page) => page.getByRole('region', { name: 'Result' });
export const untilReady = (page: Page) => page.getByRole('application').waitFor();
export const tickOnScreen = async (page: Page): Promise<number> => (await stateOnScreen(page))?.tick;
export const worldOnScreen = async (page: Page) => (await stateOnScreen(page))?.world;

export async function playTicks(page: Page, ticks: number): Promise<void> {
  const goal = (await tickOnScreen(page)) + ticks;
  await expect.poll(() => tickOnScreen(page), PATIENTLY).toBeGreaterThanOrEqual(goal);
}

export async function holdKey(page: Page, key: string, ticks: number): Promise<void> {
  await page.keyboard.down(key);
  await playTicks(page, ticks);
  await page.keyboard.up(key);
}

/** Lets frames pass, to show that something does not happen in them. */
export function passFrames(page: Page, count = 10): Promise<void> {
  return page.evaluate(async (frames) => {
    for (let frame = 0; frame < frames; frame++) await new Promise(requestAnimationFrame);
  }, count);
}

/** The id of the run that the result panel shows. */
export async function resultId(page: Page): Promise<string> {
  const href = await result(page).getByRole('link', { name: 'Watch' }).getAttribute('href');
  return /\/r\/([\w-]+)/.exec(href)[1];
}

/** Gives the run's id once the result panel says that it verified. */
export async function untilVerified(page: Page): Promise<string> {
  await result(page).getByText('Verified', { exact: true }).waitFor();
  return resultId(page);
}

/** The id of the next session that the page begins to send. Call it before the first input. */
export async function nextSessionId(page: Page): Promise<string> {
  const request = await page.waitForRequest(/\/chunks\/(0|next)(\?|$)/);
  return request.url().split('/').at(-3);
}

export async function storedReplay(server: Client, id: string) {
  return readReplay(await server.file(id)).replay;
}

/** The sessions that the browser's outbox holds. */
export function outbox(page: Page): Promise<{ id: string; ticks: number; ended: boolean }[]> {
  return page.evaluate(async () => {
    const settled = (request) => new Promise((resolve) => (request.onsuccess = () => resolve(request.result)));
    const database = await settled(indexedDB.open('retick-outbox'));
    const sessions = await settled(database.transaction('sessions').objectStore('sessions').getAll());
    database.close();
    return sessions;
  });
}

/** Notes each sound that the page starts from now on: a file's length in seconds, or 'tone'. */
export async function listenToSounds(page: Page): Promise<() => Promise<unknown[]>> {
  await page.evaluate(() => {
    window.heard = [];
    for (const { prototype } of [AudioScheduledSourceNode, AudioBufferSourceNode]) {
      const { start } = prototype;
      prototype.start = function (...times) {
        window.heard.push(this.buffer?.duration ?? 'tone');
        start.apply(this, times);
      };
    }
  });
  return () => page.evaluate(() => window.heard);
}
