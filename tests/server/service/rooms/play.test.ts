import { afterAll, beforeAll, test } from 'vitest';
import { presenceOf } from '../../../../engine/game/index.ts';
import { decodeReplay } from '../../../../engine/replay/index.ts';
import { newSecret } from '../../../../server/protocol/ids.ts';
import { describeOnBoth } from '../../../support/databases.ts';
import { Guest, type GuestOptions, makeRoom, TUG, until } from '../../../support/rooms.ts';
import { OWNER, STRANGER, startServer, type TestServer } from '../../../support/server.ts';
import { tugWith } from '../../../support/tug.ts';

const FRIEND = 'friend-secret-0123456789abcdefgh';

describeOnBoth('a room', (newDatabase) => {
  let server: TestServer;
  const guests: Guest[] = [];
  beforeAll(async () => {
    server = await startServer({ games: [TUG], shipped: false, database: await newDatabase() });
  });
  afterAll(() => {
    for (const guest of guests) guest.close();
    return server.close();
  });

  function seat(room, options?: GuestOptions): Promise<Guest> {
    guests.push(new Guest(server.url, room, options));
    return guests.at(-1)!.seated();
  }

  const library = async (secret: string) =>
    (await server.json('/api/replays?scope=mine', { secret })).replays.map(({ id }) => id);

  test.concurrent('its match is watched, verified, ranked, in each library, and played again', async ({ expect }) => {
    const made = await server.send('/api/rooms', {
      method: 'POST',
      json: { game: 'tug', players: 2, seed: 7, setup: { ticks: 150 } },
    });
    const link = await made.json();
    expect([made.status, link]).toEqual([
      201,
      { id: link.id, url: `${server.url}/room/${link.id}`, replay: link.replay },
    ]);
    const room = await server.json(`/api/rooms/${link.id}`);
    const ada = await seat(room, { secret: OWNER, name: ' Ada\n\u202e' });
    await until(() => ada.room!.seats[0]!.pingMilliseconds !== null);
    expect(ada.room).toMatchObject({ phase: 'lobby', seat: 0, seats: [{ name: 'Ada', isConnected: true }, null] });
    expect((await server.send(`/api/replays/${link.replay}`)).status).toBe(404);

    const claim = newSecret();
    const friend = await seat(room, { secret: FRIEND, claim });
    await until(() => ada.room!.phase !== 'lobby');
    const forged = { method: 'PUT', body: 'x', secret: OWNER };
    expect((await server.send(`/api/replays/${link.replay}/chunks/1`, forged)).status).toBe(403);
    await until(async () => (await server.send(`/api/replays/${link.replay}/tail?after=0`)).status === 200);

    const outcome = await ada.outcome();
    expect(outcome.score).toBeGreaterThan(0);
    expect(await friend.outcome()).toEqual(outcome);
    expect(await server.settled(link.replay, FRIEND)).toMatchObject({
      status: 'verified',
      ticks: 150,
      seed: 7,
      outcome,
      unranked: null,
      mine: true,
      match: {
        players: [
          { name: 'Ada', mine: false },
          { name: 'Player 2', mine: true },
        ],
        desyncs: [],
      },
    });
    expect(await Promise.all([OWNER, FRIEND, STRANGER].map(library))).toEqual([[link.replay], [link.replay], []]);
    expect((await server.send(`/api/replays/${link.replay}`, { method: 'DELETE', secret: STRANGER })).status).toBe(403);
    expect(await server.edit(link.replay, { public: true }, FRIEND)).toMatchObject({ public: true });

    friend.send({ type: 'rename', name: 'Bo' });
    await until(async () => (await server.info(link.replay)).name === 'Ada, Bo');

    ada.send({ type: 'again' });
    await until(() => friend.room!.seats[0]!.wantsAgain);
    expect(friend.room!.phase).toBe('over');
    friend.send({ type: 'again' });
    await until(() => ada.room!.replay !== link.replay);
    const second = await ada.outcome();
    expect(await server.settled(ada.room!.replay)).toMatchObject({
      status: 'verified',
      outcome: second,
      unranked: null,
    });

    await server.json(`/api/replays/${link.replay}/owner`, { method: 'PUT', json: { claim }, secret: STRANGER });
    await server.send(`/api/replays/${link.replay}`, { method: 'DELETE', secret: OWNER });
    expect(await Promise.all([OWNER, STRANGER].map(library))).toEqual([[ada.room!.replay], [link.replay]]);
    await server.send(`/api/replays/${link.replay}`, { method: 'DELETE', secret: STRANGER });
    expect((await server.send(`/api/replays/${link.replay}`)).status).toBe(404);
  });

  test.concurrent('a token or a secret returns a player to their seat, and leaving ends the match', async ({
    expect,
  }) => {
    const room = await makeRoom(server.url, { players: 3 });
    const secret = newSecret();
    const early = await seat(room);
    const stayer = await seat(room, { bot: 'puller' });
    early.close();
    await until(() => !stayer.room!.seats[0]!.isConnected);
    const [third, first] = [await seat(room, { secret }), await seat(room)];
    expect([third.room!.seat, first.room!.seat]).toEqual([2, 0]);
    await until(() => first.ticks > 30);

    const reloaded = await seat(room, { token: first.join.token });
    expect([reloaded.room!.seat, (await until(() => first.refusals[0])).code]).toEqual([0, 'replaced']);
    third.close();
    await until(() => stayer.player!.seats[2]!.status === 'away');
    const reopened = await seat(room, { secret });
    expect(reopened.room!.seat).toBe(2);
    await until(() => stayer.player!.seats[2]!.status === 'here');

    for (const guest of [reloaded, stayer, reopened]) guest.leave();
    expect(await server.settled(room.replay)).toMatchObject({
      status: 'verified',
      finished: true,
      playedBy: { bot: 'puller' },
    });
    const presence = presenceOf(decodeReplay(await server.file(room.replay)).replay);
    expect(presence).toContainEqual(expect.objectContaining({ player: 2, status: 'away' }));
  });

  test.concurrent('a new vote ends a match that the other has gone from, and a newcomer waits in the lobby', async ({
    expect,
  }) => {
    const room = await makeRoom(server.url);
    const [stayer, goer] = [await seat(room), await seat(room)];
    await until(() => goer.ticks > 0);
    stayer.send({ type: 'again' });
    goer.close();
    await until(() => stayer.player!.seats[1]?.status === 'away');
    stayer.send({ type: 'rename', name: 'Ada' });
    await until(() => stayer.room!.seats[0]!.name === 'Ada');
    const { ticks } = stayer;
    await until(() => stayer.ticks > ticks + 10);
    stayer.send({ type: 'again' });
    await stayer.outcome();

    stayer.close();
    const newcomer = await seat(room, { token: newSecret() });
    expect(newcomer.room).toMatchObject({ phase: 'lobby', replay: room.replay });
    const returned = await seat(room, { token: [goer, stayer][newcomer.room!.seat]!.join.token });
    expect(returned.room).toMatchObject({ phase: 'over', players: ['Ada', 'Player 2'] });
    returned.send({ type: 'again' });
    await until(() => newcomer.ticks > 0);
    expect(newcomer.room!.replay).not.toBe(room.replay);
  });

  test.concurrent("a vote can wait for a player who is away, and that player's old vote starts nothing", async ({
    expect,
  }) => {
    const room = await makeRoom(server.url, { players: 3 });
    const [stayer, voter, silent] = [await seat(room), await seat(room), await seat(room)];
    await until(() => voter.ticks > 0);
    voter.send({ type: 'again' });
    await until(() => stayer.room!.seats[1]!.wantsAgain);
    for (const guest of [voter, silent]) guest.close();
    await until(() => stayer.player!.seats.filter(({ status }) => status === 'away').length === 2);
    stayer.send({ type: 'again', waitsForAll: true });
    await until(() => stayer.room!.seats[0]!.wantsAgain);
    const { ticks } = stayer;
    await until(() => stayer.ticks > ticks + 10);

    const returned = await seat(room, { token: silent.join.token });
    await until(() => stayer.player!.seats[2]!.status === 'here');
    returned.send({ type: 'again' });
    await stayer.outcome();
    expect(stayer.room!.seats.map((seat) => seat!.wantsAgain)).toEqual([false, false, false]);
  });

  test.concurrent('a name that is typed as the match starts goes on that match', async ({ expect }) => {
    const room = await makeRoom(server.url, { setup: { ticks: 30 } });
    const host = await seat(room, { name: 'Ad' });
    host.socket.on('message', (text) => {
      const { phase, seats } = JSON.parse(String(text));
      if (phase === 'lobby' && seats[1] && seats[0].name === 'Ad') host.send({ type: 'rename', name: 'Ada' });
    });
    await seat(room);
    await host.outcome();
    expect(host.room!.players).toEqual(['Ada', 'Player 2']);
  });

  test.concurrent('a vote that was meant for the match before does not count in the next', async ({ expect }) => {
    const room = await makeRoom(server.url);
    const [early, late] = [await seat(room), await seat(room)];
    await until(() => late.ticks > 0);
    late.socket.prependListener('message', (text) => {
      const { type, replay } = JSON.parse(String(text));
      if (type === 'room' && replay !== late.room!.replay) late.send({ type: 'again' });
    });
    for (const guest of [early, late]) guest.send({ type: 'again' });
    await until(() => late.room!.replay !== room.replay && late.ticks > 0);
    expect(late.room!.seats).toMatchObject([{ wantsAgain: false }, { wantsAgain: false }]);
  });

  test.concurrent('a name that a player returns with goes on the match, and stays if they return without one', async ({
    expect,
  }) => {
    const room = await makeRoom(server.url);
    const secret = newSecret();
    const [stayer, first] = [await seat(room), await seat(room, { secret })];
    await until(() => first.ticks > 0);
    const named = await seat(room, { secret, token: first.join.token, name: 'Bo' });
    await until(async () => (await server.info(room.replay)).name === 'Player 1, Bo');
    named.close();
    await until(() => !stayer.room!.seats[1]!.isConnected);
    expect((await seat(room, { secret })).room!.seats[1]!.name).toBe('Bo');
  });

  test.concurrent('a desync is reported to the players, and kept with the replay', async ({ expect }) => {
    const room = await makeRoom(server.url, { setup: { ticks: 240 } });
    const sound = await seat(room);
    await seat(room, { game: tugWith((tick) => (tick === 40 ? Math.random() + 1 : 0)) });
    const report = await until(() => sound.player?.desyncs[0]);
    expect(report).toMatchObject({ player: 1, changes: [{ path: 'world.ropes[0].slack', expected: '0' }] });
    const outcome = await sound.outcome();
    expect(await server.settled(room.replay)).toMatchObject({
      status: 'verified',
      outcome,
      match: { desyncs: [report] },
    });
  });
});
