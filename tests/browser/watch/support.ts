import { fileURLToPath } from 'node:url';
import type { Page } from 'playwright-core';
import { afterAll, beforeAll, expect } from 'vitest';
import { encodeReplay, type Script, seal } from '../../../engine/index.ts';
import { PATIENTLY } from '../../support/browser.ts';
import hive from '../../support/hive/game.ts';
import { startServer, type TestServer } from '../../support/server.ts';

export const TICKS = 3600;
export const support = (path: string) => fileURLToPath(new URL(`../../support/${path}`, import.meta.url));

/** A minute of Hive. `right` is held on ticks 100 to 399, and the door opens at 1000 and shuts at 2000. */
export function hiveReplay(more: Partial<Script> = {}) {
  const held = { 100: ['right'], 400: [], 1000: ['door'], 1010: [], 2000: ['door'], 2010: [] };
  const inputs = Object.entries(held).map(([tick, held]) => ({ tick: Number(tick), player: 0, held }));
  return seal(hive, { game: 'hive', seed: 5, setup: {}, ticks: TICKS, inputs, commands: [], ...more }).replay;
}

/** One server for a test file, with Hive and Climb, and one replay of Hive. */
export function useHive() {
  const lab = {
    server: undefined as unknown as TestServer,
    id: '',
    url: '',
    /** Stores a replay under the server's own cartridge, unless it names another, and gives its page. */
    async add(replay: Script, secret?: string) {
      const { cartridge } = await lab.server.json(`/api/games/${replay.game}`);
      const id = await lab.server.upload(encodeReplay({ cartridge: cartridge.hash, ...replay }), secret);
      await lab.server.settled(id);
      return { id, url: `${lab.server.url}/r/${id}` };
    },
  };
  beforeAll(async () => {
    lab.server = await startServer({ shipped: false, games: [support('hive/game.ts'), support('climb.ts')] });
    Object.assign(lab, await lab.add(hiveReplay()));
  });
  afterAll(() => lab.server?.close());
  return lab;
}

export const button = (page: Page, name: string) => page.getByRole('button', { name, exact: true });
export const panel = (page: Page, name: string) => page.getByRole('region', { name, exact: true });
export const slider = (page: Page) => page.getByRole('slider', { name: 'Position' });
export const picture = (page: Page) => page.getByRole('img', { name: /^Hive, score/ });
export const queryOf = (page: Page) => Object.fromEntries(new URL(page.url()).searchParams);
export const until = <Value>(read: () => Value) => expect.poll(read, { ...PATIENTLY, interval: 25 });

/** The tick that the canvas has drawn. */
export async function tickShown(page: Page): Promise<number> {
  return Number((await picture(page).getAttribute('data-tick')) ?? Number.NaN);
}

export function expectTick(page: Page, tick: number) {
  return until(() => tickShown(page)).toBe(tick);
}

export async function goToTick(page: Page, tick: number | string): Promise<void> {
  await page.getByRole('textbox', { name: 'Tick' }).fill(String(tick));
  await page.keyboard.press('Enter');
}
