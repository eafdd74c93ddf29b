import { spawnSync } from 'node:child_process';
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import { findChromium } from './chromium.ts';

/** Tries Playwright's own download. If that fails too, each browser test says what to install. */
export function setup(): void {
  if (findChromium()) return;
  console.log('No Chromium was found, so Playwright is installing one.');
  const playwright = dirname(createRequire(import.meta.url).resolve('playwright-core/package.json'));
  spawnSync(process.execPath, [join(playwright, 'cli.js'), 'install', '--no-shell', 'chromium'], { stdio: 'inherit' });
}
