import { describe, expect, test } from 'vitest';
import { LIMITS } from '../../engine/base/index.ts';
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
import { appendChunks, decodeReplay, digestOf, stringifyReplay } from '../../engine/replay/index.ts';
import { Playback, Recorder, recordBranch } from '../../engine/run/index.ts';
import words from '../fixtures/play/words/game.ts';
import climb from '../support/climb.ts';

const rules = {
  id: 'chat',
  version: 1,
  players: 2,
  input: { buttons: ['nod'] },
  init: () => ({ said: [] }),
  commands: { say: { run: (world, _, text) => void world.said.push(['command', text]) } },
  moves: {
    say: {
      args: [{ title: 'text', type: 'string' }],
      run(world, { player, tick }, text) {
        if (text === 'boom') throw new Error('it blew up');
        world.said.push([tick, player, text]);
      },
    },
    give: { run: (world, _, thing) => void world.said.push(thing) },
  },
  tick(world, { pressed }) {
    if (pressed[0].nod) world.said.push('nod');
  },
  outcome: (world) => ({ score: world.said.length, over: false }),
};
const chat = defineGame(rules);
const read = (text: string) => readReplay(Buffer.from(text)).replay;
const typed = (fields) => read(JSON.stringify({ format: 1, game: 'chat', seed: 1, ticks: 130, ...fields }));
const say = (tick, text, player = 0) => ({ tick, player, name: 'say', args: [text] });
const saidIn = (replay) => Playback.start(chat, replay).runTo(replay.ticks).simulation.world.said;
const bothForms = (replay) => [readReplay(encodeReplay(replay)).replay, read(stringifyReplay(replay))];

test('a tick plays its commands, then its moves as listed, then the rules, by every way of playing', () => {
  const moves = [say(1, 'b', 1), say(1, 'a')];
  const commands = [{ tick: 1, name: 'say', args: ['c'] }];
  const inputs = [{ nod: true }];
  const expected = [['command', 'c'], [1, 1, 'b'], [1, 0, 'a'], 'nod'];
  const { state } = start(chat, { seed: 1 });
  expect(step(chat, state, inputs, { moves, commands }).state.world.said).toEqual(expected);
  expect(advance(chat, state, [{ ticks: 3, inputs, moves, commands }]).state.world.said).toEqual(expected);
  const script = typed({ moves, commands, inputs: [{ tick: 1, held: ['nod'] }] });
  expect(saidIn(script)).toEqual(expected);
  const recorder = Recorder.start(chat, { seed: 1 });
  recorder.tick(inputs, [...moves, ...commands]);
  expect(recorder.simulation.world.said).toEqual(expected);
  for (const replay of [...bothForms(seal(chat, script).replay), ...bothForms(recorder.replay)]) {
    expect(replay).toMatchObject({ moves, commands });
    for (const engine of ['fast', 'immer']) expect(verify(chat, replay, { engine }).ok).toBe(true);
  }
});

test("a move is player 0's and has no arguments, unless it says otherwise", () => {
  expect(typed({ moves: [{ tick: 2, name: 'give' }] }).moves).toEqual([{ tick: 2, player: 0, name: 'give', args: [] }]);
  const { state } = start(words, { seed: 1 });
  expect(step(words, state, [], { moves: [{ name: 'resign' }] }).state.world.hasResigned).toBe(true);
});

test('text stays as it was typed', () => {
  const texts = ['007', 'null', ' a ', '', '\ufeffé🙂', 'a\r\n\0"\\', '\ud83d', '// no', '<b>', '__proto__'];
  const { replay } = seal(chat, typed({ moves: texts.map((text, index) => say(index + 1, text)) }));
  for (const copy of bothForms(replay)) expect(saidIn(copy).map((entry) => entry[2])).toEqual(texts);
});

test.each([
  [{ name: 'shout' }, 'chat refuses the move "shout" at tick 5: its moves are say, give.'],
  [{ name: 'toString' }, 'its moves are say, give.'],
  [{ args: [7] }, 'text must be text; got 7.'],
  [{ args: ['a', 'b'] }, 'its arguments are text; got 2.'],
  [{ args: 'a' }, 'moves[0].args must be a list'],
  [{ player: 2 }, 'it is for player 2, but this run has players 0 to 1.'],
  [{ player: -1 }, 'moves[0].player must be a whole number'],
  [{ tick: 131 }, 'moves[0].tick must be a whole number from 1 to 130'],
  [{ who: 1 }, 'moves[0] has the unknown key "who"'],
])('a script with the move %j is refused', (change, message) => {
  for (const play of [seal, verify])
    expect(() => play(chat, typed({ moves: [{ ...say(5, 'a'), ...change }] }))).toThrow(message);
});

test('a command cannot pass for a move, which would let it rank', () => {
  const game = defineGame({ ...rules, moves: {} });
  expect(() => verify(game, typed({ moves: [say(1, 'a')] }))).toThrow('its moves are none');
  expect(() => typed({ commands: [say(1, 'a')] })).toThrow('unknown key "player"');
});

