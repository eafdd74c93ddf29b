import { afterEach, expect, test, vi } from 'vitest';
import { defineGame, verify } from '../../../engine/index.ts';
import { Recorder } from '../../../engine/run/recorder.ts';
import { LiveSession } from '../../../viewer/client/live-session.ts';
import { LiveTicker } from '../../../viewer/client/live-ticker.ts';
import arena from '../../support/arena.ts';

afterEach(() => vi.restoreAllMocks());

/** Live play on a device where each tick seems to take as long as the test says. */
function begin(game = arena) {
  const recorder = Recorder.start(game, { seed: 5 });
  const ticker = new LiveTicker(recorder);
  let now = 0;
  const play = (ticks: number, milliseconds: number) => {
    vi.spyOn(performance, 'now').mockImplementation(() => (now += milliseconds));
    for (let tick = 0; tick < ticks; tick++) ticker.tick(game === arena ? [{ aimX: recorder.ticks % 7 }] : [], []);
  };
  return { recorder, play };
}

test('play stays under immer through hitches', () => {
  const { recorder, play } = begin();
  for (let hitch = 0; hitch < 4; hitch++) {
    play(40, 30);
    play(50, 0.2);
  }
  expect(recorder.simulation.mode).toBe('immer');
});

test('a slow device goes on by the fast path, and records what a quick one does', () => {
  const [slow, quick] = [begin(), begin()];
  for (const { play } of [slow, quick]) play(45, 0.2);
  slow.play(200, 3);
  quick.play(200, 0.2);
  expect([slow, quick].map(({ recorder }) => recorder.simulation.mode)).toEqual(['fast', 'immer']);
  expect(slow.recorder.replay).toEqual(quick.recorder.replay);
  expect(verify(arena, slow.recorder.replay, { engine: 'immer' })).toMatchObject({ ok: true, ticks: 245 });
});

const sharesAnObject = defineGame({
  id: 'shares',
  version: 1,
  input: { buttons: ['go'] },
  init: () => ({ at: { x: 0 }, trail: [] }),
  tick(world, { tick }) {
    world.at.x += 1;
    if (tick === 101) world.trail.push(world.at);
  },
  outcome: () => ({ score: 0, over: false }),
});

test('on the fast path a view cannot change the run, and a bad state still ends it on its own tick', () => {
  const { recorder, play } = begin(sharesAnObject);
  play(100, 3);
  expect(recorder.simulation.mode).toBe('fast');
  const session = new LiveSession(recorder, { save() {}, phaseChanged() {} });
  session.state.world.at.x = -1;
  expect(session.state.world.at.x).toBe(100);
  expect(() => play(1, 3)).toThrow('shares failed at tick 101: world.trail[0] and world.at are one object');
  expect([recorder.ticks, recorder.ending.reason]).toEqual([100, 'fault']);
});
