// Plays a page through the browser's own input, as a restless person would.

import { existsSync, readFileSync } from 'node:fs';
import { setTimeout as delay } from 'node:timers/promises';
import type { Page } from 'playwright-core';
import { createRandom } from '../../../engine/numbers/index.ts';

export const WINDOW = { width: 900, height: 640 };

/** `NAME.json`, beside the game's folder. Keys have Playwright's names, and places are within `WINDOW`. */
export interface Controls {
  /** Pressed or clicked at the start, and again every few seconds in case the game has ended. */
  readonly start?: readonly (string | readonly [x: number, y: number])[];
  readonly keys?: readonly string[];
  /** Held throughout. */
  readonly hold?: readonly string[];
  readonly pointer?: {
    readonly area: readonly [x: number, y: number, width: number, height: number];
    clicks?: boolean;
  };
}

const USUAL: Controls = {
  start: ['Enter', 'Space'],
  keys: ['ArrowLeft', 'ArrowRight', 'ArrowUp', 'ArrowDown', 'Space'],
};
const RESTART_MS = 5000;
/** Some games look at their input only once a frame. */
const A_MOMENT = { delay: 60 };

export function controlsOf(folder: string): Controls {
  return existsSync(`${folder}.json`) ? JSON.parse(readFileSync(`${folder}.json`, 'utf8')) : USUAL;
}

/** One seed gives the same keys and moves, with the same waits between them. */
export async function play(page: Page, controls: Controls, seconds: number, seed: number): Promise<void> {
  const { keyboard, mouse } = page;
  const { start = [], keys = [], hold = [], pointer } = controls;
  const end = Date.now() + seconds * 1000;
  const random = createRandom(seed);
  const between = (low: number, high: number) => random.range(low, high);
  for (const key of hold) await keyboard.down(key);
  for (let restart = 0; Date.now() < end; await delay(between(30, 200))) {
    if (Date.now() >= restart) {
      for (const step of start)
        await (typeof step === 'string' ? keyboard.press(step, A_MOMENT) : mouse.click(...step, A_MOMENT));
      restart = Date.now() + RESTART_MS;
    }
    if (keys.length > 0) await keyboard.press(random.pick(keys), { delay: between(30, 300) });
    if (!pointer) continue;
    const [x, y, width, height] = pointer.area;
    await mouse.move(Math.round(between(x, x + width)), Math.round(between(y, y + height)), { steps: 12 });
    if (!pointer.clicks) continue;
    await mouse.down();
    await delay(between(30, 90));
    await mouse.up();
  }
  for (const key of hold) await keyboard.up(key);
}
