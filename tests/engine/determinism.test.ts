import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { advance, record, seal, start, step, Timeline, verify } from '../../engine/index.ts';
import { Cursor } from '../../engine/run/cursor.ts';
import { Playback } from '../../engine/run/playback.ts';
import { Simulation } from '../../engine/tick/simulation.ts';
import { inMode } from '../../engine/tick/tick-apart.ts';
import arena from '../support/arena.ts';
import climb from '../support/climb.ts';
import { arenaScripts, emptyScript, SEEDED, straightStates } from '../support/scripts.ts';

// As text, because key order is state too.
const text = JSON.stringify;

describe('every way to reach a tick agrees', () => {
  test('step equals advance, in states and in events', () => {
    fc.assert(
      fc.property(arenaScripts, (script) => {
        const first = start(arena, script).state;
        const cursor = new Cursor(arena, script, 0, first.previousInputs);
        const stretches = [];
        const stepped = { state: first, events: [] };
        for (let tick = 1; tick <= script.ticks; tick++) {
          cursor.next();
          const { inputs, commands } = cursor;
          if (stretches.at(-1)?.inputs === inputs && commands.length === 0) stretches.at(-1).ticks += 1;
          else stretches.push({ ticks: 1, inputs, commands });
          const { state, events } = step(arena, stepped.state, inputs, { commands });
          stepped.state = state;
          stepped.events.push(...events);
        }
        expect(text(advance(arena, first, stretches))).toBe(text(stepped));
      }),
      SEEDED,
    );
  });

  test('seeks in random order equal a straight run, whatever the keyframe budget, and leave the log alone', () => {
    fc.assert(
      fc.property(arenaScripts, fc.array(fc.nat()), fc.constantFrom(3000, 1e8), (script, picks, budgetBytes) => {
        const { replay } = seal(arena, script);
        const before = text(replay);
        const states = straightStates(arena, script);
        const timeline = new Timeline(arena, replay, { budgetBytes });
        for (const tick of [...picks.map((pick) => pick % states.length), script.ticks, 0, script.ticks]) {
          expect(text(timeline.seek(tick))).toBe(text(states[tick]));
        }
        expect(timeline.desync).toBeUndefined();
        expect(text(replay)).toBe(before);
      }),
      SEEDED,
    );
  });

  test('a state restored through JSON at any tick goes on identically', () => {
    fc.assert(
      fc.property(arenaScripts, fc.nat(), fc.constantFrom('fast', 'immer'), (script, pick, mode) => {
        const straight = Playback.start(arena, script).runTo(pick % (script.ticks + 1));
        const saved = JSON.parse(text(straight.simulation.keyframe()));
        const restored = new Playback(new Simulation(arena, saved, inMode(mode)), script);
        for (const playback of [straight, restored]) playback.runTo(script.ticks);
        expect(text(restored.simulation.keyframe())).toBe(text(straight.simulation.keyframe()));
        expect(restored.simulation.checkpoint()).toBe(straight.simulation.checkpoint());
      }),
      SEEDED,
    );
  });

  test('two runs in one process agree, interleaved or one after the other', () => {
    const [a, b] = [1, 2].map((seed) => record(arena, { seed, ticks: 600, bot: 'random' }).replay);
    const playbacks = [a, b, a].map((replay) => Playback.start(arena, replay));
    for (let tick = 0; tick < 600; tick++) for (const playback of playbacks) playback.next();
    const last = [a, b, a].map((replay) => replay.checkpoints.at(-1));
    expect(playbacks.map(({ simulation }) => simulation.checkpoint())).toEqual(last);
  });

  test('step and advance leave the state that they were given as it was', () => {
    const { state } = start(arena, { seed: 3 });
    const before = text(state);
    const results = [step(arena, state, [{ aimX: 5 }]), advance(arena, state, [{ ticks: 200 }])];
    expect(text(state)).toBe(before);
    for (const result of results) expect(Object.isFrozen(result.state.world.players[0])).toBe(true);
  });
});

describe('a tick', () => {
  test('an input listed at tick N holds from tick N until the next entry', () => {
    const inputs = [
      { tick: 3, player: 0, held: ['up'] },
      { tick: 5, player: 0, held: [] },
    ];
    const heights = straightStates(climb, emptyScript(climb, 6, { inputs })).map(({ world }) => world.height);
    expect(heights.map((height) => height - heights[0])).toEqual([0, 0, 0, 1, 2, 2, 2]);
  });

  test('the rules see axes rounded and clamped, as the replay stores them', () => {
    const { state } = step(arena, start(arena, { seed: 1 }).state, [{ aimX: 3.6, aimY: 9000 }]);
    expect(state.previousInputs).toEqual([
      { fire: false, pause: false, aimX: 4, aimY: 200 },
      { fire: false, pause: false, aimX: 0, aimY: 10 },
    ]);
  });

  test('patches say what changed', () => {
    const { state } = start(climb, { seed: 1 });
    const { patches } = step(climb, state, [{ up: true }], { patches: true });
    expect(patches).toEqual([{ op: 'replace', path: ['world', 'height'], value: state.world.height + 1 }]);
  });

  test.each([
    [() => step(climb, start(climb, { seed: 1 }).state, [{ jump: true }]), /no button or axis "jump".*up, down/],
    [() => start(climb, { seed: -1 }), /seed must be a whole number from 0 to 4294967295/],
    [() => start(arena, { seed: 1, setup: { bonus: 10 } }), /setup.bonus must be a whole number from 0 to 9/],
    [() => record(climb, { seed: 1, ticks: 1, bot: 'clever' }), /no bot "clever". It has: random/],
    [
      () => seal(arena, emptyScript(arena, 9, { commands: [{ tick: 4, name: 'spawn', args: ['up'] }] })),
      /"spawn" at tick 4: side must be one of left, right/,
    ],
  ])('bad input is refused with the valid choices (%#)', (call, message) => {
    expect(call).toThrow(message);
  });
});

describe('verify', () => {
  const { replay, outcome } = record(arena, { seed: 5, ticks: 610, bot: 'random' });

  test.each(['fast', 'immer'])('passes an honest replay in %s mode', (engine) => {
    expect(verify(arena, replay, { engine })).toEqual({ ok: true, ticks: 610, outcome });
  });

  test('finds a changed checkpoint wherever it stands, and names the last good tick', () => {
    const ticks = replay.checkpoints.map((_, index) => Math.min(index * 60, 610));
    ticks.forEach((tick, index) => {
      const checkpoints = replay.checkpoints.with(index, (replay.checkpoints[index] ^ 1) >>> 0);
      expect(verify(arena, { ...replay, checkpoints }).desync).toEqual({
        tick,
        lastGoodTick: ticks[index - 1] ?? null,
      });
    });
  });

  test('plays to the end and gives the outcome, however long before it the desync came', () => {
    const long = seal(climb, emptyScript(climb, 40_000)).replay;
    const verdict = verify(climb, { ...long, checkpoints: long.checkpoints.with(0, 0) });
    expect(verdict).toMatchObject({ ticks: 40_000, outcome: verify(climb, long).outcome, desync: { tick: 0 } });
  });

  test('a replay ends when the game is over', () => {
    const inputs = [{ tick: 1, player: 0, held: ['up'] }];
    const sealed = seal(climb, emptyScript(climb, 9000, { inputs })).replay;
    expect(sealed.ticks).toBe(5001 - start(climb, { seed: 1 }).state.world.height);
    expect(sealed.ending).toEqual({ reason: 'over' });
  });
});
