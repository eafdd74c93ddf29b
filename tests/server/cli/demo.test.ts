import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { CLIMB, retick, scratchFolder } from '../../support/cli.ts';
import { startServer } from '../../support/server.ts';

test("demo stocks verified runs that are called bots' runs, and adds only those that are missing", async () => {
  const folder = scratchFolder();
  const demo = async (runs) =>
    (await retick(folder, ['demo', '--game', CLIMB, '--runs', runs, '--ticks', 120, '--json'])).json;
  expect(await demo(2)).toMatchObject([{ game: 'climb', added: 2, url: expect.stringMatching(/\/insights\/climb$/) }]);
  expect(await demo(3)).toMatchObject([{ runs: 3, added: 1 }]);

  const server = await startServer({
    shipped: false,
    data: join(folder, '.retick'),
    token: 'operator-token-0123456789',
  });
  onTestFinished(() => server.close());
  const { replays } = await server.json('/api/replays?label=source=demo');
  expect(replays.map(({ seed }) => seed).sort()).toEqual([1, 2, 3]);
  for (const replay of replays) {
    const title = `The ${replay.playedBy.bot} bot on seed ${replay.seed}`;
    expect(replay).toMatchObject({ title, status: 'verified', ticks: 120, unranked: expect.stringContaining('bot') });
  }
});
