import { spawnSync } from 'node:child_process';
import { cpSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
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
  ["export * from 'node:fs';", 'Only server may use Node'],
];
const CASES = [
  ...['engine', 'machines/sample'].flatMap((folder) => BANNED_IN_RULES.map((rule) => [folder, ...rule])),
  ['engine', "export * from '../machines/kit/index.ts';", 'The engine imports no other folder'],
  ['engine', "export * from '../server/pool/pool.ts';", 'The engine imports no other folder'],
  ['machines/sample', "export * from '../../engine/step.ts';", 'only the public API'],
  ['machines/sample', "export * from '../../viewer/view.ts';", 'only the public API'],
  ['server', "export * from '../machines/digdug/game.ts';", 'Games reach it as cartridges'],
  ['server', "export * from '../viewer/view.ts';", 'The server imports only the engine'],
  ['viewer', "export * from '../machines/digdug/game.ts';", 'Games reach the viewer as cartridges'],
  ['viewer', "export * from '../server/pool/pool.ts';", 'only server/api/types.ts'],
  ['viewer/games/sample', "export * from '../../../engine/step.ts';", 'A view uses only the public API'],
].map(([folder, code, message], index) => ({ file: `${folder}/case-${index}.ts`, code, message }));
const CLEAN = { file: 'engine/clean.ts', code: '/** A root. */\nexport const side = Math.sqrt(2) * Math.abs(-1);' };

const project = mkdtempSync(join(tmpdir(), 'retick-lint-'));
let lines: string[];

beforeAll(() => {
  for (const setting of ['biome.json', '.ci', '.gitignore'])
    cpSync(setting, join(project, setting), { recursive: true });
  for (const { file, code } of [...CASES, CLEAN]) {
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

test('the linter lets exact arithmetic pass', () => {
  expect(lines.filter((line) => line.includes(CLEAN.file))).toEqual([]);
});
