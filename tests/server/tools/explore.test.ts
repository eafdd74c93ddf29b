import { basename, join } from 'node:path';
import { afterAll, expect, test } from 'vitest';
import { record, verify } from '../../../engine/index.ts';
import { loadGame } from '../../../server/cartridges/load.ts';
import { SHIPPED_GAMES } from '../../../server/cartridges/source.ts';
import { Pool, withPool } from '../../../server/pool/pool.ts';
import { buildCartridge } from '../../../server/tools/build/build.ts';
import { explore } from '../../../server/tools/explore/explore.ts';
import { MarkedRules } from '../../../server/tools/explore/marked.ts';
import { fuzz } from '../../../server/tools/fuzz/fuzz.ts';
import { scratchFolder } from '../../support/cli.ts';
import { SAFE } from '../../support/hidden-faults.ts';
import { toyGame } from '../../support/toy-game.ts';

const pool = new Pool({ threads: 1 });
afterAll(() => pool.close());

const build = (source, files = {}) => buildCartridge(join(scratchFolder({ 'game.js': source, ...files }), 'game.js'));
const reachOf = async (cartridge) => (await fuzz(pool, cartridge, { seed: 1, runs: 4, ticks: 20 })).reach;

test('a seed gives the same runs however many cores there are, and none plays more than its ticks', async () => {
  const cartridge = await build(SAFE);
  const runsOn = async (workers) => {
    const runs = [];
    for await (const run of explore(workers, cartridge, { seed: 5, runs: 40, ticks: 200, checksInvariants: true }))
      runs.push(run);
    return runs;
  };
  const alone = await runsOn(pool);
  expect(await runsOn({ threads: 16, run: (...job) => pool.run(...job) })).toEqual(alone);
  expect(await withPool(runsOn, { threads: 2 })).toEqual(alone);
  expect(alone.map(({ ticks }) => ticks)).toEqual(Array(40).fill(200));
  expect(alone.some(({ plays }) => plays.length > 1)).toBe(true);
});

test('the functions that never ran are listed by name, file and line, without bots, packages or the kit', async () => {
  const top = `import { spawn, guess } from './boss.js'; import dice from 'dice'; import * as kit from 'retick/kit';
    const hit = () => 1; export const spare = () => 2;`;
  const rule = 'world.n = hit() + Object.keys(kit).length; if (tick < 0) spawn(dice.roll(), guess());';
  const more = `bots: { own: () => () => ({ left: guess() }), lazy: () => () => (spare() ? {} : spare()) },
    invariants: { fine: () => true || spare() }, idle: () => false,`;
  const { neverRan } = await reachOf(
    await build(toyGame({ top, rule, more }), {
      'node_modules/dice/index.js': 'module.exports = { roll: () => 4 };',
      'boss.js': [
        'const hit = () => [1].map((n) => n);',
        'export function spawn() { return hit() + new Boss().roar(); }',
        'class Boss { roar() {} }',
        'export const guess = () => true;',
      ].join('\n'),
    }),
  );
  expect(neverRan.map(({ name, place }) => `${basename(place).replace(/:\d+$/, '')} ${name}`)).toEqual([
    'boss.js:1 hit',
    'boss.js:2 spawn',
    'boss.js:3 roar',
    'boss.js:4 guess',
  ]);
});

test('a CommonJS game counts the functions of a module that it requires', async () => {
  const source = toyGame({ top: "const boss = require('./boss.js');", rule: 'if (tick < 0) boss.spawn();' })
    .replace(/import (.*) from 'retick'/, "const $1 = require('retick')")
    .replace('export default', 'exports.default =');
  const { neverRan } = await reachOf(
    await build(source, { 'boss.js': 'function make() {}\nexport { make as spawn };' }),
  );
  expect(neverRan.map(({ name }) => name)).toEqual(['make']);
});

test('each kind of branch counts, and marking it changes nothing', async () => {
  const rule = `if (tick < 0) world.n = 1; else if (tick > 0) world.n += 2; else return;
    for (const item of world.items) if (item) continue;
    outer: for (let i = 0; i < 2; i++) while (true) continue outer;
    switch (world.n % 2) { case 1: case 3: world.n = 0; break; default: world.n += (() => ({ by: 2 }))().by; }
    try { world.n += tick > 0 ? 2 : tick < 0 ? 4 : 6; } catch { world.n = 0; }
    world.n += (tick < 0 && 2) || 0;`;
  const cartridge = await build(toyGame({ rule }));
  // Three of these are init, tick and outcome.
  expect(await reachOf(cartridge)).toMatchObject({ branchesRun: 11, branches: 21, neverRan: [] });
  expectSamePlay(cartridge, 'random');
});

test.each(SHIPPED_GAMES)('the marked rules of %s play as its own do', async (game) => {
  expectSamePlay(await buildCartridge(game), 'skilled');
});

function expectSamePlay(cartridge, bot) {
  const { replay } = record(loadGame(cartridge), { seed: 3, ticks: 300, bot });
  const marks = new Uint8Array(MarkedRules.of(cartridge).branches.length);
  const marked = MarkedRules.of(cartridge).load(marks, (branch) => marks.set([1], branch));
  expect(verify(marked, replay).ok).toBe(true);
  expect(marks).toContain(1);
}

test("an endless loop in marked rules is placed at the author's line", async () => {
  const top = 'const sign = (n) => (n > 0 ? 1 : n < 0 ? -1 : 0) || (n && 1) || (n ? 2 : 0);';
  const cartridge = await build(toyGame({ top, rule: 'world.n = sign(tick); while (tick === 3);' }));
  const fuzzing = withPool((hasty) => fuzz(hasty, cartridge, { seed: 1, runs: 1, ticks: 9 }), {
    stallMilliseconds: 300,
  });
  await expect(fuzzing).rejects.toThrow(/at tick 3: .* around .*game\.js:10:/);
});
