import { execSync, spawnSync } from 'node:child_process';
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import type { TestProject } from 'vitest/node';
import { findChromium } from './chromium.ts';

export function setup(project: TestProject): void {
  // The pool's workers, the command line and the pages all run from dist, so each run of the tests builds it first.
  // Under vitest's own NODE_ENV, Vite would bundle the development builds of Lit and immer.
  const env = { ...process.env, NODE_ENV: 'production' };
  const build = () => void execSync('npm run --silent build', { cwd: project.config.root, env, stdio: 'inherit' });
  build();
  project.onTestsRerun(build);
  if (!findChromium()) installChromium();
}

/** Tries Playwright's own download. If that fails too, each browser test says what to install. */
function installChromium(): void {
  console.log('No Chromium was found, so Playwright is installing one.');
  const playwright = dirname(createRequire(import.meta.url).resolve('playwright-core/package.json'));
  spawnSync(process.execPath, [join(playwright, 'cli.js'), 'install', '--no-shell', 'chromium'], { stdio: 'inherit' });
}
