import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { defineGame, type GameEvent, prepare, verify } from 'retick';
import { describe, expect, test } from 'vitest';
import { presenceOf } from '../../../engine/game/index.ts';
import { PACKAGE_ROOT } from '../../../server/base/files.ts';
import { retick, scratchFolder } from '../../support/cli.ts';
import { playMatch, playRoughMatch, scuffleWith } from '../../support/matches.ts';
import scuffle, { rules } from '../../support/scuffle.ts';

const SCUFFLE = join(PACKAGE_ROOT, 'tests/support/scuffle.ts');

test.each([1, 2, 3, 4, 5, 6, 7, 8])('rough match %i ends on one state, to which its replay verifies', (seed) => {
  const { problems, replay } = playRoughMatch(seed);
  expect(problems).toEqual([]);
  expect(replay.ending.reason === 'over' || replay.ticks > 840).toBe(true);
});

test('at 100 ms and 1% loss hardly a tick is stalled or filled in, and the depths are even', () => {
  const { players, replay } = playMatch({ loss: 1, ticks: 1800 });
  const depths = players.map(({ meanDepth }) => meanDepth);
  expect(players.reduce((sum, player) => sum + player.stalledTicks + player.filledInputs, 0)).toBeLessThan(
    replay.ticks / 1000,
  );
  expect(Math.min(...depths)).toBeGreaterThan(3);
  expect(Math.max(...depths) - Math.min(...depths)).toBeLessThan(1);
});

test('a near and a far player roll back equally, and each knows their ping', () => {
  const [near, far] = playMatch({ players: 2, latency: [20, 200], ticks: 1200 }).players;
  expect(Math.abs(near.meanDepth - far.meanDepth)).toBeLessThan(1);
  expect([Math.round(near.pingMilliseconds / 5), Math.round(far.pingMilliseconds / 5)]).toEqual([4, 40]);
});

test('a slow player and a silent one stall nobody, and the rules learn who left', () => {
  let world: { fighters: { trips: number }[] };
  const { players, replay, problems } = playMatch({
    players: 3,
    latency: [100, 100, 900],
    arrange: ({ time, clients }) => time.at(3000, () => clients[1].hide(5000)),
  });
  expect([problems, players[0].stalledTicks, players[0].filledInputs]).toEqual([[], 0, 0]);
  const statuses = presenceOf(replay).flatMap(({ player, status }) => (player === 1 ? [status] : []));
  expect(statuses).toEqual(['late', 'away', 'here']);
  verify(scuffle, replay, {
    onTick: (simulation) => {
      world = simulation.world;
    },
  });
  expect(world.fighters.map(({ trips }) => trips)).toEqual([0, 1, 0]);
});

test('a silent player does not stall one whose ping is 400 ms', () => {
  const { players } = playMatch({
    players: 2,
    ticks: 420,
    latency: [400, 100],
    arrange: ({ time, clients }) => time.at(3000, () => clients[1].hide(3000)),
  });
  expect(players[0].stalledTicks).toBe(0);
});

test('each event is handed out once, although rollbacks change its details', () => {
  const heard: GameEvent[] = [];
  const played: GameEvent[] = [];
  const { replay, players } = playMatch({
    latency: [150],
    jitter: 30,
    onEvents: (events, seat) => seat === 0 && heard.push(...events),
    arrange: ({ time, clients }) => time.at(4000, () => clients[1].goOffline(300)),
  });
  verify(scuffle, replay, { onEvents: (events) => played.push(...events) });
  const names = (events: GameEvent[]) => events.map(({ tick, type }) => `${tick} ${type}`).sort();
  expect(players[0].rollbacks).toBeGreaterThan(50);
  expect(names(heard.filter(({ tick }) => tick <= replay.ticks))).toEqual(names(played));
  expect(heard).not.toEqual(played);
});

