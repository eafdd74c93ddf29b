import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, describe, expect, test } from 'vitest';
import { readReplay, record, Timeline, verify } from '../../../engine/index.ts';
import { loadGame } from '../../../server/cartridges/load.ts';
import { SHIPPED_GAMES } from '../../../server/cartridges/source.ts';
import { Pool } from '../../../server/pool/pool.ts';
import { buildCartridge } from '../../../server/tools/build/build.ts';
import { FUZZ_DEFAULTS, fuzz } from '../../../server/tools/fuzz/fuzz.ts';
import { retick, scratchFolder } from '../../support/cli.ts';
import { BLOCKS, COMBINATION, gameThatNeedsAbstinence, SAFE } from '../../support/hidden-faults.ts';
import { toyGame } from '../../support/toy-game.ts';

const pool = new Pool({ threads: 1 });
afterAll(() => pool.close());

const build = (source) => buildCartridge(join(scratchFolder({ 'game.js': source }), 'game.js'));
const fuzzWith = (cartridge, options = {}, workers = pool) =>
  fuzz(workers, cartridge, { ...FUZZ_DEFAULTS, ...options });

const JUMP_FAR_RIGHT = {
  rule: 'if (pressed[0].jump && world.x > 60) world.n = -1;',
  more: "invariants: { 'x is whole': (world) => world.x % 1 === 0, 'stays above ground': (world) => world.n >= 0 },",
};

test('a broken invariant is shrunk to a few inputs, in a replay that verifies and opens at that tick', async () => {
  const folder = scratchFolder({ 'game.js': toyGame(JUMP_FAR_RIGHT) });
  const result = await retick(folder, ['fuzz', 'game.js', '-o', 'out.retick', '--json']);
  const { replay } = readReplay(readFileSync(join(folder, 'out.retick')));
  const { tick } = result.json;
  expect([result.status, result.json]).toMatchObject([
    1,
    { ok: false, invariant: 'stays above ground', inputs: replay.inputs.length, reach: { share: 1, neverRan: [] } },
  ]);
  expect(replay).toMatchObject({ ticks: tick, meta: { openAt: tick }, playedBy: { bot: 'fuzz' } });
  expect(replay.inputs.length).toBeLessThanOrEqual(2);
  expect(tick).toBeLessThan(70);
  // With no --game, so the command has kept the cartridge.
  expect((await retick(folder, ['inspect', 'out.retick', '--at', tick, '--json'])).json.world.n).toBe(-1);
  const cartridge = await buildCartridge(join(folder, 'game.js'));
  expect(verify(loadGame(cartridge), replay).ok).toBe(true);
  expect(new Timeline(loadGame(cartridge), replay).seek(tick - 1).world.n).toBe(0);
  expect((await fuzzWith(cartridge)).shrunk.replay).toEqual(replay);
});

test("an exception names the author's line, and its replay fails the same way", async () => {
  const folder = scratchFolder({ 'game.js': toyGame({ rule: 'if (world.x < -30) world.items[0].hp = 1;' }) });
  const result = await retick(folder, ['fuzz', 'game.js', '-o', 'out.retick', '--json']);
  expect(result.json).toMatchObject({ ok: false, invariant: null, tick: 31, inputs: 1 });
  expect(result.json.message).toContain('game.js:10:');
  const verified = await retick(folder, ['verify', 'out.retick']);
  expect([verified.status, verified.stdout + verified.stderr]).toEqual([1, expect.stringContaining('at tick 31')]);
});

test('commands and setup are tried from their schemas', async () => {
  const more = `commands: {
      wait: { args: [], run() {} },
      split: { args: [{ type: 'integer', minimum: 0, maximum: 50 }], run(world, _, parts) { world.n = 6 / parts; } },
    },
    setup: { type: 'object', properties: { hard: { type: 'boolean' } } },`;
  const { replay } = (await fuzzWith(await build(toyGame({ more })))).shrunk;
  expect(replay).toMatchObject({ inputs: [], ending: { commands: [{ tick: 1, name: 'split', args: [0] }] } });
  expect(replay.setup).toEqual({});
});

