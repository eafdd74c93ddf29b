import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { CLIMB, retick, scratchFolder, writeFiles } from '../../support/cli.ts';

const SOURCE = readFileSync(CLIMB, 'utf8');
const SCRIPT = JSON.stringify({ game: 'climb', seed: 7, ticks: 100 });
const onLine9 = (code: string) =>
  SOURCE.replace('{ inputs, random, emit }) {\n', `{ tick, inputs, random, emit }) {\n${code}\n`);

const COMMANDS = [
  'record game.ts -o out.retick',
  'verify run.json --game game.ts',
  'inspect run.json --at 50 --game game.ts',
  'inspect run.json --events --game game.ts',
  'convert run.json out.retick --game game.ts',
  'diff run.json --game good.ts --against game.ts',
  'golden add run.json --name other --game game.ts',
  'golden test',
  'golden update --unreleased',
].map((line) => line.split(' '));

const only = (...names: string[]) => COMMANDS.filter((args) => names.some((name) => args.join(' ').startsWith(name)));

// Every command builds a game and stops one through the same code, so there a few stand for all.
const BROKEN = [
  {
    kind: 'throws',
    source: onLine9("if (tick === 42) throw new Error('no floor');"),
    status: 1,
    commands: COMMANDS,
    error: /climb failed at tick 42: no floor \(game\.ts:9:\d+\)/,
  },
  {
    kind: 'never returns from a tick',
    source: onLine9('while (tick === 42) {}'),
    status: 1,
    commands: only('record', 'diff', 'golden test'),
    error: /climb was stopped at tick 42: .*endless loop around game\.ts:9:/,
  },
  {
    kind: 'fails to build',
    source: onLine9('const = 1;'),
    status: 2,
    commands: only('record', 'golden test'),
    error: /game\.ts failed to build: game\.ts:9:7: /,
  },
  {
    kind: 'lacks a default export',
    source: SOURCE.replace('export default', 'export const game ='),
    status: 2,
    commands: only('verify', 'diff'),
    error: /game\.ts has no default export/,
  },
];

describe.each(BROKEN)('a game that $kind', ({ source, status, commands, error }) => {
  test('is named, with the place, by each command', async () => {
    const folder = scratchFolder({ 'game.ts': SOURCE, 'good.ts': SOURCE, 'run.json': SCRIPT });
    await retick(folder, ['golden', 'add', 'run.json', '--game', 'game.ts']);
    writeFiles(folder, { 'game.ts': source });
    for (const args of commands) {
      const result = await retick(folder, args, source.includes('while') ? { RETICK_TICK_SECONDS: '1' } : {});
      const output = result.stdout + result.stderr;
      expect(output, args.join(' ')).toMatch(error);
      expect(output, args.join(' ')).not.toMatch(/^\s+at /m);
      expect(result.status, args.join(' ')).toBe(status);
    }
  });
});
