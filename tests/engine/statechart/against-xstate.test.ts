import fc from 'fast-check';
import { expect, test, vi } from 'vitest';
import { createActor, SimulatedClock } from 'xstate';
import { advance, createRandom, defineGame, fromWorld, start } from '../../../engine/index.ts';
import { SEEDED } from '../../support/scripts.ts';
import { EVENTS, generateMachine, TICK_MILLISECONDS } from './generate.ts';

const TICKS = 20;
const newWorld = () => ({ notes: [], level: 0 });

/** XState loses track of a timer when a second one takes its id. Retick cancels both, on purpose. */
function cancelEveryTimerWithTheId(scheduler) {
  const { schedule, cancel } = scheduler;
  const ids = [];
  scheduler.schedule = (from, to, event, delay, id) => schedule(from, to, event, delay, `timer ${ids.push(id) - 1}`);
  scheduler.cancel = (from, id) => {
    for (const [index, other] of ids.entries()) if (other === id) cancel(from, `timer ${index}`);
  };
}

function underXState(seed, script) {
  const world = newWorld();
  const bind = (rule) => (args, params) => rule(world, args, params);
  const clock = new SimulatedClock();
  const actor = createActor(generateMachine(seed, bind), { clock, logger: () => {} });
  cancelEveryTimerWithTheId(actor.system.scheduler);
  const emitted = [];
  actor.on('emitted', ({ count }) => emitted.push(count));
  const look = () => {
    const { value, context, status, error } = actor.getSnapshot();
    if (error) throw error;
    const seen = {
      notes: world.notes.splice(0),
      emitted: emitted.splice(0),
      value,
      context,
      done: status !== 'active',
    };
    return JSON.parse(JSON.stringify(seen));
  };
  actor.start();
  const looks = [look()];
  for (const types of script) {
    clock.increment(TICK_MILLISECONDS);
    for (const type of types) if (actor.getSnapshot().status === 'active') actor.send({ type });
    looks.push(look());
  }
  return looks;
}

function underRetick(seed, script) {
  const bind = (rule) => fromWorld((world, _, params, call) => rule(world, call, params));
  const game = defineGame({
    id: 'generated',
    version: 1,
    tickRate: 1000 / TICK_MILLISECONDS,
    input: {},
    init: newWorld,
    machines: { chart: generateMachine(seed, bind) },
    tick(_, { tick, machines }) {
      for (const type of script[tick - 1]) machines.send('chart', type);
    },
    outcome: () => ({ score: 0, over: false }),
  });
  const looks = [];
  let now = start(game, { seed: 1 });
  for (let tick = 0; ; tick++) {
    // Through JSON on every tick, as a keyframe is.
    const state = JSON.parse(JSON.stringify(now.state));
    const { value, context, done } = state.machines.chart;
    const emitted = now.events.filter(({ type }) => type === 'emitted').map(({ count }) => count);
    looks.push({ notes: state.world.notes.splice(0), emitted, value, context, done });
    if (tick === script.length) return looks;
    now = advance(game, state, [{ ticks: 1 }]);
  }
}

test('a generated machine does in a game what it does in an XState actor', () => {
  // XState warns of each event that reaches a finished actor.
  vi.spyOn(console, 'warn').mockImplementation(() => {});
  let notes = 0;
  const numRuns = Number(process.env.RETICK_MACHINES ?? 300);
  fc.assert(
    fc.property(fc.noShrink(fc.noBias(fc.nat())), (seed) => {
      const random = createRandom(seed);
      const events = () => Array.from({ length: random.int(0, 2) }, () => random.pick(EVENTS));
      const script = Array.from({ length: TICKS }, events);
      const expected = underXState(seed, script);
      expect(underRetick(seed, script)).toEqual(expected);
      notes += expected.flatMap((look) => look.notes).length;
    }),
    { ...SEEDED, numRuns },
  );
  // Machines that stood still would agree too.
  expect(notes / numRuns).toBeGreaterThan(50);
});
