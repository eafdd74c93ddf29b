import { expect, onTestFinished, test } from 'vitest';
import { scratchFolder } from '../../../support/cli.ts';
import { describeOnPostgres } from '../../../support/databases.ts';
import { Guest, makeRoom, TUG, until } from '../../../support/rooms.ts';
import { startServer } from '../../../support/server.ts';

async function serve(options: object) {
  const server = await startServer({ games: [TUG], shipped: false, ...options });
  onTestFinished(server.close);
  return server;
}

function seat(origin: string, room): Promise<Guest> {
  const guest = new Guest(origin, room);
  onTestFinished(() => guest.close());
  return guest.seated();
}

async function returnInTurn(guests: Guest[], origin: string): Promise<void> {
  for (const guest of guests) {
    const before = guest.room;
    guest.origin = origin;
    await until(() => guest.room !== before);
  }
}

test('a server that is stopped tells its players, and the next one goes on with the match', async () => {
  const data = scratchFolder();
  const first = await serve({ data });
  const room = await makeRoom(first.url, { setup: { ticks: 200 } });
  const guests = [await seat(first.url, room), await seat(first.url, room)];
  await until(() => guests[0]!.ticks > 70);
  await first.close();
  const second = await serve({ data });
  expect(await second.service.store.rooms.get(room.id)).toMatchObject({ holder: null });
  for (const guest of guests) guest.origin = second.url;
  const [outcome, other] = await Promise.all(guests.map((guest) => guest.outcome()));
  expect(guests.map(({ refusals, room }) => [refusals[0], room!.seat])).toMatchObject(
    [0, 1].map((seat) => [{ code: 'restarting', retry: true }, seat]),
  );
  expect(other).toEqual(outcome);
  expect(await second.settled(room.replay)).toMatchObject({ status: 'verified', ticks: 200, outcome });
});

test('a lobby keeps its seats through a restart, whoever is back first', async () => {
  const data = scratchFolder();
  const first = await serve({ data });
  const room = await makeRoom(first.url, { players: 3 });
  const guests = [await seat(first.url, room), await seat(first.url, room)];
  await first.close();
  await returnInTurn(guests.toReversed(), (await serve({ data })).url);
  expect(guests.map(({ room }) => room!.seat)).toEqual([0, 1]);
});

test('a restart between matches keeps the seats, the result and the names', async () => {
  const data = scratchFolder();
  const first = await serve({ data });
  const room = await makeRoom(first.url, { setup: { ticks: 30 } });
  const [stayer, goer] = [await seat(first.url, room), await seat(first.url, room)];
  await stayer.outcome();
  goer.send({ type: 'rename', name: 'Bo' });
  goer.leave();
  await until(async () => (await first.info(room.replay)).match.players[1].name === 'Bo');
  await until(() => stayer.room!.seats[1] === null);
  const newcomer = await seat(first.url, room);
  await first.close();
  await returnInTurn([newcomer, stayer], (await serve({ data })).url);
  expect(newcomer.room).toMatchObject({ seat: 1, phase: 'lobby' });
  expect(stayer.room).toMatchObject({ seat: 0, phase: 'over', players: ['Player 1', 'Bo'] });
});

describeOnPostgres('rooms on many machines', (postgres) => {
  test('players at two servers meet in one room, which moves when its server stops', async () => {
    const database = await postgres().createDatabase();
    const servers = await Promise.all([serve({ database }), serve({ database })]);
    const room = await makeRoom(servers[0].url, { setup: { ticks: 200 } });
    const guests = await Promise.all(servers.map(({ url }) => seat(url, room)));
    await until(() => guests[0]!.ticks > 70);
    const { holder_url } = (await servers[0].service.store.rooms.get(room.id))!;
    const [holder, other] = servers[0].url === holder_url ? servers : servers.toReversed();
    expect((await other!.service.store.rooms.get(room.id))!.holder_url).toBe(holder!.url);

    for (const guest of guests) guest.origin = other!.url;
    await holder!.close();
    const outcomes = await Promise.all(guests.map((guest) => guest.outcome()));
    expect(guests.map(({ refusals }) => refusals[0]?.code)).toEqual(['restarting', 'restarting']);
    expect(outcomes[1]).toEqual(outcomes[0]);
    expect(await other!.settled(room.replay)).toMatchObject({ status: 'verified', ticks: 200, outcome: outcomes[0] });
  });
});
