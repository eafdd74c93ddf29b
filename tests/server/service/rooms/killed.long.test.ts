import { expect, onTestFinished, test } from 'vitest';
import { decodeReplay, logBetween } from '../../../../engine/replay/index.ts';
import { scratchFolder } from '../../../support/cli.ts';
import { describeOnPostgres } from '../../../support/databases.ts';
import { Guest, makeRoom, TUG, until } from '../../../support/rooms.ts';
import { type Client, spawnServer } from '../../../support/server.ts';

async function serve(...args: string[]) {
  const server = await spawnServer(['--data', scratchFolder(), '--game', TUG, ...args]);
  onTestFinished(async () => void (await server.stop('SIGKILL')));
  return server;
}

async function seatAll(room, origins: string[]): Promise<Guest[]> {
  const guests: Guest[] = [];
  onTestFinished(() => {
    for (const guest of guests) guest.close();
  });
  for (const origin of origins) guests.push(await new Guest(origin, room).seated());
  await until(() => guests[0]!.ticks > 0);
  return guests;
}

/** The match as it is stored, once that has grown past a tick. */
async function storedPast(server: Client, id: string, tick: number) {
  await until(async () => (await server.info(id)).ticks > tick);
  return decodeReplay(await server.file(id)).replay;
}

/** Ends the match, which must verify to what all saw and begin with all that was stored before. */
async function expectWhole(server: Client, id: string, guests: Guest[], ...earlier) {
  for (const guest of guests) guest.send({ type: 'again' });
  const info = await server.settled(id);
  const { replay } = decodeReplay(await server.file(id));
  expect(info).toMatchObject({ status: 'verified', finished: true, match: { desyncs: [] } });
  for (const part of earlier) expect(logBetween(replay, 0, part.ticks)).toEqual(logBetween(part, 0, part.ticks));
  await until(() => guests.every(({ room }) => room!.replay !== id));
  expect(guests.map(({ room }) => room!.seat)).toEqual(guests.map((_, seat) => seat));
}

test('a server killed in mid-match loses no stored input, and the match goes on', async () => {
  const data = scratchFolder();
  const first = await serve('--data', data);
  const room = await makeRoom(first.url, { players: 4, setup: { ticks: 400 } });
  const guests = await seatAll(room, Array(4).fill(first.url));
  const before = await storedPast(first, room.replay, 60);
  await first.stop('SIGKILL');
  const second = await serve('--data', data, '--port', new URL(first.url).port);
  const outcomes = await Promise.all(guests.map((guest) => guest.outcome()));
  expect(outcomes).toEqual(Array(4).fill((await second.settled(room.replay)).outcome));
  await expectWhole(second, room.replay, guests, before);
});

describeOnPostgres('rooms on many machines', (postgres) => {
  test('a match outlives a crashed database, a frozen server and a killed one', async () => {
    const database = await postgres().createDatabase();
    const [one, two] = await Promise.all([serve('--database', database), serve('--database', database)]);
    const room = await makeRoom(two.url);
    const guests = await seatAll(room, [one.url, two.url]);
    const first = await storedPast(two, room.replay, 0);

    await postgres().crash();
    const ticks = guests[1]!.ticks;
    await until(() => guests[1]!.ticks > ticks + 150);
    await postgres().start();
    await until(async () => (await two.send('/healthz')).ok && (await two.send(`/api/replays/${room.replay}`)).ok);
    const second = await storedPast(two, room.replay, ticks + 150);
    expect(guests.flatMap(({ refusals }) => refusals)).toEqual([]);

    // One player stays with the frozen server, which still takes the room for its own when it wakes.
    one.child.kill('SIGSTOP');
    guests[1]!.socket.terminate();
    const third = await storedPast(two, room.replay, second.ticks + 120);
    one.child.kill('SIGCONT');
    expect(await until(() => guests[0]!.refusals[0])).toMatchObject({ code: 'room_moved', retry: true });
    await until(() => guests[1]!.player!.seats[0]!.status === 'here');

    guests[1]!.origin = one.url;
    await two.stop('SIGKILL');
    await storedPast(one, room.replay, guests[1]!.ticks + 120);
    await expectWhole(one, room.replay, guests, first, second, third);
  });
});
