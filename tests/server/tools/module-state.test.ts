import { join } from 'node:path';
import { afterAll, expect, test } from 'vitest';
import { encodeReplay } from '../../../engine/replay/index.ts';
import { record, seal } from '../../../engine/run/index.ts';
import { loadGame } from '../../../server/cartridges/load.ts';
import { Pool } from '../../../server/pool/pool.ts';
import { assessTask } from '../../../server/service/impact/assess.ts';
import { verifyTask as verifyFileTask } from '../../../server/service/replays/play-tasks.ts';
import { buildCartridge } from '../../../server/tools/build/build.ts';
import { fuzz } from '../../../server/tools/fuzz/fuzz.ts';
import { captureTask } from '../../../server/tools/goldens/capture.ts';
import { diffTask, recordTask, verifyTask } from '../../../server/tools/tasks.ts';
import { SearchHost } from '../../../viewer/pages/compare/search.ts';
import { scratchFolder } from '../../support/cli.ts';
import { toyGame } from '../../support/toy-game.ts';

const pool = new Pool({ threads: 1 });
afterAll(() => pool.close());

const OPTIONS = { seed: 1, ticks: 120, bot: 'random' };
const run = (task, input): Promise<Record<string, unknown>> => pool.run(task, input, { game: 'toy' });
const build = (parts) => buildCartridge(join(scratchFolder({ 'game.js': toyGame(parts) }), 'game.js'), pool);

test.each([
  ['a table', { top: 'const DECK = [1, 2, 3];', rule: 'if (tick === 5) world.n = DECK.reverse()[0];' }],
  ['a closure', { top: 'const next = ((n) => () => n++)(0);', rule: 'world.n = next();' }],
  ['a global', { top: 'globalThis.count ??= 0;', rule: 'world.n = globalThis.count++;' }],
  ['a built-in object', { top: 'Math.count ??= 0;', rule: 'world.n = Math.count++;' }],
])('state kept in %s changes no later verdict or recording', async (_, parts) => {
  const cartridge = await build(parts);
  const { replay } = await run(recordTask, { cartridge, options: OPTIONS });
  expect((await run(recordTask, { cartridge, options: OPTIONS })).replay).toEqual(replay);
  for (const _ of [1, 2]) expect(await run(verifyTask, { cartridge, replay })).toMatchObject({ ok: true });
  const capture = () => run(captureTask, { cartridge, script: replay });
  expect(await capture()).toEqual(await capture());
});

test('runs within one task share no module state either', async () => {
  const more = "invariants: { 'counts ticks': (world) => world.n <= 120 },";
  const cartridge = await build({ top: 'let count = 0;', rule: 'world.n = ++count;', more });
  const { replay } = record(loadGame(cartridge), OPTIONS);
  const side = { cartridge, replay };
  expect(await run(diffTask, { a: side, b: side })).toMatchObject({ same: true });
  const sealed = (inputs) => {
    const script = { game: replay.game, seed: 1, setup: {}, ticks: 120, inputs, commands: [] };
    return { cartridge, replay: seal(loadGame(cartridge), script).replay };
  };
  const parted = await run(diffTask, { a: sealed([]), b: sealed([{ tick: 90, player: 0, held: ['right'] }]) });
  expect(parted).toMatchObject({ tick: 90, changes: [{ path: 'world.x' }] });
  const request = { rules: 'rules.js', file: encodeReplay(replay) };
  const search = new SearchHost(async () => loadGame(cartridge));
  expect(await search.find({ sides: [request, request], ignore: [] }, () => {})).toMatchObject({ same: true });
  const impact = { before: cartridge, after: cartridge, file: encodeReplay(replay), ignore: [] };
  expect(await run(assessTask, impact)).toMatchObject({ class: 'identical' });
  expect((await fuzz(pool, cartridge, { seed: 1, ticks: 120, runs: 3 })).shrunk).toBeUndefined();
});

test('a file that was recorded after another run always desyncs, and the module state is named', async () => {
  const cartridge = await build({ top: 'let count = 0;', rule: 'world.n = ++count;' });
  const game = loadGame(cartridge);
  const [first, second] = [1, 2].map(() => record(game, OPTIONS).replay);
  const moduleState = expect.stringMatching(/^toy keeps module state, in count \(.*game\.js:2:5\)/);
  expect(await run(verifyTask, { cartridge, replay: first })).toMatchObject({ ok: true, moduleState });
  expect(await run(verifyTask, { cartridge, replay: second })).toMatchObject({ ok: false, moduleState });
  const stored = await run(verifyFileTask, { cartridge, file: encodeReplay(second!), pack: false });
  expect(stored).toMatchObject({ desync: { tick: 60 }, moduleState });
  const sound = await run(verifyFileTask, { cartridge, file: encodeReplay(first!), pack: false });
  expect(sound).toMatchObject({ desync: undefined, moduleState });
});

test('a desync of another kind is not blamed on module state', async () => {
  const cartridge = await build({ rule: 'world.n = Math.random();' });
  const { replay } = record(loadGame(cartridge), OPTIONS);
  expect(await run(verifyTask, { cartridge, replay })).toMatchObject({ ok: false, moduleState: undefined });
});
