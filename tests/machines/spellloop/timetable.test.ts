// Every expected figure here is typed from the design's tables, never imported from the game's data.
import { beforeAll, describe, expect, it } from 'vitest';
import { Run } from './support.ts';

const WAVE_LISTS = [
  'normal normal normal mixed',
  'normal mixed normal swarm heavy',
  'mixed heavy swarm normal ambush heavy',
  'heavy swarm ambush mixed heavy swarm ambush',
  'ambush heavy swarm heavy ambush swarm heavy ambush',
].map((list) => list.split(' '));
const BOSSES = ['el_conjurador_primigenio', 'el_corazon_del_vacio', 'el_guardian_de_runas', 'minotauro_de_fuego'];
const SPECIALS = [
  ['breather', 180, 10],
  ['swarm_event', 450, 20],
  ['elite_surge', 720, 30],
  ['swarm_event', 1020, 20],
  ['breather', 1140, 10],
  ...[1350, 1650, 1950, 2250, 2550, 2850, 3150].map((at) => ['death_wave', at, 15]),
];
const END = 55 * 60 - 10;

// Enemies die as they appear, so the timetable and the rates show undisturbed.
let run: Run;
let trickle: { seconds: number; tier: number }[];
beforeAll(() => {
  run = new Run().disarm().mow().playTo(END);
  trickle = run.of('enemy_spawned', { source: 'trickle' });
});

const between = (events, from, to) => events.filter(({ seconds }) => seconds >= from && seconds < to);
const isCalm = ({ seconds }) => !SPECIALS.some(([, at, lasts]) => seconds >= at && seconds < at + lasts);
const calmSeconds = (from, to) =>
  Array.from({ length: to - from }, (_, index) => ({ seconds: from + index })).filter(isCalm).length;

/** Each tier's count must be within four standard deviations of its share; a share of 0 or 100 is exact. */
function expectShares(spawns, percents) {
  expect(spawns.length).toBeGreaterThan(50);
  percents.forEach((percent, index) => {
    const share = percent / 100;
    const count = spawns.filter(({ tier }) => tier === index + 1).length;
    const deviation = Math.sqrt(spawns.length * share * (1 - share));
    expect(Math.abs(count - spawns.length * share), `tier ${index + 1}`).toBeLessThanOrEqual(4 * deviation);
  });
}

describe('phases', () => {
  it('come every five minutes, each with its config', () => {
    const rows = run
      .of('phase_changed')
      .map(({ phase, seconds, config }) => [phase, seconds, config.name, config.mostEnemies]);
    expect(rows).toEqual([
      [1, 0, 'Introduction', 25],
      [2, 300, 'Escalation', 40],
      [3, 600, 'Challenge', 55],
      [4, 900, 'Chaos', 70],
      [5, 1200, 'Infinite', 100],
    ]);
    expect(run.of('game_phase_infinite').map(({ seconds }) => seconds)).toEqual([1200]);
  });

  it.each([
    [0, 0.8, [100, 0, 0, 0]],
    [300, 1.2, [70, 30, 0, 0]],
    [600, 1.6, [50, 35, 15, 0]],
    [900, 2.0, [35, 30, 25, 10]],
    [1200, 2.5, [25, 30, 30, 15]],
  ])('from second %d trickle %d a second, within 2%, in the shares %j', (from, rate, shares) => {
    const spawns = between(trickle, from, from + 300).filter(isCalm);
    expect(Math.abs(spawns.length / calmSeconds(from, from + 300) / rate - 1)).toBeLessThan(0.02);
    expectShares(spawns, shares);
  });

  it('keep the last shares for ever', () => {
    expectShares(between(trickle, 1200, END).filter(isCalm), [25, 30, 30, 15]);
  });

  it('use all 24 kinds, six to a tier', () => {
    const kindsOf = (tier) => new Set(run.of('enemy_spawned', { tier }).map(({ enemy }) => enemy)).size;
    expect([1, 2, 3, 4].map(kindsOf)).toEqual([6, 6, 6, 6]);
  });
});

