// These files were written by a release. They are never rewritten: every later release must open them.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { readReplay, verify } from '../../engine/index.ts';
import { digestOf } from '../../engine/replay/digest.ts';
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
