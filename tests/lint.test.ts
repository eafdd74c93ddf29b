import { spawnSync } from 'node:child_process';
import { cpSync, mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join, resolve } from 'node:path';
import { afterAll, beforeAll, expect, test } from 'vitest';

const BANNED_IN_RULES = [
  ['export const roll = Math.random();', 'Math.random differs'],
  ['export const wave = Math.sin(1);', 'This Math function differs'],
  ['export const { hypot } = { hypot: Math.hypot };', 'This Math function differs'],
  ['export const square = (side: number) => side ** 2;', '** differs'],
  ['export const grow = (box: { side: number }) => {\n  box.side **= 2;\n};', '** differs'],
  ['export const now = Date.now();', 'global variable Date'],
  ['export const now = performance.now();', 'global variable performance'],
  ['setTimeout(() => {}, 1);', 'global variable setTimeout'],
  ["export * from 'node:fs';", 'cannot use Node'],
];
const AGAINST_ORDER = 'against the order of the folders';
/** Each folder may import those before it. */
const ORDERS = {
  engine: ['base', 'numbers', 'game', 'tick', 'replay', 'run', 'diff', 'net'],
  server: ['protocol', 'base', 'cartridges', 'headless', 'pool', 'tools', 'service', 'cli'],
  'server/service': [
    'store',
    'jobs',
    'ranking',
    'replays',
    'impact',
    'crashes',
    'queries',
    'insights',
    'startup',
    'http',
  ],
  viewer: ['client', 'capture', 'simulation', 'ui', 'stage', 'parts', 'pages', 'app'],
  'viewer/parts': ['transport', 'viewing', 'panels', 'timeline', 'player'],
};
const inOrder = Object.entries(ORDERS).flatMap(([parent, folders]) =>
  folders.flatMap((earlier, index) => folders.slice(index + 1).map((later) => ({ parent, earlier, later }))),
);
const BACKWARD = [
  ...inOrder.map(({ parent, earlier, later }) => [`${parent}/${earlier}`, `export * from '../${later}/x.ts';`]),
  ['engine/base', "import '../../engine/run/x.ts';"],
  ['engine/base', "export const load = () => import('../run/x.ts');"],
  ['engine/base', "export type Late = import('../run/x.ts').Late;"],
  ['engine/base', "export type { Late } from '../run/x.ts';"],
  ['engine/game/statechart', "export * from '../state.ts';"],
  ['engine/run', "export * from '../index.ts';"],
  ['engine/run', "export * from '../../machines/kit/index.ts';"],
  ['engine/run', "export * from '../../server/base/files.ts';"],
  ['server/cli', "export * from '../../engine/tick/step.ts';"],
  ['server/cli', "export * from '../../engine/index.ts';"],
  ['server/cli', "export * from '../../machines/digdug/game.ts';"],
  ['server/cli', "export * from '../../viewer/view.ts';"],
  ['server/unlisted', "export * from '../base/files.ts';"],
  ['viewer/app', "export * from '../../machines/digdug/game.ts';"],
  ['viewer/app', "export * from '../games/digdug/view.ts';"],
  ['viewer/app', "export * from '../offline/main.ts';"],
  ['viewer/app', "export * from '../../server/base/text.ts';"],
  ['viewer/app', "export * from '../../server/protocol/replays.ts';"],
  ['viewer/pages/home', "export * from '../library/library-page.ts';"],
];
const CASES = [
  ...['engine/run', 'machines/sample'].flatMap((folder) => BANNED_IN_RULES.map((rule) => [folder, ...rule])),
  ...BACKWARD.map((rule) => [...rule, AGAINST_ORDER]),
  ['engine/run', "export * from 'retick';", 'The public API is for games'],
  ['machines/sample', "export * from '../../engine/tick/index.ts';", 'only their own files and the public API'],
  ['machines/sample', "export * from '../../viewer/view.ts';", 'only their own files and the public API'],
  ['viewer/games/sample', "export * from '../../../engine/tick/index.ts';", 'only their own files and the public API'],
  ['server/protocol', "export * from 'node:fs';", 'cannot use Node'],
  ['viewer/client', "export * from 'lit';", 'cannot use Lit'],
].map(([folder, code, message], index) => ({ file: `${folder}/case-${index}.ts`, code, message }));
const CLEAN = [
  ['engine/run', '/** A root. */\nexport const side = Math.sqrt(2) * Math.abs(-1);'],
  ...inOrder.map(({ parent, earlier, later }) => [`${parent}/${later}`, `export * from '../${earlier}/x.ts';`]),
].map(([folder, code], index) => ({ file: `${folder}/clean-${index}.ts`, code }));

const project = mkdtempSync(join(tmpdir(), 'retick-lint-'));
let lines: string[];

beforeAll(() => {
  for (const setting of ['biome.json', '.ci', '.gitignore'])
    cpSync(setting, join(project, setting), { recursive: true });
  for (const { file, code } of [...CASES, ...CLEAN]) {
    mkdirSync(dirname(join(project, file)), { recursive: true });
    writeFileSync(join(project, file), `${code}\n`);
  }
  const biome = resolve('node_modules/@biomejs/biome/bin/biome');
  const flags = ['lint', '--reporter=github', '--max-diagnostics=none', '.'];
  lines = spawnSync(process.execPath, [biome, ...flags], { cwd: project, encoding: 'utf8' }).stdout.split('\n');
});
afterAll(() => rmSync(project, { recursive: true }));

test.each(CASES)('the linter refuses $code in $file', ({ file, message }) => {
  expect(lines.filter((line) => line.startsWith('::error') && line.includes(file)).join('\n')).toContain(message);
});

test('the linter lets exact arithmetic, and each import that follows the order, pass', () => {
  expect(lines.filter((line) => line.includes('/clean-'))).toEqual([]);
});

test('no folders of the platform import each other in a cycle', () => {
  const imported = new Map<string, Set<string>>();
  for (const top of ['engine', 'server', 'viewer']) {
    const files = readdirSync(top, { recursive: true, encoding: 'utf8' }).map((file) => join(top, file));
    for (const file of files.filter((name) => name.endsWith('.ts') && !name.startsWith(join('viewer', 'games')))) {
      const folder = dirname(file);
      if (!imported.has(folder)) imported.set(folder, new Set());
      for (const [, path] of readFileSync(file, 'utf8').matchAll(/(?:from |import |import\()['`](\.[^'`]+\.ts)/g))
        imported.get(folder)!.add(dirname(join(folder, path!)));
      imported.get(folder)!.delete(folder);
    }
  }
  const reachesItself = (folder: string) => {
    const reached = new Set(imported.get(folder));
    for (const next of reached) for (const further of imported.get(next) ?? []) reached.add(further);
    return reached.has(folder);
  };
  expect(imported.get(join('server', 'pool'))).toContain(join('server', 'cartridges'));
  expect([...imported.keys()].filter(reachesItself)).toEqual([]);
});