describe('waves', () => {
  it('come every 30 seconds from the top of each phase’s list, and after a breather if they fall in one', () => {
    const expected = [];
    for (let due = 30; due < END; due += 30) {
      const phase = Math.min(4, Math.floor(due / 300));
      const index = (due - (phase === 0 ? 30 : phase * 300)) / 30;
      expected.push([
        WAVE_LISTS[phase][index % WAVE_LISTS[phase].length],
        due === 180 || due === 1140 ? due + 10 : due,
      ]);
    }
    expect(run.of('wave_started').map(({ wave, seconds }) => [wave, seconds])).toEqual(expected);
  });

  const spawnsOf = ({ seconds }) => between(run.of('enemy_spawned', { source: 'wave' }), seconds, seconds + 5);

  it.each([
    ['normal', 5, 0.3, 'directional'],
    ['swarm', 15, 0.1, 'cluster'],
    ['heavy', 3, 0.5, 'line'],
    ['mixed', 8, 0.2, 'directional'],
    ['ambush', 10, 0.05, 'surround'],
  ])('%s sends %d enemies %d seconds apart, and completes with the last', (wave, enemies, gap, pattern) => {
    const completions = run.of('wave_completed', { wave });
    run.of('wave_started', { wave }).forEach((started, index) => {
      const ticks = spawnsOf(started).map(({ tick }) => tick - started.tick);
      expect(ticks).toEqual(Array.from({ length: enemies }, (_, place) => Math.round(place * gap * 60)));
      expect(completions[index].tick).toBe(started.tick + ticks.at(-1));
      expect(started.config).toMatchObject({ enemies, secondsBetween: gap, pattern });
    });
  });

  it('draw their enemies as the table says', () => {
    const late = (wave) => between(run.of('wave_started', { wave }), 1200, END).flatMap(spawnsOf);
    expectShares(late('swarm'), [100, 0, 0, 0]);
    expectShares(late('ambush'), [25, 30, 30, 15]);
    expectShares(late('heavy'), [0, 25, 30, 45]);
    for (const started of run.of('wave_started', { wave: 'mixed' })) {
      const topTier = Math.floor(started.seconds / 300) + 1;
      const spawns = spawnsOf(started);
      expect(new Set(spawns.map(({ enemy }) => enemy)).size).toBe(topTier === 1 ? 6 : 8);
      expect(new Set(spawns.slice(0, 6).map(({ enemy }) => enemy)).size).toBe(6);
      expect(Math.max(...spawns.map(({ tier }) => tier))).toBeLessThanOrEqual(topTier);
    }
  });
});

describe('bosses', () => {
  it('come round in order every five minutes, announced five seconds ahead, 400 away', () => {
    const expected = Array.from({ length: 10 }, (_, index) => [BOSSES[index % 4], 300 * (index + 1)]);
    expect(run.of('boss_spawned').map(({ boss, seconds }) => [boss, seconds])).toEqual(expected);
    expect(run.of('boss_incoming', { secondsUntil: 5 }).map(({ boss, seconds }) => [boss, seconds + 5])).toEqual(
      expected,
    );
    expect(run.of('boss_defeated').map(({ boss }) => boss)).toEqual(expected.map(([boss]) => boss));
    expect(run.of('enemy_spawned', { source: 'boss', tier: 0, distance: 400 })).toHaveLength(10);
  });

  it('are scaled when they come round again', () => {
    const [first, , , , fifth] = run.of('enemy_spawned', { source: 'boss' });
    expect(fifth.hp).toBe(first.hp * 1.5);
  });
});

describe('special events', () => {
  it('start and end on time', () => {
    const times = (type) => run.of(type).map(({ event, seconds }) => [event, seconds]);
    expect(times('special_event_started')).toEqual(SPECIALS.map(([event, at]) => [event, at]));
    expect(times('special_event_ended')).toEqual(SPECIALS.map(([event, at, lasts]) => [event, at + lasts]));
    expect(run.of('special_event_started').map(({ config }) => config.lastsSeconds)).toEqual(
      SPECIALS.map(([, , lasts]) => lasts),
    );
  });

  it('a breather spawns nothing but summons', () => {
    const spawns = run.of('enemy_spawned').filter(({ source }) => source !== 'summon');
    expect([...between(spawns, 180, 190), ...between(spawns, 1140, 1150)]).toEqual([]);
  });

  it.each([
    [450, 1.2],
    [1020, 2],
  ])('the swarm at second %d triples the trickle, in tier 1', (at, rate) => {
    const spawns = between(trickle, at, at + 20);
    expect(Math.abs(spawns.length - rate * 3 * 20)).toBeLessThanOrEqual(1);
    expectShares(spawns, [100, 0, 0, 0]);
  });

  it('a death wave brings five times the trickle, in all tiers equally', () => {
    expect(Math.abs(between(trickle, 1350, 1365).length - 2.5 * 5 * 15)).toBeLessThanOrEqual(1);
    expectShares(
      between(trickle, 1200, END).filter((spawn) => !isCalm(spawn)),
      [25, 25, 25, 25],
    );
  });
});

