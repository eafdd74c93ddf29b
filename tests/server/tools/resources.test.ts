import { join } from 'node:path';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { encodeReplay } from '../../../engine/index.ts';
import type { Cartridge } from '../../../server/cartridges/cartridge.ts';
import { Pool } from '../../../server/pool/pool.ts';
import { assessTask } from '../../../server/service/impact/assess.ts';
import { buildCartridge } from '../../../server/tools/build/build.ts';
import { diagnose } from '../../../server/tools/doctor/doctor.ts';
import { judgeTask } from '../../../server/tools/goldens/judge.ts';
import { diffTask, type Recorded, recordTask, stateTask, verifyTask } from '../../../server/tools/tasks.ts';
import { scratchFolder } from '../../support/cli.ts';
import { editedPile, NUDGED, PILE } from '../../support/pile.ts';

/** (module (memory (export "memory") 1) (func (export "bump") (i32.store (i32.const 0) (i32.add (i32.load (i32.const 0)) (i32.const 3))))) */
const COUNTER_WASM = Buffer.from(
  '0061736d010000000104016000000302010005030100010711020462756d700000066d656d6f727902000a11010f004100410028020041036a3602000b',
  'hex',
);
const counterGame = (prepare: string) => `import { defineGame } from 'retick';
import bytes from './counter.wasm';
let compiled;
const make = () => new WebAssembly.Instance(compiled).exports;
export default defineGame({
  id: 'counter', version: 1, input: {},
  resources: { counter: {
    async prepare() { ${prepare} },
    create: make,
    save: ({ memory }) => new Uint8Array(memory.buffer, 0, 4),
    load(saved) { const live = make(); new Uint8Array(live.memory.buffer).set(saved); return live; },
  } },
  init: () => ({}),
  tick: (world, { resources }) => resources.counter.bump(),
  outcome: (world, machines, { counter }) => ({ score: new Int32Array(counter.memory.buffer)[0], over: false }),
});`;

const pool = new Pool({ threads: 1 });
const run = (task, input) => pool.run(task, input, { game: 'pile' });
const recordWith = (cartridge) => run(recordTask, { cartridge, options: { seed: 1, ticks: 100, bot: 'random' } });
const buildCounter = (prepare: string) =>
  buildCartridge(
    join(scratchFolder({ 'game.ts': counterGame(prepare), 'counter.wasm': COUNTER_WASM }), 'game.ts'),
    pool,
  );

let cartridge: Cartridge;
let recorded: Recorded;
beforeAll(async () => {
  cartridge = await buildCartridge(PILE, pool);
  recorded = await recordWith(cartridge);
});
afterAll(() => pool.close());

test('a Rapier game verifies in both tick modes, and its state shows the bodies', async () => {
  const { replay } = recorded;
  for (const engine of ['fast', 'immer'])
    expect(await run(verifyTask, { cartridge, replay, engine })).toMatchObject({ ok: true, moduleState: undefined });
  const { state } = await run(stateTask, { cartridge, replay, tick: 50 });
  expect(state.resources.physics.bodies).toHaveLength(20);
  expect(state).not.toHaveProperty('savedResources');
});

test('a diff, a golden and impact name the body that moved', async () => {
  const { replay, outcome } = recorded;
  const after = await buildCartridge(editedPile(NUDGED), pool);
  const found = { tick: 42, changes: [{ path: 'resources.physics.bodies[17].x', b: 9 }] };
  expect(await run(diffTask, { a: { cartridge, replay }, b: { cartridge: after, replay } })).toMatchObject(found);
  const trial = { replay, outcome, reach: [], ignore: [], current: after, frozen: cartridge };
  expect(await run(judgeTask, trial)).toMatchObject({ ok: false, ...found });
  const assessment = await run(assessTask, { before: cartridge, after, file: encodeReplay(replay), ignore: [] });
  expect(assessment).toMatchObject({ tick: 42, field: 'resources.physics.bodies[*].x' });
});

test('a game can import a .wasm file', async () => {
  const counter = await buildCounter('compiled = await WebAssembly.compile(bytes);');
  const { replay, outcome } = await recordWith(counter);
  expect(outcome.score).toBe(300);
  expect(await run(verifyTask, { cartridge: counter, replay })).toMatchObject({ ok: true });
});

test('a prepare that throws is named, with its line', async () => {
  const counter = await buildCounter("throw new Error('no engine');");
  await expect(recordWith(counter)).rejects.toThrow(/resources\.counter\.prepare: no engine \(.*game\.ts:8:/);
});

const examine = async (cartridge) => {
  const replays = [{ game: cartridge.game, seed: 1, setup: {}, ticks: 70, inputs: [], commands: [] }];
  return (await diagnose(pool, cartridge, { seed: 1, ticks: 70, replays })).findings;
};

test('the doctor finds nothing wrong with Rapier', async () => {
  expect(await examine(cartridge)).toEqual([]);
});

test.each([
  ['a field that save leaves out', 'if (++b.age === 30) world.n++;', 'lossy_resource', /resources\.b misses/],
  [
    'a load that goes wrong ticks later',
    'if (--b.fuse === 0) b.n++;',
    'lossy_resource',
    /from tick 0, .*resources\.b misses/,
  ],
  ['module state beside sound resources', 'b.n += ++calls;', 'module_state', /own calls,/],
  ["a package's clock that reaches a resource", 'b.n += time();', 'clock', /performance\.now/],
])('the doctor names %s', async (_, rule, kind, message) => {
  const game = `import { defineGame } from 'retick';
import { time } from 'timer';
let calls = 0, table;
const box = () => ({
  prepare() { table = [1]; },
  create: () => ({ n: 0, age: 0, fuse: 0 }),
  save: ({ n }) => Uint8Array.of(n),
  load: ([n]) => ({ n, age: 0, fuse: 5 }),
});
export default defineGame({
  id: 'boxes', version: 1, input: {}, resources: { a: box(), b: box() }, init: () => ({ n: 0 }),
  tick(world, { resources: { a, b } }) { a.n += table[0]; ${rule} },
  outcome: () => ({ score: 0, over: false }),
});`;
  const folder = scratchFolder({
    'game.ts': game,
    'node_modules/timer/index.js': 'export const time = () => performance.now();',
  });
  const findings = await examine(await buildCartridge(join(folder, 'game.ts'), pool));
  expect(findings).toContainEqual(expect.objectContaining({ kind, message: expect.stringMatching(message) }));
  expect(new Set(findings.map((finding) => finding.kind)).size).toBe(1);
});