describe('coming back', () => {
  test.each([
    [true, 0, 200],
    [false, 400, Infinity],
  ])('after a reload (with a keyframe: %s)', (keepsKeyframe, least, most) => {
    const ticks = new Set<number>();
    const { problems } = playMatch({
      players: [scuffleWith((_, { tick }) => ticks.add(tick)), scuffle],
      ticks: 540,
      arrange: ({ time, clients }) =>
        time.at(8500, () => {
          clients[0].reload(200, keepsKeyframe);
          ticks.clear();
        }),
    });
    expect(problems).toEqual([]);
    expect(ticks.size).toBeGreaterThan(least);
    expect(ticks.size).toBeLessThan(most);
  });

  test('with a damaged keyframe, from the log', () => {
    const { problems } = playMatch({
      players: 2,
      ticks: 300,
      arrange: ({ time, clients: [client] }) =>
        time.at(3000, () => {
          client.player.saved.keyframe.fractions.fill(0.5);
          client.reload(200, true);
        }),
    });
    expect(problems).toEqual([]);
  });

  test('after a minute offline, and after a restart, with each move played once and in order', () => {
    const talker = () => {
      let count = 0;
      return (_, { tick, move }) => {
        if (tick % 7 === 0) move('say', String(count++));
        return { left: tick % 30 < 10 };
      };
    };
    let before: typeof replay;
    const { replay, problems } = playMatch({
      game: defineGame({ ...rules, bots: { talker } }),
      bot: 'talker',
      players: 2,
      ticks: 4200,
      arrange({ time, server, clients }) {
        time.at(2000, () => clients[0].goOffline(60_000));
        time.at(65_500, () => {
          server.stop();
          before = structuredClone(server.stored);
        });
        time.at(67_000, () => server.start());
      },
    });
    expect([problems, replay.ticks]).toEqual([[], 4200]);
    expect(before.ticks).toBeGreaterThan(3800);
    expect(replay.inputs.slice(0, before.inputs.length)).toEqual(before.inputs);
    for (const seat of [0, 1]) {
      const said = replay.moves.filter(({ player }) => player === seat).map(({ args }) => Number(args[0]));
      expect(said.length).toBeGreaterThan(40);
      expect(said).toEqual(said.map((_, index) => index));
    }
  });
});

describe('a desync', () => {
  const planted = (isWrong: (tick: number) => boolean) =>
    scuffleWith((world, { tick }) => {
      if (isWrong(tick)) world.fighters[1].trips += 1 + Math.random();
    });

  test.each([2, 4])(
    'among %i names the player, tick, field and values within two seconds, and is repaired',
    (seats) => {
      let caughtAt: number;
      const { desyncs, problems, replay } = playMatch({
        players: [scuffle, planted((tick) => tick === 121), scuffle, scuffle].slice(0, seats),
        ticks: 360,
        arrange: ({ time, clients: [{ player }] }) =>
          time.every(10, () => {
            if (player.desyncs.length > 0) caughtAt ??= player.simulation.tick;
          }),
      });
      const change = { path: 'world.fighters[1].trips', expected: '0', found: expect.stringMatching(/^1\.\d+$/) };
      expect(desyncs).toMatchObject([{ player: 1, tick: 121, changes: [change] }]);
      expect(problems).toEqual([
        `Player 1 desynced at tick 121: ${change.path} is ${desyncs[0].changes[0].found}, but should be 0.`,
      ]);
      expect(caughtAt - 121).toBeLessThan(120);
      expect(replay.ticks).toBe(360);
    },
  );

  test.each([
    ['while its player is offline', 200, 20_000],
    ['in the last second of a player who is slow to say so', 625, 0],
  ])('%s is still reported with its field after the match has ended', (_, wrongTick, offlineMilliseconds) => {
    const { desyncs } = playMatch({
      players: [scuffle, planted((tick) => tick === wrongTick), scuffle],
      ticks: 630,
      latency: [20, 1400, 20],
      arrange: ({ time, clients }) =>
        offlineMilliseconds && time.after(2500, () => clients[1].goOffline(offlineMilliseconds)),
    });
    expect(desyncs[0]).toMatchObject({ player: 1, changes: [{ path: 'world.fighters[1].trips', expected: '0' }] });
  });

  test('in the last part of a second is reported once, and its player ends on the right state even after a reload', () => {
    const { problems } = playMatch({
      players: [scuffle, planted((tick) => tick === 625)],
      ticks: 630,
      arrange: ({ time, clients }) => time.at(14_000, () => clients[1].reload(200, true)),
    });
    expect(problems).toEqual([expect.stringContaining('Player 1 desynced at tick 625: world.fighters[1].trips')]);
  });

  test('that goes on gets its player refused, and the other plays on', () => {
    const { problems, replay } = playMatch({ players: [planted((tick) => tick > 50), scuffle] });
    expect(problems.map((problem) => problem.slice(0, 20))).toEqual([
      ...new Array(3).fill('Player 0 desynced at'),
      'Player 0 was refused',
    ]);
    expect(replay.ticks).toBe(600);
  });

  test.each([
    [
      'a fault',
      'fault',
      scuffleWith((_, { tick }) => {
        if (tick === 65) throw new Error('Only here.');
      }),
    ],
    [
      'an early end',
      'world.goal',
      scuffleWith((world, { tick }) => {
        if (tick === 65) world.goal = 1;
      }),
    ],
  ])('that is %s on one machine does not end the match', (_, path, game) => {
    const { desyncs, problems, replay } = playMatch({ players: [scuffle, game], ticks: 240 });
    expect(desyncs).toMatchObject([{ player: 1, tick: 65 }]);
    expect([desyncs[0].changes[0].path, problems.length, replay.ticks]).toEqual([path, 1, 240]);
  });
});

