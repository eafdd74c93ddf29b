import { afterAll, beforeAll, expect, test } from 'vitest';
import { useBrowser } from '../../support/browser.ts';
import { startServer, type TestServer } from '../../support/server.ts';
import { weighScripts } from '../../support/weigh-scripts.ts';
import { panel, support, until } from './support.ts';

const MAX_SCRIPT_BYTES = 150_000;
/** A browser takes no Brotli there, and with gzip the larger games miss the target. */
const MAX_PLAIN_HTTP_BYTES = 165_000;

const visitors = useBrowser();
let server: TestServer;
beforeAll(async () => {
  server = await startServer({ games: [support('immer-game.ts')] });
});
afterAll(() => server.close());

async function linkTo(game: string): Promise<string> {
  const id = await server.upload(JSON.stringify({ game, seed: 1, ticks: 60 }));
  await server.settled(id);
  return `${server.url}/r/${id}`;
}

test.each(['digdug', 'spellloop', 'garden'])(
  'a link to %s fetches at most 150 KB of compressed script before its first picture',
  async (game) => {
    const { player, cartridge, total, overPlainHttp } = await weighScripts(
      await visitors.open(),
      `${await linkTo(game)}?t=0`,
    );
    expect(player).toBeGreaterThan(50_000);
    expect(cartridge).toBeGreaterThan(5000);
    expect(total).toBeLessThanOrEqual(MAX_SCRIPT_BYTES);
    expect(overPlainHttp).toBeLessThanOrEqual(MAX_PLAIN_HTTP_BYTES);
  },
);

test('a game that imports immer gets it, though the player comes without', async () => {
  const page = await visitors.open(`${await linkTo('tally')}?t=60`);
  await until(() => panel(page, 'State').getByText('420').count()).toBeGreaterThan(0);
});
