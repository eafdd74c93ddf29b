import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { readReplay } from '../../../engine/index.ts';
import { SHIPPED_GAMES } from '../../../server/cartridges/source.ts';
import { retick, scratchFolder } from '../../support/cli.ts';
import { toyGame } from '../../support/toy-game.ts';

async function fuzzToy(parts) {
  const folder = scratchFolder({ 'game.js': toyGame(parts) });
  const result = await retick(folder, ['fuzz', 'game.js', '--ticks', 1500, '-o', 'out.retick', '--json']);
  const bytes = readFileSync(join(folder, 'out.retick'));
  return { folder, result, bytes, replay: readReplay(bytes).replay };
}

const JUMP_FAR_RIGHT = {
  rule: 'if (pressed[0].jump && world.x > 60) world.n = -1;',
  more: "invariants: { 'x is whole': (world) => world.x % 1 === 0, 'stays above ground': (world) => world.n >= 0 },",
};

test('a broken invariant is shrunk to a few inputs, in a replay that verifies and opens at that tick', async () => {
  const { folder, result, replay, bytes } = await fuzzToy(JUMP_FAR_RIGHT);
  const { tick } = result.json;
  expect([result.status, result.json]).toMatchObject([1, { ok: false, invariant: 'stays above ground' }]);
  expect(replay).toMatchObject({ ticks: tick, meta: { openAt: tick }, playedBy: { bot: 'fuzz' } });
  expect(replay.inputs.length).toBeLessThanOrEqual(2);
  expect(tick).toBeLessThan(70);
  const at = async (when) => (await retick(folder, ['inspect', 'out.retick', '--at', when, '--json'])).json.world.n;
  expect([await at(tick - 1), await at(tick)]).toEqual([0, -1]);
  expect((await retick(folder, ['verify', 'out.retick'])).status).toBe(0);
  expect((await fuzzToy(JUMP_FAR_RIGHT)).bytes).toEqual(bytes);
});

test("an exception names the author's line, and its replay fails the same way", async () => {
  const { folder, result } = await fuzzToy({ rule: 'if (world.x < -30) world.items[0].hp = 1;' });
  expect(result.json).toMatchObject({ ok: false, invariant: null, tick: 31, inputs: 1 });
  expect(result.json.message).toContain('game.js:10:');
  const verified = await retick(folder, ['verify', 'out.retick']);
  expect([verified.status, verified.stdout + verified.stderr]).toEqual([1, expect.stringContaining('at tick 31')]);
});

test('commands and setup are tried from their schemas', async () => {
  const { replay } = await fuzzToy({
    more: `commands: {
      wait: { args: [], run() {} },
      split: { args: [{ type: 'integer', minimum: 0, maximum: 50 }], run(world, _, parts) { world.n = 6 / parts; } },
    },
    setup: { type: 'object', properties: { hard: { type: 'boolean' } } },`,
  });
  expect(replay).toMatchObject({ inputs: [], ending: { commands: [{ tick: 1, name: 'split', args: [0] }] } });
  expect(replay.setup).toEqual({});
});

test.each(SHIPPED_GAMES)('%s has invariants, and they hold', async (game) => {
  const folder = scratchFolder();
  const { status, stdout } = await retick(folder, ['fuzz', game, '--runs', 8, '--ticks', 2400]);
  expect([status, stdout]).toEqual([0, expect.stringMatching(/\d+ invariants held/)]);
  expect(existsSync(join(folder, 'failure.retick'))).toBe(false);
});

test('a game that fails to start is reported with the seed', async () => {
  const source = toyGame({}).replace('x: 0, n: 0', 'x: 0 / 0, n: 0');
  const { status, json } = await retick(scratchFolder({ 'game.js': source }), ['fuzz', 'game.js', '--json']);
  expect([status, json]).toMatchObject([1, { ok: false, tick: 0, seed: expect.any(Number) }]);
});
