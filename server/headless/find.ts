import { existsSync } from 'node:fs';
import { createRequire } from 'node:module';
import { delimiter, join } from 'node:path';
import type { BrowserType } from 'playwright-core';

// The headless shell comes first: it is the same browser without its window, and opens a page in a third of the time.
const NAMES = [
  'chromium-headless-shell',
  'chromium',
  'chromium-browser',
  'google-chrome',
  'google-chrome-stable',
  'chrome.exe',
  'msedge.exe',
];
const USUAL_PLACES = [
  '/Applications/Google Chrome.app/Contents/MacOS/Google Chrome',
  'C:\\Program Files\\Google\\Chrome\\Application\\chrome.exe',
  'C:\\Program Files (x86)\\Microsoft\\Edge\\Application\\msedge.exe',
];

/** Loaded on first use, since it takes half a second and only captured games need it. */
export function playwright(): BrowserType {
  return createRequire(import.meta.url)('playwright-core').chromium;
}

/** The first of these programs that is on the PATH. */
export function findProgram(names: readonly string[]): string | undefined {
  const folders = (process.env.PATH ?? '').split(delimiter);
  return names.flatMap((name) => folders.map((folder) => join(folder, name))).find(existsSync);
}

/** Where RETICK_CHROMIUM is set, no other is looked for. */
export function findChromium(): string | undefined {
  const named = process.env.RETICK_CHROMIUM;
  if (named) return existsSync(named) ? named : findProgram([named]);
  return findProgram(NAMES) ?? USUAL_PLACES.find(existsSync) ?? [playwright().executablePath()].find(existsSync);
}
