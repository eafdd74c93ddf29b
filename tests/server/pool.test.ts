import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { Pool } from '../../server/pool/pool.ts';
import { buildCartridge } from '../../server/tools/build/build.ts';
import { verifyTask } from '../../server/tools/tasks.ts';
import { BIN, scratchFolder } from '../support/cli.ts';
import { toyGame } from '../support/toy-game.ts';

const script = (ticks) => ({ game: 'toy', seed: 1, setup: {}, ticks, inputs: [], commands: [] });
const build = (parts) => buildCartridge(join(scratchFolder({ 'game.js': toyGame(parts) }), 'game.js'));

const SMALL = { memoryMegabytes: 64 };
const MEMORY = /toy was stopped at tick 9: it passed its memory limit of 64 MB/;
const atTick9 = (code) => `if (tick === 9) { ${code} }`;
const hoarding = (value) => atTick9(`for (const all = []; ; ) all.push(${value});`);
const play = (pool, cartridge, ticks, options = {}) =>
  pool.run(verifyTask, { cartridge, replay: script(ticks) }, { game: 'toy', ...options });

function openPool(options = {}) {
  const pool = new Pool({ threads: 1, ...options });
  onTestFinished(() => pool.close());
  return pool;
}

test.each([
  [
    'loops',
    { stallMilliseconds: 500 },
    {},
    'while (tick === 9);',
    /at tick 9: the tick did not .* around .*game\.js:10:/,
  ],
  ['is slow', {}, { timeLimitMilliseconds: 600 }, 'for (let i = 0; i < 1e6; i++) world.n ^= i;', /time limit of 1 s/],
  ['grows one array', SMALL, {}, hoarding('0.5'), MEMORY],
  ['hoards typed arrays', SMALL, {}, hoarding('new Uint8Array(2 ** 24).fill(1)'), MEMORY],
  [
    'hoards WebAssembly memory',
    SMALL,
    {},
    hoarding('new Uint8Array(new WebAssembly.Memory({ initial: 256 }).buffer).fill(1)'),
    MEMORY,
  ],
  ['hoards strings', SMALL, {}, hoarding("'x'.repeat(2 ** 25).toUpperCase()"), MEMORY],
  ['exits', {}, {}, atTick9('globalThis.process.exit(0)'), /at tick 9: it ended its process with status 0/],
])('a game that %s is stopped, and the next task still runs', async (_, poolOptions, runOptions, rule, message) => {
  const pool = openPool(poolOptions);
  const [runaway, sound] = await Promise.all([build({ rule }), build({})]);
  const [first, second] = [play(pool, runaway, 1e6, runOptions), play(pool, sound, 50)];
  await expect(first).rejects.toThrow(message);
  expect(await second).toMatchObject({ ok: true, ticks: 50 });
});

test.each([
  ['for (;;);', /game\.js was stopped before it began: its code did not load within 0\.5 s.* around .*game\.js:2:/],
  ['globalThis.process.exit(3);', /before it began: it ended its process with status 3/],
])('a game whose top level runs %s fails to build', async (top, message) => {
  const built = buildCartridge(
    join(scratchFolder({ 'game.js': toyGame({ top }) }), 'game.js'),
    openPool({ stallMilliseconds: 500 }),
  );
  await expect(built).rejects.toMatchObject({ code: 'bad_game', message: expect.stringMatching(message) });
});

test('time in which a game does not get the processor hardly counts against it', async () => {
  const rule = atTick9('Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 900)');
  const played = play(openPool({ stallMilliseconds: 600 }), await build({ rule }), 20, { timeLimitMilliseconds: 600 });
  expect(await played).toMatchObject({ ok: true });
});

test('a task that nobody awaits is stopped, and another client never waits for it', async () => {
  const pool = openPool({ stallMilliseconds: 1e6 });
  const [endless, sound] = await Promise.all([build({ rule: 'while (tick === 9);' }), build({})]);
  const gone = new AbortController();
  const abandoned = [1, 2].map(() => play(pool, endless, 50, { signal: gone.signal }).catch((reason) => reason));
  const behind = play(pool, sound, 50);
  expect(await play(pool, sound, 50, { client: 'other' })).toMatchObject({ ok: true });
  gone.abort('gone');
  expect(await Promise.all(abandoned)).toEqual(['gone', 'gone']);
  expect(await behind).toMatchObject({ ok: true });
});

test.each([
  ['setImmediate(() => {})', true],
  ['setTimeout(() => {}, 1000)', false],
  ['[].constructor.prototype.last = 1', false],
])('after %s, whether the process takes the next task is %s', async (code, isKept) => {
  const pool = openPool();
  const cartridge = await build({ rule: atTick9(`${code}; throw new Error(globalThis.process.pid);`) });
  const [first, second] = [await play(pool, cartridge, 9), await play(pool, cartridge, 9)];
  expect(first.fault.message === second.fault.message).toBe(isKept);
});

test('an input is loaded only when its turn comes, and a failure to load it frees the slot', async () => {
  const pool = openPool();
  const cartridge = await build({});
  const load = vi.fn(async () => ({ cartridge, replay: script(5) }));
  const broken = pool.run(verifyTask, () => Promise.reject('lost'), { game: 'toy' });
  const played = pool.run(verifyTask, load, { game: 'toy' });
  expect(load).not.toHaveBeenCalled();
  await expect(broken).rejects.toBe('lost');
  expect(await played).toMatchObject({ ok: true });
});

test("a game's warnings are shown, and a stuck process ends when its parent is killed", async () => {
  const folder = scratchFolder({ 'game.js': toyGame({ rule: atTick9("console.warn('stuck'); for (;;);") }) });
  const parent = spawn(process.execPath, [BIN, 'record', 'game.js', '-o', 'a.retick'], {
    cwd: folder,
    env: { ...process.env, RETICK_TICK_SECONDS: '1000' },
  });
  onTestFinished(() => void parent.kill('SIGKILL'));
  expect(String((await once(parent.stderr, 'data'))[0])).toBe('stuck\n');
  parent.kill('SIGKILL');
  // The pipe closes only when no process holds it.
  await once(parent, 'close');
});
