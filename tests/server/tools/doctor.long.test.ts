import { join } from 'node:path';
import { afterAll, describe, expect, test } from 'vitest';
import { SHIPPED_GAMES } from '../../../server/cartridges/source.ts';
import { Pool } from '../../../server/pool/pool.ts';
import { buildCartridge } from '../../../server/tools/build/build.ts';
import { DOCTOR_DEFAULTS, diagnose } from '../../../server/tools/doctor/doctor.ts';
import { ARENA, CLIMB, retick, scratchFolder } from '../../support/cli.ts';
import { BLOCKS } from '../../support/hidden-faults.ts';
import { toyGame } from '../../support/toy-game.ts';

const pool = new Pool({ threads: 1 });
afterAll(() => pool.close());

const examine = async (game: string, ticks = 200) =>
  (await diagnose(pool, await buildCartridge(game), { seed: 1, ticks, runs: 4, replays: [] })).findings;
const examineToy = (parts, files = {}) =>
  examine(join(scratchFolder({ 'game.js': toyGame(parts), ...files }), 'game.js'));
const late = (rule: string) => `if (tick === 70) { ${rule} }`;
const never = (rule: string) => `if (tick < 0) { ${rule} }`;

describe('it names each kind of fault once, and nothing else', () => {
  test.each([
    ['random', { rule: 'world.n = Math.random();' }, /Math.random .* Use the tick's random/, 10],
    ['random', { rule: never('world.n = Math.random();') }, /Math.random/, 10],
    ['random', { top: 'const M = Math;', rule: "world.n = M['ran' + 'dom']();" }, /Math.random/, 10],
    ['random', { top: 'const { random: roll } = Math;', rule: never('roll();') }, /Math.random/, 2],
    ['clock', { rule: 'world.n = Date.now();' }, /Date.now .* Count ticks/, 10],
    ['clock', { rule: 'world.n = new Date().getTime();' }, /new Date\(\)/, 10],
    ['clock', { top: 'const began = performance.now();', rule: 'world.n = began;' }, /performance.now/, 2],
    ['approximated_math', { rule: 'world.n = Math.sin(tick);' }, /Math.sin .* Use math.sin/, 10],
    ['approximated_math', { rule: never('world.n = tick ** 1.5;') }, /\*\* .* Use math.pow/, 10],
    ['engine_dependent', { rule: 'world.items.sort(() => random.float() - 0.5);' }, /random.shuffle/, 10],
    ['engine_dependent', { rule: "world.n = 'a'.localeCompare('B');" }, /localeCompare/, 10],
    ['module_state', { top: 'let nextId = 0;', rule: late('world.n = nextId++;') }, /world.n = 1 .* own nextId/, 2],
    ['module_state', { top: 'let seen = false;', rule: 'seen ||= tick === 5; if (seen) world.n++;' }, /own seen/, 2],
    ['module_state', { top: 'let calls = 0;', rule: 'if (++calls === 30) world.n++;' }, /own calls/, 2],
    ['module_state', { top: 'const log = [];', rule: 'world.n = log.push(tick);' }, /own log/, 2],
    [
      'module_constant',
      { top: 'const SLIME = { stats: { hp: 3 } };', rule: late('world.items.push({ ...SLIME });') },
      /world.items\[0\].stats is the module's own SLIME.stats.* Store copy/,
      2,
    ],
    [
      'module_constant',
      { top: 'const SLIME = deepFreeze({ hp: 3 });', rule: late('world.items.push(SLIME);') },
      /world.items\[0\] is the module's own SLIME/,
      2,
    ],
    ['shared_object', { rule: late('world.items.push(world.player.at);') }, /world.items\[0\] and world.player.at/],
    ['shared_object', { rule: late('world.player.self = world.player;') }, /world.player.self and world.player/],
    ['lossy_value', { rule: late('world.n = 0 / 0;') }, /world.n is NaN/],
    ['lossy_value', { rule: late('world.n = world.missing;') }, /world.n is undefined/],
    ['lossy_value', { rule: late('world.n = new WeakMap();') }, /world.n is a WeakMap/],
    ['module_constant', { top: 'const GRID = new Uint8Array(2);', rule: late('world.n = GRID;') }, /own GRID/, 2],
    ['lossy_value', { top: 'class Slime {}', rule: late('world.n = new Slime();') }, /world.n is a Slime/],
    ['key_order', { rule: late('world.items.push(Object.keys(world.stock)[0]);') }, /keys of world.stock reversed/],
    ['exception', { rule: late('world.missing.hp = 1;') }, /Cannot set properties of undefined/, 10],
  ])('%s (%#)', async (kind, parts, message, line) => {
    const findings = await examineToy(parts);
    expect(findings).toMatchObject([{ kind, message: expect.stringMatching(message) }]);
    if (line) expect(findings[0].place).toContain(`game.js:${line}:`);
    if (parts.rule.includes('tick === 70')) expect(findings[0].tick).toBe(70);
  });

  test('a package counts only for what play reaches', async () => {
    const files = {
      'node_modules/dice/index.js':
        'module.exports = { clamp: (n) => Math.min(n, 5), roll: () => Math.random(), now: () => Date.now() };',
    };
    const top = "import dice from 'dice';";
    expect(await examineToy({ top, rule: 'world.n = dice.clamp(tick);' }, files)).toEqual([]);
    expect(await examineToy({ top, rule: 'world.n = dice.roll();' }, files)).toMatchObject([{ kind: 'random' }]);
  });
});

describe('it stays quiet', () => {
  test.each([
    ['scratch space', { top: 'const cells = new Int32Array(4);', rule: 'cells.fill(tick); world.n = cells[2];' }],
    ['a cache of a pure function', { top: 'const roots = {};', rule: 'world.n = roots[tick] ??= Math.sqrt(tick);' }],
    ['a copied table', { top: 'const SLIME = { at: { x: 1 } };', rule: late('world.items.push(copy(SLIME));') }],
    ['the sign of zero', { rule: 'world.x = Math.sign(1 / world.n); world.n = -0;' }],
    ['structuredClone', { rule: late('world.items.push(structuredClone(world.player));') }],
    [
      'a Map, a Set and a typed array',
      {
        rule: `world.kept ??= [new Map(), new Set(), new Int8Array(2)];
          world.n = world.kept[0].set(tick % 7, { tick }).size + world.kept[1].add(tick % 5).size + world.kept[2][1]++;`,
      },
    ],
    ['sorted keys', { rule: 'world.items = Object.keys(world.stock).sort();' }],
    ['exact arithmetic', { rule: 'world.n = math.sin(tick) + 2 ** 32 + Math.floor(Math.PI); // Math.random()' }],
    [
      'a bot that rolls dice',
      { top: 'const wild = () => () => ({ left: Math.random() < 0.5 });', more: 'bots: { wild },' },
    ],
  ])('on %s', async (_, parts) => {
    expect(await examineToy(parts)).toEqual([]);
  });

  test('on a view', async () => {
    const view = 'export default { width: 9, height: 9, draw: (c) => c.fillRect(Math.random(), Date.now(), 1, 1) };';
    expect(await examineToy({}, { 'view.js': view })).toEqual([]);
  });

  test.each([CLIMB, ARENA, ...SHIPPED_GAMES])('on %s', async (game) => {
    expect(await examine(game, 400)).toEqual([]);
  });
});

test('the command says where, exits 1, and examines a given replay beyond its own runs', async () => {
  const folder = scratchFolder({
    'game.js': toyGame({ rule: 'if (tick === 150) world.n = 1 / 0;' }),
    'long.json': '{ "game": "toy", "seed": 1, "ticks": 200 }',
  });
  const short = await retick(folder, ['doctor', 'game.js', '--ticks', 100, '--json']);
  const reach = { share: 0.75, branchesRun: 3, branches: 4, neverRan: [] };
  expect([short.status, short.json]).toEqual([0, { ok: true, ticks: 400, findings: [], reach }]);
  const long = await retick(folder, ['doctor', 'game.js', 'long.json']);
  expect([long.status, long.stdout]).toEqual([1, expect.stringContaining('tick 150: world.n is Infinity')]);
  expect(long.stdout).toContain('Play ran 100% of the rules (4 of 4 branches). Every function ran.');
});

test.each([
  ['exception', BLOCKS, [1, 2]],
  // Nothing fails in plain play here, so the landing is examined only because it runs new code.
  [
    'module_state',
    `let landed = 0; ${BLOCKS.replace('down + 1][x + across] = 1', 'down][x + across] = ++landed')}`,
    [1],
  ],
])('with its defaults it gets past a quit button, to the %s of a first landing', async (kind, source, seeds) => {
  const cartridge = await buildCartridge(join(scratchFolder({ 'game.js': source }), 'game.js'));
  for (const seed of seeds) {
    const { findings } = await diagnose(pool, cartridge, { ...DOCTOR_DEFAULTS, seed, replays: [] });
    expect(findings).toMatchObject([{ kind }]);
  }
});