describe('elites', () => {
  const scheduled = () => run.of('elite_spawned').filter(({ seconds }) => seconds !== 720 && seconds !== 730);

  it('come at 2:00 and then every 120 to 180 seconds, besides two in the surge', () => {
    const times = between(scheduled(), 0, 1500).map(({ seconds }) => seconds);
    expect(times[0]).toBe(120);
    for (const [index, time] of times.slice(1).entries()) {
      expect(time - times[index]).toBeGreaterThanOrEqual(120);
      expect(time - times[index]).toBeLessThanOrEqual(time === 1150 ? 190 : 180);
    }
    expect(run.of('elite_spawned').length - scheduled().length).toBe(2);
  });

  it('number eight before minute 25, and at most two more for each five minutes after', () => {
    expect(between(scheduled(), 0, 1500)).toHaveLength(8);
    expect(scheduled()[8].seconds).toBe(1500);
    for (let step = 1; step <= 6; step++)
      expect(between(scheduled(), 0, 1500 + step * 300).length).toBeLessThanOrEqual(8 + 2 * step);
    expect(scheduled().length).toBeGreaterThan(16);
  });

  it('come from the phase’s top two tiers', () => {
    for (const { tier, seconds } of run.of('enemy_spawned', { source: 'elite' })) {
      expect([[1], [1, 2], [2, 3], [3, 4]][Math.min(3, Math.floor(seconds / 300))]).toContain(tier);
    }
  });
});

describe('past minute 20', () => {
  it.each([
    [20, 1, 2.5],
    [25, 1.5, 3.0],
    [30, 2.25, 3.6],
    [35, 3.38, 4.3],
    [40, 5.06, 5.2],
    [45, 7.59, 6.2],
    [50, 10, 7.5],
  ])('minute %d has HP ×%d and, within 2%, %d spawns a second', (minute, hp, rate) => {
    const [from, to] = [minute * 60, Math.min(END, minute * 60 + 300)];
    const spawns = between(trickle, from, to).filter(isCalm);
    expect(Math.abs(spawns.length / calmSeconds(from, to) / rate - 1)).toBeLessThan(0.02);
    const skeletons = new Set(
      spawns.filter(({ enemy }) => enemy === 'esqueleto_aprendiz').map((spawn) => spawn.hp / 20),
    );
    expect([...skeletons]).toEqual([expect.closeTo(hp, 1.5)]);
  });
});

describe('every event', () => {
  it('carries the run clock, unrounded', () => {
    const own = run.events.filter(({ type }) => type !== 'machine.transition');
    expect(own.filter(({ seconds, tick }) => seconds !== tick / 60)).toEqual([]);
  });

  it('on one tick comes in the order phase, event, boss, elite, wave', () => {
    const order = [
      'phase_changed',
      'special_event_started',
      'special_event_ended',
      'boss_spawned',
      'elite_spawned',
      'wave_started',
    ];
    const at = (second) =>
      run.events.filter(({ type, seconds }) => seconds === second && order.includes(type)).map(({ type }) => type);
    expect(at(300)).toEqual(['phase_changed', 'boss_spawned', 'wave_started']);
    expect(at(720)).toEqual(['special_event_started', 'elite_spawned', 'wave_started']);
    expect(at(750)).toEqual(['special_event_ended', 'wave_started']);
    expect(at(1500)).toEqual(['boss_spawned', 'elite_spawned', 'wave_started']);
  });
});