test('a move that no file could hold is refused, and the recording goes on', () => {
  const recorder = Recorder.start(chat, { seed: 1 });
  const give = (thing) => () => recorder.tick([], [{ player: 0, name: 'give', args: [thing] }]);
  expect(give('é'.repeat(LIMITS.tickMoveBytes / 2))).toThrow('the limit for one tick is 16384');
  expect(give(JSON.parse('{"__proto__":1}'))).toThrow('__proto__');
  expect(give(JSON.parse(`${'['.repeat(30)}${']'.repeat(30)}`))).toThrow('nests deeper');
  expect(give(new Map())).toThrow('JSON would lose');
  give({ b: 1, a: 2 })();
  expect(verify(chat, decodeReplay(recorder.flush()).replay)).toMatchObject({ ok: true, outcome: { score: 1 } });
});

test('a recording stops at the limit of bytes, and its file opens', () => {
  const game = defineGame({ ...rules, moves: { say: { run() {} } } });
  const recorder = Recorder.start(game, { seed: 1, mode: 'fast' });
  while (!recorder.full) recorder.tick([], [say(0, 'a'.repeat(16_000))]);
  expect(decodeReplay(recorder.flush()).replay.moves).toHaveLength(recorder.ticks);
  expect(recorder.ticks).toBeGreaterThan(500);
  expect(() => typed({ moves: Array(LIMITS.commands + 1).fill(0) })).toThrow('100001 commands and moves');
});

test('live chunks carry moves, in a file that is of format 2 from its first byte', () => {
  const recorder = Recorder.start(chat, { seed: 1 });
  const first = recorder.flush();
  const { replay } = decodeReplay(first);
  const timeline = new Timeline(chat, replay);
  for (const text of ['a', 'b']) {
    recorder.tick([], [say(0, text, 1)]);
    appendChunks(replay, recorder.flush());
    timeline.index(Infinity);
  }
  expect(replay).toEqual(recorder.replay);
  expect([2, 0, 1].map((tick) => timeline.at(tick).world.said.length)).toEqual([2, 0, 1]);
  const plain = record(climb, { seed: 1, ticks: 9, bot: 'random' }).replay;
  expect([first[11], encodeReplay(plain)[11]]).toEqual([2, 1]);
  expect([replay, plain].map((each) => JSON.parse(stringifyReplay(each)).format)).toEqual([2, 1]);
  expect(plain).not.toHaveProperty('moves');
});

test('a fault keeps the move that caused it', () => {
  const { replay, fault } = seal(chat, typed({ moves: [say(2, 'a'), say(70, 'boom', 1)] }));
  expect(fault.tick).toBe(70);
  for (const copy of bothForms(replay)) {
    expect(copy).toMatchObject({ ticks: 69, moves: [say(2, 'a')], ending: { moves: [say(70, 'boom', 1)] } });
    expect(verify(chat, copy).fault.message).toContain('it blew up');
  }
});

test('a branch holds the moves up to its tick', () => {
  const { replay } = seal(chat, typed({ moves: [say(5, 'a'), say(6, 'b')] }));
  const recorder = recordBranch(chat, replay, Playback.start(chat, replay).runTo(5).simulation.keyframe());
  recorder.tick([], [say(0, 'c')]);
  expect(recorder.replay.moves).toEqual([say(5, 'a'), say(6, 'c')]);
  expect(verify(chat, recorder.replay).ok).toBe(true);
  expect(replay.moves).toHaveLength(2);
});

test('the digest and the diff see what a move says, and whose it is', () => {
  const [a, ...others] = [say(100, 'a'), say(100, 'b'), say(100, 'a', 1)].map(
    (move) => seal(chat, typed({ moves: [move] })).replay,
  );
  for (const b of others) {
    expect(digestOf(b)).not.toBe(digestOf(a));
    expect(diff({ game: chat, replay: a }, { game: chat, replay: b })).toMatchObject({ tick: 100, inputTick: 100 });
  }
  expect(digestOf({ ...a, moves: [] })).toBe(digestOf({ ...a, moves: undefined }));
});

describe('bots', () => {
  test('a bot makes moves, which its replay holds', () => {
    const { replay, outcome } = record(words, { seed: 3, ticks: 600, bot: 'skilled' });
    expect(outcome.score).toBeGreaterThan(0);
    expect(replay.moves[0]).toEqual({ tick: 30, player: 0, name: 'guess', args: ['crane'] });
    expect(verify(words, replay)).toMatchObject({ ok: true, outcome });
  });

  test('random makes moves that fit their schemas, for every player', () => {
    const cell = { type: 'object', properties: { x: { type: 'integer', maximum: 2 } }, required: ['x'] };
    const args = [
      { type: 'string', pattern: '^[A-Z]{5}$' },
      { type: 'array', items: cell, minItems: 1 },
    ];
    const game = defineGame({ ...rules, moves: { ...rules.moves, say: { args, run() {} }, pass: { run() {} } } });
    const { replay } = record(game, { seed: 1, ticks: 2000, bot: 'random' });
    const kinds = new Set(replay.moves.map(({ player, name }) => `${player} ${name}`));
    expect([...kinds].sort()).toEqual(['0 pass', '0 say', '1 pass', '1 say']);
  });
});