describe('the end', () => {
  test.each([1, 3])('of a game of %i is its own', (players) => {
    const { replay, outcome, problems } = playMatch({ players, setup: { goal: 5 } });
    expect([problems, replay.ending, outcome.over]).toEqual([[], { reason: 'over' }, true]);
  });

  test.each([100, 121])('by a fault at tick %i is in the replay', (faultTick) => {
    const game = scuffleWith((_, { tick }) => {
      if (tick === faultTick) throw new Error('Broken.');
    });
    const { replay, problems } = playMatch({ game, players: 2 });
    expect([replay.ticks, replay.ending.reason]).toEqual([faultTick - 1, 'fault']);
    expect(problems).toEqual([expect.stringContaining(`scuffle failed at tick ${faultTick}: Broken.`)]);
  });
});

test('a game with a resource rolls back, is repaired, and frees every copy', async () => {
  let open = 0;
  const make = (bytes: Uint8Array) => {
    open += 1;
    return { bytes };
  };
  const resources = {
    dial: {
      create: () => make(new Uint8Array(1)),
      save: ({ bytes }) => bytes,
      load: make,
      dispose: () => void open--,
      inspect: ({ bytes }) => ({ turns: bytes[0] }),
    },
  };
  const [game, wrong] = await Promise.all(
    [0, 70].map((wrongTick) =>
      prepare(
        defineGame({
          ...rules,
          resources,
          tick(_, { tick, inputs, resources: { dial } }) {
            dial.bytes[0] += inputs.filter(({ left }) => left).length + Number(tick === wrongTick);
          },
        }),
      ),
    ),
  );
  const { desyncs, problems, players } = playMatch({
    game,
    players: [game, wrong],
    ticks: 300,
    outages: true,
    // The second reload comes before the first has been welcomed.
    arrange: ({ time, clients }) => [3500, 3600].map((at) => time.at(at, () => clients[0].reload(200, true))),
  });
  expect(desyncs).toMatchObject([{ player: 1, tick: 70, changes: [{ path: 'resources.dial.turns' }] }]);
  expect([problems.length, players[0].rollbacks > 0, open]).toEqual([1, true, 0]);
});

describe('retick match', () => {
  const flags = ['--players', 3, '--ticks', 200, '--latency', '80,150', '--loss', '2.5', '--json'];

  test('writes a replay that verifies', async () => {
    const folder = scratchFolder();
    const { status, json } = await retick(folder, ['match', SCUFFLE, ...flags, '-o', 'match.retick']);
    expect([status, json]).toMatchObject([
      0,
      { ok: true, ticks: 200, stalledTicks: expect.any(Number), filledInputs: expect.any(Number) },
    ]);
    expect(json.rollbacks).toBeGreaterThan(0);
    expect((await retick(folder, ['verify', 'match.retick', '--json'])).json).toMatchObject([
      { ok: true, outcome: json.outcome },
    ]);
  });

  test('says when the match had only one seat', async () => {
    const noticeWith = async (players: number) =>
      (await retick(scratchFolder(), ['match', SCUFFLE, '--players', players, '--ticks', 30])).stderr;
    expect(await noticeWith(1)).toContain('A room needs at least two.');
    expect(await noticeWith(2)).toBe('');
  });

  test('finds rules that are not deterministic', async () => {
    const source = readFileSync(SCUFFLE, 'utf8').replace(
      'random.range(-0.1, 0.1);',
      'tick === 30 ? Math.random() : 0;',
    );
    const { status, json } = await retick(scratchFolder({ 'game.ts': source }), ['match', 'game.ts', ...flags]);
    expect([status, json.ok, json.desyncs[0].tick, json.desyncs[0].changes[0].path]).toEqual([
      1,
      false,
      30,
      'world.wind',
    ]);
  });
});
