import { existsSync } from 'node:fs';
import { type Browser, chromium } from 'playwright-core';
import { findProgram } from './programs.ts';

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
const MAC_CHROME = '/Applications/Google Chrome.app/Contents/MacOS/Google Chrome';

export function findChromium(): string | undefined {
  if (process.env.RETICK_CHROMIUM) return process.env.RETICK_CHROMIUM;
  return findProgram(NAMES) ?? [MAC_CHROME, chromium.executablePath()].find((path) => existsSync(path));
}

export function launchChromium(args: string[] = []): Promise<Browser> {
  const executablePath = findChromium();
  if (!executablePath) {
    throw new Error(
      'The browser tests need Chromium. Install it (apt install chromium), or set RETICK_CHROMIUM to a Chrome or Chromium program.',
    );
  }
  return chromium.launch({
    executablePath,
    args: ['--disable-gpu', '--disable-quic', '--disable-background-networking', ...args],
  });
}
