import { existsSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { join } from 'node:path';
import { encodeReplay, readReplay, record, start } from 'retick';
import { describe, expect, onTestFinished, test } from 'vitest';
import { stringifyReplay } from '../../../engine/replay/json.ts';
import { ARENA, CLIMB, retick, scratchFolder, writeFiles } from '../../support/cli.ts';
import climb from '../../support/climb.ts';

const SOURCE = readFileSync(CLIMB, 'utf8');
const RUN = record(climb, { seed: 7, ticks: 1200, bot: 'random' });
const BYTES = encodeReplay(RUN.replay);
const script = (fields: object = {}) =>
  JSON.stringify({ game: 'climb', seed: 7, ticks: 100, inputs: [{ tick: 10, held: ['up'] }], ...fields });

describe('a file recorded from a game path', () => {
  test('verifies without --game on both engines, even after the code has changed', async () => {
    const folder = scratchFolder({ 'climb.ts': SOURCE });
    const args = ['record', 'climb.ts', '--seed', 7, '--ticks', 1200, '--bot', 'random', '-o', 'runs/a b.retick'];
    expect((await retick(folder, [...args, '--json'])).json).toMatchObject({ ticks: 1200, outcome: RUN.outcome });
    writeFiles(folder, { 'climb.ts': SOURCE.replace('height += 1', 'height += 2') });

    const verified = await retick(folder, ['verify', 'runs/a b.retick', '--engine', 'immer', '--json']);
    expect(verified.status).toBe(0);
    expect(verified.json).toMatchObject([{ file: 'runs/a b.retick', ok: true, ticks: 1200, outcome: RUN.outcome }]);

    const changed = await retick(folder, ['verify', 'runs/a b.retick', '--game', 'climb.ts']);
    expect(changed.status).toBe(1);
    expect(changed.stdout).toContain("npx retick diff 'runs/a b.retick' --against climb.ts");

    const compared = await retick(folder, ['diff', 'runs/a b.retick', '--against', 'climb.ts', '--json']);
    const firstUp = RUN.replay.inputs.find(({ held }) => held.includes('up'))!.tick;
    expect(compared.status).toBe(1);
    expect(compared.json).toMatchObject({ same: false, tick: firstUp, changes: [{ path: 'world.height' }] });
  });

  test('lets a script of that game play under the code as it stands now', async () => {
    const folder = scratchFolder({ 'climb.ts': SOURCE, 'typed.json': script() });
    await retick(folder, ['record', 'climb.ts', '--ticks', 1, '-o', 'a.retick']);
    writeFiles(folder, { 'climb.ts': SOURCE.replace('score: world.coins', 'score: 777') });
    expect((await retick(folder, ['verify', 'typed.json', '--json'])).json).toMatchObject([
      { outcome: { score: 777 } },
    ]);
  });

  test('is not blamed when only a stand-in for its cartridge is left', async () => {
    const folder = scratchFolder({ 'climb.ts': SOURCE });
    await retick(folder, ['record', 'climb.ts', '-o', 'old.retick']);
    rmSync(join(folder, '.retick'), { recursive: true });
    writeFiles(folder, { 'climb.ts': SOURCE.replace('height += 1', 'height += 2') });
    await retick(folder, ['record', 'climb.ts', '-o', 'new.retick']);
    const { status, stderr } = await retick(folder, ['diff', 'old.retick', 'new.retick']);
    expect(status).toBe(2);
    expect(stderr).toMatch(/^retick: old.retick: The cartridge \w+ that this replay was recorded with is missing/);
  });

  test('holds the setup and the commands that were given', async () => {
    const folder = scratchFolder();
    const commands = '[{"tick": 5, "name": "spawn", "args": ["left"]}]';
    await retick(folder, [
      'record',
      ARENA,
      '--ticks',
      9,
      '--setup',
      '{"bonus":4}',
      '--commands',
      commands,
      '-o',
      'a.json',
    ]);
    const { json } = await retick(folder, ['inspect', 'a.json', '--at', 5, '--json']);
    expect(json).toMatchObject({
      tick: 5,
      machines: { waves: { value: 'resting' } },
      world: { score: 4, mites: [{ at: { x: -50 } }] },
    });
  });
});

describe('convert', () => {
  test('goes to JSON and back to the same bytes, without the game', async () => {
    const folder = scratchFolder({ 'a.retick': BYTES });
    await retick(folder, ['convert', 'a.retick', 'a.json']);
    await retick(folder, ['convert', 'a.json', 'b.retick']);
    expect(readFileSync(join(folder, 'b.retick')).equals(BYTES)).toBe(true);
  });

  test('plays a script as people type it, and gives it checkpoints', async () => {
    const typed =
      '\uFEFF// climb a little\r\n{ "ticks": 100, "seed": 7, "game": "climb",\r\n "inputs": [{ "tick": 10, "held": ["up"] },], }\r\n';
    const folder = scratchFolder({ 'typed.json': typed });
    await retick(folder, ['convert', 'typed.json', 'a.retick', '--game', CLIMB]);
    expect(readReplay(readFileSync(join(folder, 'a.retick'))).replay).toHaveProperty('checkpoints.length', 3);
    const { json } = await retick(folder, ['inspect', 'a.retick', '--at', 100, '--json']);
    expect(json.world.height).toBe(start(climb, { seed: 7 }).state.world.height + 91);
  });
});

describe('inspect and diff', () => {
  test('list the events of a run', async () => {
    const folder = scratchFolder({ 'a.retick': BYTES });
    const { json } = await retick(folder, ['inspect', 'a.retick', '--events', '--game', CLIMB, '--json']);
    expect(json).toHaveLength(RUN.outcome.score);
    expect(json[0]).toEqual({ tick: expect.any(Number), type: 'coin_found', at: expect.any(Number) });
  });

  test('find the first tick and both values, and leave out what is ignored', async () => {
    const folder = scratchFolder({ 'a.json': script(), 'b.json': script({ inputs: [{ tick: 11, held: ['up'] }] }) });
    const { height } = start(climb, { seed: 7 }).state.world;
    const args = ['diff', 'a.json', 'b.json', '--game', CLIMB, '--json'];
    expect((await retick(folder, args)).json).toMatchObject({
      same: false,
      tick: 10,
      cause: 'input',
      changes: [{ path: 'world.height', a: height + 1, b: height }],
    });
    const ignoring = await retick(folder, [
      ...args,
      '--ignore',
      'world.height',
      '--ignore',
      'events',
      '--ignore',
      'world.a,world.b',
    ]);
    expect([ignoring.status, ignoring.json.same]).toEqual([0, true]);
    expect(ignoring.stderr).toMatch(
      /^The ignored path "world.a,world.b" matches nothing in either run\. To ignore several.*\n$/,
    );
  });

  test('take a share link', async () => {
    const server = createServer(({ url }, response) =>
      url === '/api/replays/abc/file' ? response.end(BYTES) : response.writeHead(404).end(),
    );
    await new Promise<void>((resolve) => server.listen(0, '127.0.0.1', resolve));
    onTestFinished(() => void server.close());
    const origin = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
    const links = [`${origin}/r/abc?t=5`, `${origin}/r/gone`, origin];
    const { json } = await retick(scratchFolder(), ['verify', ...links, '--game', CLIMB, '--json']);
    expect(json).toMatchObject([
      { ok: true, ticks: 1200 },
      { ok: false, message: expect.stringContaining('no such replay') },
      { ok: false, message: expect.stringContaining('not a share link') },
    ]);
  });
});

describe('bad input', () => {
  const changed = (at: number, to: number) => BYTES.map((byte, index) => (index === at ? to : byte));

  test('in one file is named on one line, and the other files are still verified', async () => {
    const files: Record<string, [string | Uint8Array, RegExp]> = {
      'damaged.retick': [changed(40, BYTES[40]! ^ 0xff), /damaged/i],
      'newer.retick': [changed(11, 9), /Upgrade Retick/],
      'newer.json': [script({ format: 3 }), /Upgrade Retick/],
      'picture.retick': [
        Uint8Array.of(0x89, 0x50, 0x4e, 0x47, 13, 10, 26, 10, 0, 0, 0, 13, 1, 2),
        /not a Retick replay/,
      ],
      'empty.retick': ['', /empty/],
      'huge.json': [' '.repeat(33 * 2 ** 20), /larger than the limit/],
      'cut.json': [script().slice(0, 30), /line 1, column/],
      'button.json': [script({ inputs: [{ tick: 1, held: ['jump'] }] }), /unknown button "jump"; climb has up, down/],
      'key.json': [script({ tics: 5 }), /tics is not a known key/],
      'other.json': [script({ game: 'pong' }), /replay of pong, but .* is climb/],
    };
    const folder = scratchFolder({ 'good.retick': BYTES });
    for (const [name, [content]] of Object.entries(files)) writeFiles(folder, { [name]: content });
    const names = [...Object.keys(files), 'absent.retick', '.'];
    const causes = [...Object.values(files).map(([, cause]) => cause), /no such file/, /is a folder/];

    const { status, stderr, json } = await retick(folder, [
      'verify',
      ...names,
      'good.retick',
      '--game',
      CLIMB,
      '--json',
    ]);
    const lines = stderr.trimEnd().split('\n');
    expect(status).toBe(2);
    expect(lines).toHaveLength(names.length + 1);
    names.forEach((name, index) => {
      expect(lines[index]).toContain(`retick: ${name}: `);
      expect(lines[index]).toMatch(causes[index]!);
    });
    expect(json.map(({ ok }: { ok: boolean }) => ok)).toEqual([...names.map(() => false), true]);
  });

  test('that is cut short plays to its last whole chunk and says so, and a forged checkpoint is a desync', async () => {
    const forged = { ...RUN.replay, checkpoints: RUN.replay.checkpoints.with(5, 1) };
    const folder = scratchFolder({ 'cut.retick': BYTES.slice(0, -40), 'forged.json': stringifyReplay(forged) });
    const { status, stderr, json } = await retick(folder, [
      'verify',
      'cut.retick',
      'forged.json',
      '--game',
      CLIMB,
      '--json',
    ]);
    expect(status).toBe(1);
    expect(json).toMatchObject([
      { ok: true, ticks: 960, finished: false },
      { ok: false, desync: { tick: 300 } },
    ]);
    expect(stderr).toContain('cut.retick is cut short. It plays to its last whole chunk, at tick 960.');
  });

  test.for<[string[], RegExp]>([
    [['record', 'pong', '-o', 'out.retick'], /no game "pong"/],
    [['record', CLIMB, '--bot', 'ace', '-o', 'out.retick'], /no bot "ace". It has: random/],
    [['record', CLIMB, '--seed', '1,000', '-o', 'out.retick'], /--seed.*whole number/],
    [['record', CLIMB, '--setup', '{level:2}', '-o', 'out.retick'], /--setup.*line 1, column 2/],
    [['convert', 'a.json', 'out.retick'], /no game "climb".*--game PATH/],
    [['convert', 'a.json', 'out.txt'], /must end in .json or .retick/],
    [['inspect', 'a.json', '--at', '101'], /no tick 101: this replay ends at tick 100/],
    [['diff', 'a.json'], /second replay/],
    [['diff', 'a.json', 'a.json', '--ignore', 'height'], /begins with world/],
    [['verfy'], /Did you mean verify/],
  ])('%j exits with 2 and one line, and writes nothing', async ([args, cause]) => {
    const folder = scratchFolder({ 'a.json': script(), 'out.retick': 'precious' });
    const { status, stdout, stderr } = await retick(folder, args);
    expect([status, stdout]).toEqual([2, '']);
    expect(stderr).toMatch(/^retick: .*\n$/);
    expect(stderr).toMatch(cause);
    expect(readdirSync(folder)).toEqual(['a.json', 'out.retick']);
    expect(readFileSync(join(folder, 'out.retick'), 'utf8')).toBe('precious');
  });
});

test('what a game logs stays out of a JSON result', async () => {
  const noisy = `console.log('loading');${SOURCE.replace('if (inputs[0].up)', "console.log('tick'); if (inputs[0].up)")}`;
  const folder = scratchFolder({ 'noisy.ts': noisy });
  const { json, stderr } = await retick(folder, ['record', 'noisy.ts', '--ticks', 2, '-o', 'a.retick', '--json']);
  expect(json.ticks).toBe(2);
  expect(stderr).toContain('loading');
  expect(existsSync(join(folder, 'a.retick'))).toBe(true);
});
