import { spawnSync } from 'node:child_process';
import { fileURLToPath } from 'node:url';
import { expect, test } from 'vitest';
import { TEMPLATES } from '../../server/cli/common/new-project.ts';

const path = (relative) => fileURLToPath(new URL(relative, import.meta.url));

// The compiler also fails on a line that is expected to be an error and is not one.
test('the files beside this one and the template compile, with the template’s settings', () => {
  const tsc = path('../../node_modules/typescript/bin/tsc');
  const { stdout, status } = spawnSync(process.execPath, [tsc, '-p', path('.'), '--listFiles'], { encoding: 'utf8' });
  expect(stdout.split('\n').filter((line) => line.includes('error TS'))).toEqual([]);
  expect(status).toBe(0);
  const views = Object.keys(TEMPLATES).map((name) => `/${name}/view.ts`);
  for (const file of ['/typed-machines.ts', '/untyped-machines.ts', ...views]) expect(stdout).toContain(file);
});
