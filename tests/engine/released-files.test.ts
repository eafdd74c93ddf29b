// These files were written by a release. They are never rewritten: every later release must open them.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { readReplay, record, seal, start, verify } from '../../engine/index.ts';
import { digestOf } from '../../engine/replay/digest.ts';
import { Playback, recordBranch } from '../../engine/run/index.ts';
import { readFrozenCartridges } from '../../server/cartridges/frozen.ts';
import { loadGame } from '../../server/cartridges/load.ts';

const FOLDER = 'tests/fixtures/released/format-1';
const DIGEST = '03c08d8d7dc3083358b97d366a5cfc416081a05150feee0b595d7fb35bef94db';
const [cartridge] = await readFrozenCartridges(FOLDER);
const open = (name: string) => readReplay(readFileSync(join(FOLDER, name))).replay;

test.each(['finished.retick', 'finished.json'])('%s opens whole, and verifies on its frozen cartridge', (name) => {
  const replay = open(name);
  expect(replay).toMatchObject({ cartridge: cartridge.hash, setup: { bonus: 3 }, ending: { reason: 'quit' } });
  expect(digestOf(replay)).toBe(DIGEST);
  expect(verify(loadGame(cartridge), replay)).toEqual({ ok: true, ticks: 1234, outcome: { score: 18, over: false } });
});

test('an unfinished branch in live chunks opens whole, and verifies', () => {
  const replay = open('live-branch.retick');
  expect(replay).toMatchObject({ parent: { digest: DIGEST, tick: 333 }, meta: { note: 'A branch in live chunks' } });
  expect(replay.ending).toBeUndefined();
  expect(verify(loadGame(cartridge), replay)).toEqual({ ok: true, ticks: 700, outcome: { score: 12, over: false } });
});

test('checkpoints without an engine version are of engine 1, and a script without one gets engine 2', () => {
  const { engine, checkpoints, ...form } = JSON.parse(readFileSync(join(FOLDER, 'finished.json'), 'utf8'));
  const read = (fields) => readReplay(Buffer.from(JSON.stringify(fields))).replay;
  const game = loadGame(cartridge);
  expect(read({ ...form, checkpoints })).toEqual(open('finished.json'));
  expect(seal(game, read(form)).replay.engine).toBe(2);
  expect(record(game, { seed: 1, ticks: 1, bot: 'random' }).replay.engine).toBe(2);
});

test('a seed gives the same level in both engine versions', () => {
  const [game, replay] = [loadGame(cartridge), open('finished.retick')];
  expect(start(game, replay).state).toEqual(Playback.start(game, replay).simulation.snapshot());
});

test.each(['immer', 'fast'])('a branch of an engine 1 replay stays in engine 1, and verifies (%s)', (mode) => {
  const [game, parent] = [loadGame(cartridge), open('finished.retick')];
  const keyframe = Playback.start(game, parent).runTo(333).simulation.keyframe();
  const recorder = recordBranch(game, parent, keyframe, { mode });
  for (let tick = 0; tick < 200; tick++) recorder.tick([{ fire: tick % 7 === 0 }]);
  expect(recorder.replay.engine).toBe(1);
  expect(verify(game, recorder.replay)).toMatchObject({ ok: true, ticks: 533 });
});

test.each(['immer', 'fast'])('an engine 2 replay with Maps, Sets and typed arrays verifies (%s)', async (engine) => {
  const folder = 'tests/fixtures/released/engine-2';
  const [frozen] = await readFrozenCartridges(join(folder, 'cartridges'));
  const { replay } = readReplay(readFileSync(join(folder, 'shore/kinds.retick')));
  expect(replay).toMatchObject({ engine: 2, cartridge: frozen.hash });
  expect(verify(loadGame(frozen), replay, { engine })).toEqual({
    ok: true,
    ticks: 605,
    outcome: { score: 601, over: false },
  });
});

test.each(['moves.retick', 'moves.json'])('%s, of format 2, opens whole and verifies', async (name) => {
  const folder = 'tests/fixtures/released/format-2';
  const [words] = await readFrozenCartridges(folder);
  const { replay } = readReplay(readFileSync(join(folder, name)));
  expect(replay.moves.map(({ args }) => args[0])).toEqual(['<b>é ', 2, 'pause']);
  expect(verify(loadGame(words), replay)).toEqual({ ok: true, ticks: 130, outcome: { score: 49, over: true } });
});
