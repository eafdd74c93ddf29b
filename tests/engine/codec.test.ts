import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { createRandom, defineGame, encodeReplay, readReplay, record, seal, verify } from '../../engine/index.ts';
import { ByteWriter } from '../../engine/replay/bytes.ts';
import { writeChunk } from '../../engine/replay/chunks.ts';
import { digestOf } from '../../engine/replay/digest.ts';
import { stringifyReplay } from '../../engine/replay/json.ts';
import { recordBranch } from '../../engine/run/branch.ts';
import { Cursor } from '../../engine/run/cursor.ts';
import { Playback } from '../../engine/run/playback.ts';
import { Recorder } from '../../engine/run/recorder.ts';
import arena from '../support/arena.ts';
import { arenaScripts, emptyScript, SEEDED } from '../support/scripts.ts';

const { replay } = record(arena, { seed: 9, ticks: 1000, bot: 'random' });
const file = encodeReplay(replay);

describe('round trips', () => {
  test('through the binary form and through JSON', () => {
    fc.assert(
      fc.property(arenaScripts, (script) => {
        const sealed = seal(arena, script).replay;
        expect(readReplay(encodeReplay(sealed))).toEqual({ replay: sealed, cutShort: false });
        expect(readReplay(Buffer.from(stringifyReplay(sealed))).replay).toEqual(sealed);
      }),
      SEEDED,
    );
  });

  test('chunk boundaries mean nothing, and every prefix of live chunks verifies', () => {
    fc.assert(
      fc.property(arenaScripts, fc.integer({ min: 20, max: 200 }), (script, flushEvery) => {
        const recorder = Recorder.start(arena, { ...script, playedBy: 'script' });
        const cursor = new Cursor(arena, script, 0, recorder.simulation.inputs);
        const chunks = [];
        while (recorder.ticks < script.ticks) {
          cursor.next();
          recorder.tick(cursor.inputs, cursor.commands);
          if (recorder.ticks % flushEvery !== 0) continue;
          chunks.push(recorder.flush());
          const { replay: sofar } = readReplay(Buffer.concat(chunks));
          expect([sofar.ending, verify(arena, sofar)]).toMatchObject([undefined, { ok: true, ticks: recorder.ticks }]);
        }
        recorder.quit();
        expect(readReplay(Buffer.concat([...chunks, recorder.flush()])).replay).toEqual(seal(arena, script).replay);
      }),
      { ...SEEDED, numRuns: 15 },
    );
  });

  test.each([0, 59, 60, 437, 1000])('a branch at tick %i verifies, and equals its parent up to there', (tick) => {
    const parent = Playback.start(arena, replay).runTo(tick).simulation;
    const recorder = recordBranch(arena, replay, parent.keyframe());
    for (let count = 0; count < 90; count++) recorder.tick([{ aimX: -100 }]);
    const { replay: branch } = readReplay(encodeReplay(recorder.replay));
    expect(verify(arena, branch)).toMatchObject({ ok: true, ticks: tick + 90 });
    expect(branch.parent).toEqual({ digest: digestOf(replay), tick });
    expect(Playback.start(arena, branch).runTo(tick).simulation.snapshot()).toEqual(parent.snapshot());
  });
});

test('ten minutes at five key changes a second take at most 700 bytes a minute', () => {
  const buttons = ['up', 'down', 'left', 'right', 'pump', 'confirm', 'pause'];
  const game = defineGame({
    id: 'keys',
    version: 1,
    input: { buttons },
    init: () => ({}),
    tick() {},
    outcome: () => ({}),
  });
  const random = createRandom(1);
  const held = new Set<string>();
  const everyTick = Array.from({ length: 36_000 }, (_, index) => index + 1);
  const ticks = random.shuffle(everyTick).slice(0, 3000);
  const inputs = ticks
    .sort((a, b) => a - b)
    .map((tick) => {
      const button = random.pick(buttons.slice(0, 5));
      if (!held.delete(button)) held.add(button);
      return { tick, player: 0, held: [...held] };
    });
  const sealed = seal(game, emptyScript(game, 36_000, { inputs }), { cartridge: 'c'.repeat(64) }).replay;
  expect([sealed.inputs.length, sealed.checkpoints.length]).toEqual([3000, 601]);
  expect(encodeReplay(sealed).length / 10).toBeLessThanOrEqual(700);
});

describe('a file that is not whole', () => {
  test('cut at any byte, it plays to its last whole chunk, unfinished', () => {
    const lengths = new Set<number>();
    for (let size = 1; size < file.length; size++) {
      const read = () => readReplay(file.subarray(0, size));
      if (lengths.size === 0 && size < 400 && !succeeds(read)) {
        expect(read).toThrow('cut short within its header');
        continue;
      }
      const { replay: cut, cutShort } = read();
      expect(cut.ending).toBeUndefined();
      // Only a cut on a boundary cannot be told from a session that is still going.
      expect(cutShort).toBe(lengths.has(cut.ticks));
      if (!lengths.has(cut.ticks)) expect(verify(arena, cut).ok).toBe(true);
      lengths.add(cut.ticks);
    }
    expect([...lengths]).toEqual([0, 240, 480, 960, 1000]);
  });

  test('with any one bit flipped, it is refused', () => {
    for (let at = 0; at < file.length; at++) {
      const flipped = file.with(at, file[at] ^ (1 << (at % 8)));
      expect(() => readReplay(flipped), `byte ${at}`).toThrow(/damaged|not a Retick replay|format version/);
    }
  });

  const withChunk = (kind) => {
    const writer = new ByteWriter().bytes(encodeReplay({ ...replay, ending: undefined }));
    writeChunk(writer, kind, Uint8Array.of(1, 2, 3));
    return writer.finish();
  };

  test('an unknown optional chunk is skipped', () => {
    expect(readReplay(withChunk(0x90)).replay.inputs).toEqual(replay.inputs);
  });

  test.each([
    ['empty', new Uint8Array(), 'This file is empty.'],
    ['a picture', Buffer.from('\x89PNG\r\n\x1a\n0000', 'latin1'), 'not a Retick replay'],
    ['other JSON', Buffer.from('[1, 2]'), 'This is JSON, but not a replay'],
    ['sent as text', Buffer.from(Buffer.from(file).toString('latin1').replaceAll('\r\n', '\n'), 'latin1'), 'line ends'],
    ['of a newer format', file.with(11, 3), 'format version 3; this installation reads up to 2. Upgrade'],
    ['of a newer engine', encodeReplay({ ...replay, engine: 7 }), 'engine version 7; this installation reads up to 2'],
    ['holding an unknown chunk that it needs', withChunk(0x10), 'chunk kind 16'],
  ])('%s, it gets one line with the cause', (_, bytes, message) => {
    expect(() => readReplay(bytes)).toThrow(message);
  });
});

function succeeds(call) {
  try {
    call();
    return true;
  } catch {
    return false;
  }
}