test('moves are tried with text, and shrunk to those that the fault needs', async () => {
  const more = `moves: {
      rest: { run() {} },
      say: { args: [{ type: 'string' }], run(world, _, text) { if (text.includes('é')) world.n += 1; } },
    },
    invariants: { 'has one accent at most': (world) => world.n < 2 },`;
  const { replay } = (await fuzzWith(await build(toyGame({ more })))).shrunk;
  const move = { name: 'say', args: [expect.stringContaining('é')] };
  expect(replay).toMatchObject({ inputs: [], moves: [move, move] });
  expect(replay.ticks).toBeLessThanOrEqual(2);
});

test.each(SHIPPED_GAMES)('%s has invariants, and they hold', async (game) => {
  const { invariants, shrunk, reach } = await fuzzWith(await buildCartridge(game), { runs: 8, ticks: 2400 });
  expect(shrunk).toBeUndefined();
  expect(invariants).toBeGreaterThan(0);
  expect(reach.share).toBeGreaterThan(0.4);
  expect(reach.neverRan.filter(({ place }) => /bot|kit|invariants/.test(place))).toEqual([]);
});

test('an all-clear says what never ran, and writes no file', async () => {
  const top = 'function win(world) { world.n = 1; }';
  const more = "invariants: { 'x is whole': (world) => world.x % 1 === 0 },";
  const folder = scratchFolder({ 'game.js': toyGame({ top, rule: 'if (tick > 50) win(world);', more }) });
  const { status, stdout } = await retick(folder, ['fuzz', 'game.js', '--runs', 2, '--ticks', 50]);
  expect([status, stdout.trimEnd().split('\n')]).toEqual([
    0,
    [
      'toy: no rule failed in 2 runs and 100 ticks, and 1 invariant held.',
      'Play ran 60% of the rules (3 of 5 branches). 1 function never ran:',
      '  game.js:2:1  win',
    ],
  ]);
  expect(existsSync(join(folder, 'failure.retick'))).toBe(false);
});

describe('with its defaults it finds', () => {
  test.each(['up', 'fire', 'map', 'menu'])('a fault that needs 600 ticks without %s', async (button) => {
    const cartridge = await build(gameThatNeedsAbstinence(button));
    for (const seed of [1, 2, 3])
      expect((await fuzzWith(cartridge, { seed })).shrunk?.failure).toMatchObject({ invariant: 'never overheats' });
  });

  test('the fault of a first landing, in a game where the random bot keeps pressing quit', async () => {
    const cartridge = await build(BLOCKS);
    for (const seed of [1, 2, 3]) {
      expect(record(loadGame(cartridge), { seed, ticks: 3600, bot: 'random' }).fault).toBeUndefined();
      expect((await fuzzWith(cartridge, { seed })).shrunk?.failure.message).toContain('game.js:11:');
    }
  });

  test('a fault behind twelve gates, which as many runs from tick 0 miss', async () => {
    const cartridge = await build(SAFE);
    const { shrunk, runs } = await fuzzWith(cartridge);
    const pressed = shrunk.script.inputs.flatMap(({ held }, index, all) =>
      held.filter((button) => !all[index - 1]?.held.includes(button)),
    );
    expect(pressed.slice(-COMBINATION.length)).toEqual(COMBINATION);
    const blind = { threads: 1, run: (task, input, options) => pool.run(task, { ...input, from: undefined }, options) };
    expect((await fuzzWith(cartridge, { runs }, blind)).shrunk).toBeUndefined();
  });
});

test('a game that fails to start is reported with the seed', async () => {
  const source = toyGame({}).replace('x: 0, n: 0', 'x: 0 / 0, n: 0');
  const { status, json } = await retick(scratchFolder({ 'game.js': source }), ['fuzz', 'game.js', '--json']);
  expect([status, json]).toMatchObject([1, { ok: false, tick: 0, seed: expect.any(Number) }]);
});
