import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { diff, record, verify } from '../../../../engine/index.ts';
import { assess } from '../../../../server/service/impact/assess.ts';
import { fieldOf, statesOf } from '../../../../server/service/impact/assessment.ts';
import arena from '../../../support/arena.ts';

/** The arena, with something more done after each tick. */
const patched = (after) => ({
  ...arena,
  tick(world, context) {
    arena.tick(world, context);
    after(world, context);
  },
});
const play = (seed = 1, game = arena, ticks = 600) => record(game, { seed, ticks, bot: 'random' }).replay;
const throwsAt = (at) =>
  patched((_, { tick }) => {
    if (tick === at) throw new Error(`no mite ${tick}`);
  });

describe('assess', () => {
  test('equal rules leave a replay identical', () => {
    expect(assess(arena, { ...arena }, play()).class).toBe('identical');
  });

  test('a difference that heals before the next checkpoint is found, as state only', () => {
    const blink = patched((world, { tick }) => {
      if (tick === 70) world.glow = 1;
      else delete world.glow;
    });
    expect(assess(arena, blink, play())).toMatchObject({
      class: 'state',
      tick: 70,
      field: 'world.glow',
      change: { path: 'world.glow', a: null, b: '1' },
    });
    expect(assess(arena, blink, play(), ['world.glow']).class).toBe('identical');
  });

  test('a new way to score is behaviour, though every state is equal', () => {
    const doubled = { ...arena, outcome: (world) => ({ score: world.score + 5, over: false }) };
    expect(assess(arena, doubled, play())).toMatchObject({ class: 'behaviour', field: 'outcome.score', tick: 600 });
  });

  test('a game that now ends early is behaviour, from the tick where it ends', () => {
    const short = { ...arena, outcome: (world) => ({ score: world.score, over: world.clockTicks >= 5 }) };
    const assessment = assess(arena, short, play());
    expect(assessment).toMatchObject({ class: 'behaviour', field: 'outcome.over' });
    expect(assessment.tick).toBe(diff({ game: arena, replay: play() }, { game: short, replay: play() }).tick);
  });

  test('a crash long after the divergence is a crash, with both ticks', () => {
    const late = patched((world, { tick }) => {
      if (tick === 10) world.glow = 1;
      if (tick === 500) throw new Error(`no mite ${tick}`);
    });
    expect(assess(arena, late, play())).toMatchObject({
      class: 'crash',
      onsetTick: 10,
      tick: 500,
      field: 'no mite N',
      message: 'arena failed at tick 500: no mite 500',
    });
  });

  test.each([
    ['NaN', () => Number.NaN],
    ['a BigInt', () => 1n],
    ['a cycle', (world) => world],
  ])('storing %s for one tick is a crash on that tick', (_, value) => {
    const broken = patched((world, { tick }) => {
      if (tick === 70) world.extra = value(world);
      else delete world.extra;
    });
    expect(assess(arena, broken, play())).toMatchObject({ class: 'crash', tick: 70 });
  });

  test('an outcome that cannot be stored is a crash, on the tick where live play would fail', () => {
    const broken = { ...arena, outcome: () => ({ score: 0, over: false, big: 1n }) };
    expect(assess(arena, broken, play())).toMatchObject({ class: 'crash', tick: 0 });
  });

  test('a log that the new code refuses is a crash at tick 0', () => {
    const noButtons = { ...arena, input: { ...arena.input, buttons: [] } };
    expect(assess(arena, noButtons, play())).toMatchObject({ class: 'crash', tick: 0 });
  });

  test('an old fault is identical while it stays, and behaviour once mended', () => {
    const replay = play(1, throwsAt(90));
    expect(assess(throwsAt(90), throwsAt(90), replay).class).toBe('identical');
    expect(assess(throwsAt(90), arena, replay)).toMatchObject({ class: 'behaviour', field: 'fault' });
  });

  test('a replay that desyncs on its own rules is skipped', () => {
    const replay = play();
    replay.checkpoints[3] ^= 1;
    expect(assess(arena, arena, replay).class).toBe('skipped');
  });

  test('it agrees with diff, and with the events and outcomes of two whole runs', () => {
    const behaviourOf = ({ game, replay }) => {
      const events = [];
      const { ticks, outcome } = verify(game, replay, { onEvents: (batch) => events.push(...batch) });
      return JSON.stringify([ticks, outcome, events.filter(({ type }) => type !== 'machine.transition')]);
    };
    const edits = [
      (world) => (world.players[1].x += 1),
      (world) => world.mites.pop(),
      (_, { random }) => random.int(0, 9),
      (_, { emit }) => emit({ type: 'sparkle' }),
    ];
    const classes = new Set();
    fc.assert(
      fc.property(fc.nat(1000), fc.integer({ min: 1, max: 700 }), fc.constantFrom(...edits), (seed, at, edit) => {
        const game = patched((world, context) => context.tick === at && edit(world, context));
        const replay = play(seed);
        const sides = [arena, game].map((game) => ({ game, replay }));
        const { same, tick, changes } = diff(...sides);
        const expected = same ? 'identical' : behaviourOf(sides[0]) === behaviourOf(sides[1]) ? 'state' : 'behaviour';
        const assessment = assess(arena, game, replay);
        classes.add(assessment.class);
        expect([assessment.class, assessment.tick, assessment.change?.path]).toEqual([
          expected,
          tick ?? 0,
          changes[0]?.path,
        ]);
      }),
      { seed: 9, numRuns: 40 },
    );
    expect(classes).toEqual(new Set(['identical', 'state', 'behaviour']));
  });
});

test.each([
  ['world.enemies[3].hp', 'world.enemies[*].hp'],
  ['world.byId["17"].hp', 'world.byId[*].hp'],
  ['machines["boss:12"].context.stage', 'machines[*].context.stage'],
  ['machines.director.timers[0].due', 'machines.director.timers[*].due'],
])('the field of %s is %s', (path, field) => {
  expect(fieldOf(path)).toBe(field);
});

test('of a crowd of machines, only those that moved or changed name the state', () => {
  const machines = {
    scene: { machine: 'scene', value: { playing: 'boss' } },
    'bat:1': { machine: 'bat', value: 'asleep' },
    'bat:2': { machine: 'bat', value: 'diving' },
    'bat:12': { machine: 'bat', value: 'fleeing' },
  };
  const moved = [{ tick: 1, type: 'machine.transition', key: 'bat:2' }];
  expect(statesOf(machines)).toEqual(['scene.playing.boss']);
  expect(statesOf(machines, moved)).toEqual(['bat.diving', 'scene.playing.boss']);
  expect(statesOf(machines, [], { path: 'world.bats[0].hp', id: 1 })).toEqual(['bat.asleep', 'scene.playing.boss']);
  expect(statesOf(machines, [], { path: 'machines["bat:12"].value' })).toEqual(['bat.fleeing', 'scene.playing.boss']);
});
