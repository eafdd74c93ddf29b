import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { fromExactJson, toExactJson } from '../../../engine/base/exact-json.ts';
import { presenceOf } from '../../../engine/game/index.ts';
import { MatchPlayer, movesOf, openMatch, Relay, type RelayRequest, referee } from '../../../engine/net/index.ts';
import { appendChunks } from '../../../engine/replay/index.ts';
import { verify } from '../../../engine/run/index.ts';
import scuffle from '../../support/scuffle.ts';

const CARTRIDGE = 'a'.repeat(64);
const [LEFT, HIT] = [1, 4];
/** The clock starts 300 ms after both players are ready. */
const timeOf = (tick: number): number => 301 + (tick * 1000) / 60;
const ofType = <Type extends RelayRequest['type']>(type: Type, requests: RelayRequest[]) =>
  requests.filter((request): request is Extract<RelayRequest, { type: Type }> => request.type === type);

/** Two players, both of whom have played up to tick 10. */
function begin() {
  const open = () => openMatch(scuffle, { seed: 1, players: 2, cartridge: CARTRIDGE });
  const replay = open();
  const relay = new Relay({ replay, moves: movesOf(scuffle) });
  for (const player of [0, 1]) {
    relay.receive(player, { type: 'hello' }, 0);
    relay.receive(player, { type: 'input', through: 10 }, 0);
  }
  relay.advance(timeOf(10));
  /** These players send no news, each tick in time, up to `until`. */
  const playOn = (players: number[], from: number, until: number): RelayRequest[] => {
    const requests: RelayRequest[] = [];
    for (let through = from; through <= until; through++)
      for (const player of players)
        requests.push(...relay.receive(player, { type: 'input', through }, timeOf(through)));
    return requests;
  };
  return { relay, replay, playOn, stored: open() };
}

describe('a bad message', () => {
  const input = (more: object) => ({ type: 'input', through: 12, ...more });
  const say = (args: unknown, tick = 12) => ({ tick, name: 'say', args });
  const deep = JSON.parse(`${'['.repeat(10_000)}${']'.repeat(10_000)}`);

  test.each([
    [null, "A message's type must be one of hello, input"],
    [{ type: 'constructor' }, "A message's type must be"],
    [input({ player: 1 }), 'has the unknown key "player"'],
    [input({ through: 71 }), 'through must be a whole number from 10 to 70; got 71'],
    [input({ through: 9 }), 'through must be a whole number from 10 to 70; got 9'],
    [input({ through: deep }), 'got one that nests deeper'],
    [input({ changes: [[10, LEFT, 0]] }), "A change's tick must be a whole number from 11 to 12"],
    [input({ changes: [[12, 8, 0]] }), "A change's buttons must be a whole number from 0 to 7"],
    [input({ changes: [[12, 0, 9]] }), 'The axis aim must be a whole number from -8 to 8'],
    [input({ changes: [[12, 1, 0, 0]] }), 'A change must be a list of its tick, its buttons and 1 axes'],
    [input({ changes: [[11, HIT, 0]], moves: [say([3])] }), 'refuses the move "say"'],
    [input({ moves: [{ ...say(['hi']), player: 1 }] }), 'A move has the unknown key "player"'],
    [input({ moves: [say(['a']), say(['b'])] }), "A move's tick must be"],
    [input({ moves: [{ tick: 12, name: '@presence', args: [1, 'away'] }] }), 'its moves are say'],
    [input({ moves: [say(deep)] }), 'nests at most 32 deep'],
    [{ type: 'hash', tick: 60, hash: 1, trace: [] }, 'tick must be a whole number from 1 to 10'],
    [{ type: 'report', changes: [{ path: 1 }] }, 'path must be text'],
  ])('is refused, and the other player plays on (%#)', (message, cause) => {
    const { relay, replay, playOn } = begin();
    const [refusal] = ofType('refuse', relay.receive(0, message, timeOf(10)));
    expect(refusal).toMatchObject({ player: 0, code: 'bad_message', message: expect.stringContaining(cause) });
    playOn([1], 11, 20);
    expect([relay.ticks, replay.inputs, replay.moves]).toEqual([20, [], []]);
  });

  test('of any shape never throws, and leaves a replay that verifies', () => {
    const field = fc.oneof(fc.integer({ min: -1, max: 20 }), fc.jsonValue({ maxDepth: 2 }));
    const message = fc.oneof(
      fc.record({ type: fc.constant('input'), through: field, changes: fc.array(fc.tuple(field, field, field)) }),
      fc.record({
        type: fc.constant('input'),
        through: field,
        moves: fc.array(fc.record({ tick: field, name: fc.constant('say'), args: field })),
      }),
      fc.record({
        type: fc.constant('hash'),
        tick: field,
        hash: field,
        end: fc.constantFrom('over', 'fault', undefined),
        trace: fc.constant([]),
      }),
      fc.record({ type: fc.constant('hello'), saved: fc.record({ tick: field, hash: field }) }),
      fc.constant({ type: 'hello' }),
    );
    const property = fc.property(fc.array(message, { maxLength: 12 }), (messages) => {
      const { relay, playOn, stored } = begin();
      const requests = [...messages.flatMap((sent) => relay.receive(0, sent, timeOf(10))), ...playOn([1], 11, 50)];
      const { ticks } = relay;
      expect(ticks).toBeGreaterThanOrEqual(26);
      requests.push(...relay.end('Closed.', timeOf(50)), ...relay.advance(9000));
      for (const request of requests) {
        if (request.type === 'referee')
          requests.push(...relay.rule(referee(scuffle, request.dispute), 9000), ...relay.advance(11_000));
        if (request.type === 'store') appendChunks(stored, request.bytes);
      }
      expect([stored.ticks, stored.ending, verify(scuffle, stored).ok]).toEqual([
        ticks,
        { reason: 'quit', message: 'Closed.' },
        true,
      ]);
    });
    fc.assert(property, { seed: 1, numRuns: 100 });
  });
});

