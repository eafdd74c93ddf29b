import { describe, expect, test } from 'vitest';
import { presenceCommand, presenceOf, usesCommands } from '../../engine/game/index.ts';
import {
  advance,
  defineGame,
  diff,
  encodeReplay,
  readReplay,
  record,
  seal,
  start,
  step,
  Timeline,
  verify,
} from '../../engine/index.ts';
import { digestOf, stringifyReplay } from '../../engine/replay/index.ts';
import { recordBranch } from '../../engine/run/index.ts';
import { Simulation } from '../../engine/tick/index.ts';

const definition = {
  id: 'party',
  version: 1,
  players: { min: 2, max: 4 },
  input: { buttons: ['go'] },
  init: ({ players }) => ({ steps: Array(players).fill(0), calls: [] as string[] }),
  tick(world, { inputs }) {
    for (const [player, input] of inputs.entries()) if (input.go) world.steps[player] += 1;
  },
  moves: { wave: { args: [], run: (world, { player }) => void world.calls.push(`${player} waved`) } },
  onLeave: (world, { player, tick }) => void world.calls.push(`${player} left at ${tick}`),
  onJoin: (world, { player, tick }) => void world.calls.push(`${player} joined at ${tick}`),
  outcome: (world) => ({ score: 0, over: false, ...world }),
};
const party = defineGame(definition);
const script = (more = {}) => ({ game: 'party', seed: 1, setup: {}, ticks: 200, inputs: [], commands: [], ...more });
const bothForms = (replay) =>
  [encodeReplay(replay), new TextEncoder().encode(stringifyReplay(replay))].map((bytes) => readReplay(bytes).replay);

describe('a range of players', () => {
  test.each([undefined, 2, 3, 4])('records, stores and verifies %s seats', (players) => {
    const { replay, outcome } = record(party, { seed: 3, ticks: 600, bot: 'random', players });
    expect(replay.players).toBe(players ?? 2);
    expect(outcome.steps.filter((steps) => steps > 0)).toHaveLength(replay.players);
    for (const read of bothForms(replay)) expect(verify(party, read)).toEqual({ ok: true, ticks: 600, outcome });
  });

  test('step, advance and a branch keep the seats of the state', () => {
    const { state } = start(party, { seed: 1, players: 3 });
    const inputs = [{}, {}, { go: true }];
    expect(step(party, state, inputs).state.world.steps).toEqual([0, 0, 1]);
    expect(advance(party, state, [{ ticks: 5, inputs }]).state.world.steps).toEqual([0, 0, 5]);
    expect(() => step(party, state, [...inputs, {}])).toThrow('Got input for 4 players, but this run has 3.');
    expect(() => step(party, state, [], { moves: [{ name: 'wave', player: 3 }] })).toThrow('has players 0 to 2');
    const parent = seal(party, script({ players: 3 })).replay;
    const branch = recordBranch(party, parent, Simulation.start(party, parent).keyframe());
    branch.tick(inputs);
    expect(verify(party, branch.replay).outcome.steps).toEqual([0, 0, 1]);
  });

  test.each([1, 5, 2.5, '3', null])('refuses %j seats', (players) => {
    const message = `party is for 2 to 4 players; got ${JSON.stringify(players)}.`;
    expect(() => start(party, { seed: 1, players })).toThrow(message);
    expect(() => record(party, { seed: 1, ticks: 1, bot: 'random', players })).toThrow(message);
    expect(() => verify(party, script({ players }))).toThrow(message);
  });

  test('a script that forgets its seats is told so', () => {
    expect(() => verify(party, script({ inputs: [{ tick: 1, player: 2, held: [] }] }))).toThrow(
      'party with "players": 2 has players 0 to 1',
    );
  });

  test.each([
    [{ min: 3, max: 2 }, 'players has a min above its max.'],
    [{ min: 0, max: 2 }, 'players.min'],
    [{ min: 1, max: 17 }, 'players.max'],
    [{ min: 1 }, 'max'],
    [[1, 4], 'players'],
  ])('defineGame refuses %j', (players, message) => {
    expect(() => defineGame({ ...definition, players })).toThrow(message);
  });

  test('a spread game keeps its range, but seats is no key of a definition', () => {
    expect(defineGame({ ...party, version: 2 }).seats).toEqual({ min: 2, max: 4 });
    expect(defineGame({ ...party, players: 3 }).seats).toEqual({ min: 3, max: 3 });
    expect(() => defineGame({ ...definition, seats: party.seats })).toThrow('"seats" is not a known key');
  });

  test('a fixed number refuses another for a new run, and still plays a replay from before it changed', () => {
    const three = defineGame({ ...definition, players: 3 });
    expect(() => start(three, { seed: 1, players: 2 })).toThrow('party is for 3 players; got 2.');
    expect(() => verify(three, script({ players: 4 }))).toThrow('party is for 3 players; got 4.');
    expect(verify(three, seal(party, script()).replay).outcome.steps).toHaveLength(3);
  });

  test('diff blames the number of players', () => {
    const [a, b] = [2, 3].map((players) => ({ game: party, replay: script({ players }) }));
    expect(diff(a, b)).toMatchObject({ tick: 0, cause: 'players' });
  });

  test('the digest tells seat counts apart', () => {
    const [two, three] = [2, 3].map((players) => digestOf(seal(party, script({ players })).replay));
    expect(two).not.toBe(three);
  });
});

describe('presence', () => {
  const entries = [
    { tick: 10, player: 1, status: 'late' },
    { tick: 20, player: 1, status: 'away' },
    { tick: 25, player: 0, status: 'here' },
    { tick: 30, player: 1, status: 'away' },
    { tick: 150, player: 1, status: 'late' },
    { tick: 160, player: 1, status: 'here' },
  ] as const;
  const { replay } = seal(party, script({ commands: entries.map(presenceCommand) }));
  const calls = ['1 left at 20', '1 joined at 150'];

  test('only a change to or from away reaches the rules, in either form and mode', () => {
    for (const read of bothForms(replay)) {
      expect(presenceOf(read)).toEqual(entries);
      expect(usesCommands(read)).toBe(false);
      for (const engine of ['fast', 'immer'])
        expect(verify(party, read, { engine })).toMatchObject({ ok: true, outcome: { calls } });
    }
  });

  test('diff does not count late input as a difference', () => {
    const against = (kept) =>
      diff({ game: party, replay }, { game: party, replay: script({ commands: kept.map(presenceCommand) }) });
    expect(against([entries[1], { ...entries[4], status: 'here' }])).toMatchObject({ same: true, inputTick: null });
    expect(against([])).toMatchObject({ tick: 20, cause: 'input', inputTick: 20 });
  });

  test('a saved state knows who is away', () => {
    const timeline = new Timeline(party, replay);
    const state = timeline.seek(130);
    expect(state.away).toEqual([1]);
    expect(timeline.seek(200)).not.toHaveProperty('away');
    const commands = [presenceCommand({ tick: 131, player: 1, status: 'here' })];
    expect(step(party, state, [], { commands }).state.world.calls).toEqual(['1 left at 20', '1 joined at 131']);
  });

  test.each([[[2, 'away']], [[0, 'gone']], [[0]], [['0', 'away']]])('refuses the arguments %j', (args) => {
    expect(() => verify(party, script({ commands: [{ tick: 1, name: '@presence', args }] }))).toThrow(
      'refuses the command "@presence" at tick 1',
    );
  });
});
