import { execSync, spawnSync } from 'node:child_process';
import { readdirSync, statSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import type { TestProject } from 'vitest/node';
import { findChromium } from './chromium.ts';

const SOURCES = ['engine', 'machines', 'server', 'viewer', 'replays'];
/** One from each step of the build. */
const OUTPUTS = ['dist/server/cli/main.js', 'dist/web/index.html', 'dist/client/online.js', 'dist/web/capture.js'];

export function setup(project: TestProject): void {
  // The pool's workers, the command line and the pages all run from dist, so the tests first bring it up to date.
  // Under vitest's own NODE_ENV, Vite would bundle the development builds of Lit and immer.
  const env = { ...process.env, NODE_ENV: 'production' };
  const build = () => void execSync('npm run --silent build', { cwd: project.config.root, env, stdio: 'inherit' });
  if (!isBuilt(project.config.root)) build();
  project.onTestsRerun(build);
  if (!findChromium()) installChromium();
}

/** `npm test` has just built it, by way of `npm install`. */
function isBuilt(root: string): boolean {
  const changedAt = (path: string): number => statSync(join(root, path), { throwIfNoEntry: false })?.mtimeMs ?? 0;
  const builtAt = Math.min(...OUTPUTS.map(changedAt));
  const sources = SOURCES.flatMap((folder) =>
    ['', ...readdirSync(join(root, folder), { recursive: true, encoding: 'utf8' })].map((name) => join(folder, name)),
  );
  return [...sources, 'package.json', 'package-lock.json'].every((path) => changedAt(path) < builtAt);
}

/** Tries Playwright's own download. If that fails too, each browser test says what to install. */
function installChromium(): void {
  console.log('No Chromium was found, so Playwright is installing one.');
  const playwright = dirname(createRequire(import.meta.url).resolve('playwright-core/package.json'));
  spawnSync(process.execPath, [join(playwright, 'cli.js'), 'install', '--no-shell', 'chromium'], { stdio: 'inherit' });
}
