import { defineGame } from 'retick';
import { expect, test } from 'vitest';
import { LIMITS } from '../../../engine/base/index.ts';
import type { Game } from '../../../engine/game/index.ts';
import { MAX_WAITING_MOVES, MatchPlayer } from '../../../engine/net/index.ts';
import { MatchSession } from '../../../viewer/client/online/match-session.ts';

const RANGE = { min: 0, max: 9 };
const POINTER = { x: 'x', y: 'y', button: 'fire' } as const;
const game = defineGame({
  id: 'chat',
  version: 1,
  title: 'Chat',
  players: 2,
  input: { buttons: ['fire'], axes: { x: RANGE, y: RANGE }, bindings: [{}, { pointer: POINTER }] },
  init: () => ({}),
  moves: { say: { args: [{ type: 'string' }], run() {} } },
  tick() {},
  outcome: () => ({ score: 0, over: false }),
}) as Game;

const sessionOf = (seat: number) =>
  new MatchSession(game, new MatchPlayer(game), { replay: 'r', seat, players: 2 }, () => {});

test('a seat has its own pointer', () => {
  expect([0, 1].map((seat) => sessionOf(seat).bindings[0]!.pointer)).toEqual([undefined, POINTER]);
});

test('a move that the match would refuse is refused at once, and not in a later frame', () => {
  const session = sessionOf(1);
  const say = (text: string) => () => session.command({ name: 'say', args: [text], player: 0 });
  expect(say('a'.repeat(LIMITS.tickMoveBytes / 2))).toThrow('with 2 players the limit is');
  for (let count = 0; count < MAX_WAITING_MOVES; count++) say('hello')();
  expect(say('hello')).toThrow('are waiting');
});
