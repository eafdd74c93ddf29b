import { join } from 'node:path';
import { beforeAll, expect, test } from 'vitest';
import { presenceCommand } from '../../../engine/game/index.ts';
import { encodeReplay, seal } from '../../../engine/index.ts';
import { PACKAGE_ROOT } from '../../../server/base/files.ts';
import arena from '../../support/arena.ts';
import { ARENA } from '../../support/cli.ts';
import { describeOnBoth } from '../../support/databases.ts';
import party from '../../support/party.ts';
import { OWNER, startServer, type TestServer } from '../../support/server.ts';
import { answerOf, play } from '../../support/sessions.ts';

describeOnBoth('a leaderboard for each number of players', (newDatabase) => {
  let server: TestServer;
  beforeAll(async () => {
    const games = [join(PACKAGE_ROOT, 'tests/support/party.ts'), ARENA];
    server = await startServer({ games, shipped: false, database: await newDatabase() });
    return server.close;
  });

  async function enter(replay) {
    const { id } = await server.settled(await server.upload(encodeReplay(replay), OWNER));
    expect(await server.edit(id, { public: true })).toMatchObject({ status: 'verified', unranked: null });
    return { id };
  }
  const board = (path: string) => answerOf(server.send(`/api/games/${path}`));

  test('keeps them apart, starts at the fewest, and ranks a run in which a player was away', async () => {
    const commands = [presenceCommand({ tick: 9, player: 2, status: 'away' })];
    const three = await enter(seal(party, { ...play({ game: party, players: 3 }).replay, commands }).replay);
    expect(await board('party/leaderboard')).toMatchObject({ replays: [], players: 1, seats: { min: 1, max: 3 } });
    const one = await enter(play({ game: party }).replay);
    expect((await board('party/leaderboard')).replays).toMatchObject([{ ...one, players: 1 }]);
    expect((await board('party/leaderboard?players=2')).replays).toEqual([]);
    expect((await board('party/leaderboard?players=3')).replays).toMatchObject([{ ...three, players: 3 }]);
  });

  test('refuses a number that the game does not allow', async () => {
    const { status, ...refusal } = await board('party/leaderboard?players=4');
    expect([status, JSON.stringify(refusal)]).toEqual([
      400,
      expect.stringContaining('party is for 1 to 3 players; got 4.'),
    ]);
    const upload = await server.send('/api/replays', {
      body: encodeReplay({ ...play({ game: party }).replay, players: 4 }),
    });
    expect([upload.status, await upload.text()]).toEqual([400, expect.stringContaining('1 to 3 players; got 4.')]);
  });

  test('a game with a fixed number has one, whatever a file claims', async () => {
    const run = await enter({ ...play({ game: arena, seconds: 1 }).replay, players: 1 });
    expect(await board('arena/leaderboard')).toMatchObject({ replays: [{ ...run, players: 2 }], players: 2 });
  });
});
