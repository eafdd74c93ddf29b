// The trial's first half: plays a game, and keeps each of its runs as a file.

import { randomInt } from 'node:crypto';
import { existsSync, mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as delay } from 'node:timers/promises';
import type { Page } from 'playwright-core';
import { encodeReplay, type Replay, readReplay } from '../../../engine/replay/index.ts';
import type { Rig } from '../../capture/rig.ts';
import { inFreshBrowser } from './browser.ts';
import { controlsOf, play, WINDOW } from './controls.ts';
import { downloadReplay, openOnSite, RETICK_TAG } from './own-site.ts';

const MAX_DELAY_MS = 300;
const MAX_EXTRA_SECONDS = 30;
const LOADING_MS = 1000;

export interface RecordOptions {
  readonly seconds: number;
  /** Records with the script tag on a site of the game's own, and not in Retick's frame. */
  readonly isOnSite?: boolean;
}

interface Playing {
  readonly page: Page;
  finish(): Promise<Replay[]>;
}

/** As on the play page, a game that reloads gets a new frame and a new run, with what it has stored. */
const PLAY_AGAIN = `
  window.runs = [];
  window.again = setInterval(() => {
    if (!window.navigated) return;
    held.close();
    runs.push(saved.splice(0));
    record(navigated, { game: 'page', storage: window.storage });
    window.navigated = undefined;
  }, 50)`;

async function inFrame(rig: Rig, folder: string): Promise<Playing> {
  const { page } = await rig.record(folder, { play: { isDriven: false }, context: { viewport: WINDOW } });
  await page.evaluate(PLAY_AGAIN);
  return {
    page,
    async finish() {
      await page.evaluate('clearInterval(again), held.finish()');
      const files = await page.evaluate<number[][]>('[...runs, saved].map((run) => run.flatMap((it) => [...it]))');
      return files.filter(({ length }) => length > 0).map((file) => readReplay(Uint8Array.from(file)).replay);
    },
  };
}

async function onSite(rig: Rig, folder: string): Promise<Playing> {
  const page = await openOnSite(rig.browser, folder, RETICK_TAG, MAX_DELAY_MS);
  return { page, finish: async () => [await downloadReplay(page)] };
}

/** `kept` is emptied of an earlier trial's runs, and gets 1.retick, 2.retick and so on. */
export function recordGame(folder: string, kept: string, { seconds, isOnSite }: RecordOptions): Promise<void> {
  for (const file of runsIn(kept)) rmSync(file);
  mkdirSync(kept, { recursive: true });
  return inFreshBrowser({ maxSeconds: seconds + MAX_EXTRA_SECONDS, maxDelayMs: MAX_DELAY_MS }, async (rig) => {
    const { page, finish } = await (isOnSite ? onSite : inFrame)(rig, folder);
    await delay(LOADING_MS);
    await play(page, controlsOf(folder), seconds, randomInt(2 ** 31));
    const runs = (await finish()).filter(({ ticks }) => ticks > 0);
    for (const [index, run] of runs.entries()) writeFileSync(join(kept, `${index + 1}.retick`), encodeReplay(run));
  });
}

export function runsIn(kept: string): string[] {
  const files: string[] = [];
  while (existsSync(join(kept, `${files.length + 1}.retick`))) files.push(join(kept, `${files.length + 1}.retick`));
  return files;
}