test.each([
  [{ type: 'ping', sent: 0, pingMilliseconds: 0 }, 'A player may send 150 messages a second.'],
  [{ type: 'hello' }, 'This player has joined too often. Try again in half a minute.'],
])('a flood is refused (%#)', (message, cause) => {
  const { relay } = begin();
  const requests = Array.from({ length: 700 }, () => relay.receive(0, message, timeOf(10))).flat();
  expect(ofType('refuse', requests)[0]).toMatchObject({ code: 'flood', message: cause });
});

test('a page with another cartridge is refused', () => {
  const [refusal] = begin().relay.receive(0, { type: 'hello', cartridge: 'b'.repeat(64) }, 0);
  expect(refusal).toMatchObject({ code: 'wrong_cartridge', message: expect.stringMatching(/a{12}.*b{12}/) });
});

test('a silent seat repeats its input, then rests, and then is away', () => {
  const { relay, replay, playOn } = begin();
  relay.receive(0, { type: 'input', through: 11, changes: [[11, LEFT, 0]] }, timeOf(10));
  playOn([1], 11, 31);
  expect(relay.ticks).toBe(11);
  playOn([1], 32, 250);
  expect(replay.inputs.map(({ tick, held }) => [tick, held])).toEqual([
    [11, ['left']],
    [42, []],
  ]);
  expect(presenceOf(replay)).toEqual([
    { tick: 12, player: 0, status: 'late' },
    { tick: 192, player: 0, status: 'away' },
  ]);
  expect(relay.ticks).toBe(250);
});

test('a late tap and a late move are played late, and not lost', () => {
  const { relay, replay, playOn } = begin();
  playOn([1], 11, 40);
  const moves = [
    { tick: 12, name: 'say', args: ['a'] },
    { tick: 13, name: 'say', args: ['b'] },
  ];
  relay.receive(
    0,
    {
      type: 'input',
      through: 40,
      changes: [
        [12, HIT, 0],
        [13, 0, 0],
      ],
      moves,
    },
    timeOf(40),
  );
  expect(replay.inputs.map(({ tick, held }) => [tick, held])).toEqual([
    [17, ['hit']],
    [18, []],
  ]);
  expect(replay.moves.map(({ tick, args }) => [tick, ...args])).toEqual([
    [17, 'a'],
    [18, 'b'],
  ]);
});

test('no tick is confirmed ahead of the clock, or while nobody plays', () => {
  const { relay } = begin();
  for (const player of [0, 1]) relay.receive(player, { type: 'input', through: 70 }, timeOf(12));
  expect(relay.ticks).toBe(12);
  relay.advance(timeOf(70));
  relay.advance(60_000);
  expect(relay.ticks).toBe(70);
});

test("one player's word never makes a checkpoint, and a referee that fails ends the match", () => {
  const { relay, playOn, stored } = begin();
  playOn([0, 1], 11, 60);
  const requests = [
    ...relay.receive(0, { type: 'hash', tick: 60, hash: 7, trace: [] }, timeOf(60)),
    ...playOn([0, 1], 61, 125),
  ];
  expect([ofType('store', requests).length, ofType('referee', requests).length]).toEqual([0, 1]);
  appendChunks(stored, ofType('store', relay.rule(undefined, timeOf(125)))[0].bytes);
  expect([stored.ticks, stored.ending.reason, relay.isEnded]).toEqual([0, 'quit', true]);
});

test('a player who comes back checks every tick that is not sealed, and no other', () => {
  const { relay, replay, playOn } = begin();
  const [{ dispute }] = ofType('referee', playOn([0, 1], 11, 125));
  relay.rule(referee(scuffle, dispute), timeOf(125));
  expect(replay.ticks).toBe(60);
  const player = new MatchPlayer(scuffle);
  player.connect(timeOf(125));
  for (const { message } of ofType('send', relay.receive(0, player.take()[0], timeOf(125))))
    player.receive(message, timeOf(125));
  player.advance(timeOf(125), () => ({ input: {}, moves: [] }));
  const claims = player.take().filter((message) => message.type === 'hash');
  expect(claims.map(({ tick, trace }) => [tick, trace.length])).toEqual([[120, 60]]);
});

test('a state crosses the network with nothing lost', () => {
  const state = {
    z: [-0, ['list', 1], { b: 1, a: undefined }],
    map: new Map<unknown, unknown>([
      [2, new Set(['x'])],
      [null, Object.assign(Object.create(null), { k: 1 })],
    ]),
    rows: [Float64Array.of(Number.NaN, -0, -Infinity), BigInt64Array.of(-5n)],
  };
  const arrived = fromExactJson(JSON.parse(JSON.stringify(toExactJson(state))));
  expect(arrived).toStrictEqual(state);
  expect(Object.keys(arrived)).toEqual(Object.keys(state));
});
