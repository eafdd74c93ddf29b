import { describe, expect, test } from 'vitest';
import { createMachine } from 'xstate';
import { defineGame, record, seal, Timeline, verify } from '../../engine/index.ts';
import { Recorder } from '../../engine/run/index.ts';
import { findFailure } from '../../server/tools/fuzz/failure.ts';
import { LiveSession } from '../../viewer/client/live-session.ts';
import { emptyScript } from '../support/scripts.ts';

const gameWith = (parts) =>
  defineGame({
    id: 'read',
    version: 1,
    input: { buttons: ['go'] },
    machines: { door: createMachine({ initial: 'shut', states: { shut: { on: { open: 'wide' } }, wide: {} } }) },
    init: () => ({ n: 0, list: [2, 1], tags: new Map([['a', 1]]), ids: new Set([1]), cells: new Uint8Array(2) }),
    tick(world, { emit }) {
      world.n += 1;
      emit({ type: 'counted', list: world.list });
    },
    outcome: (world) => ({ score: world.n, over: false }),
    ...parts,
  });
const plain = gameWith({});
const { replay: clean } = seal(plain, emptyScript(plain, 70));

describe.each([
  ['a new field', (world) => Object.assign(world, { note: 1 })],
  ['a sort', (world) => world.list.sort()],
  ['a Map', (world) => world.tags.set('a', 2)],
  ['a Set', (world) => world.ids.clear()],
  ['a typed array', (world) => world.cells.fill(1)],
])('a write to %s', (_, write) => {
  const writeAt = (tick) => (world) => world.n >= tick && write(world);

  test.each([0, 5])('by outcome at tick %i is refused, however the game is played', (tick) => {
    const game = gameWith({
      outcome(world) {
        writeAt(tick)(world);
        return { score: 0, over: false };
      },
    });
    const message = `read failed at tick ${tick}: outcome changed the world`;
    const faultOf = (recording) => verify(game, recording.replay).fault;
    expect(verify(game, emptyScript(game, 9)).fault.message).toContain(message);
    for (const mode of ['fast', 'immer']) {
      let recorder: Recorder | undefined;
      expect(() => {
        recorder = Recorder.start(game, { seed: 1, mode });
        for (let done = 0; done < 9; done++) recorder.tick([]);
      }).toThrow(message);
      if (recorder) expect(faultOf(recorder).message).toContain(message);
    }
  });

  test('by a bot is refused', () => {
    const game = gameWith({ bots: { rude: () => (world) => (writeAt(5)(world) ? {} : {}) } });
    expect(() => record(game, { seed: 1, ticks: 9, bot: 'rude' })).toThrow(/bot rude .* tick 6: It changed the world/);
  });

  test('by an invariant is refused', () => {
    const game = gameWith({ invariants: { tidy: (world) => writeAt(5)(world) !== null } });
    expect(findFailure(game, emptyScript(game, 9)).message).toMatch(/"tidy" at tick 5.*It changed the world/);
  });

  test('by idle or by a view does not reach a live recording', () => {
    const game = gameWith({ idle: (world) => write(world) === 'never' });
    const session = new LiveSession(Recorder.start(game, { seed: 1 }), { save() {}, phaseChanged() {} });
    while (session.recorder.ticks < clean.ticks) {
      write(session.state.world);
      expect(session.isIdle).toBe(false);
      session.ticker.tick([], []);
    }
    expect(session.recorder.replay.checkpoints).toEqual(clean.checkpoints);
  });

  test("by a timeline's caller does not reach another seek", () => {
    const timeline = new Timeline(plain, clean);
    const expected = structuredClone(timeline.seek(61));
    for (const tick of [0, 60, 61]) {
      try {
        write(timeline.seek(tick).world);
      } catch (error) {
        expect(error).toBeInstanceOf(TypeError);
      }
    }
    expect(timeline.seek(61)).toEqual(expected);
  });
});

test('a reader cannot send to a machine', () => {
  const game = gameWith({ outcome: (_, machines) => machines.send('door', 'open') });
  expect(verify(game, emptyScript(game, 9)).fault.message).toContain('may only read the machines');
});

test("a listener's edits to events reach neither the run nor a later listener", () => {
  const onEvents = (events) => {
    for (const event of events) event.list?.pop();
  };
  expect(seal(plain, emptyScript(plain, 70), { onEvents }).replay.checkpoints).toEqual(clean.checkpoints);
  expect(verify(plain, clean, { onEvents }).ok).toBe(true);
  const timeline = new Timeline(plain, clean);
  onEvents(timeline.eventsAt(3));
  expect(timeline.eventsAt(3)).toEqual([{ tick: 3, type: 'counted', list: [2, 1] }]);
});

test('ranked and inherit get copies', () => {
  const game = gameWith({
    ranked: (setup) => setup.from.pop() === 'b',
    inherit: { setup: (runs) => ({ from: [runs.pop().replay] }), sources: (setup) => setup.from.reverse() },
  });
  const [setup, runs] = [{ from: ['a', 'b'] }, [{ replay: 'a' }]];
  expect([game.ranked(setup), game.inherit.sources(setup), game.inherit.setup(runs)]).toEqual([
    true,
    ['b', 'a'],
    { from: ['a'] },
  ]);
  expect([setup, runs]).toEqual([{ from: ['a', 'b'] }, [{ replay: 'a' }]]);
});
