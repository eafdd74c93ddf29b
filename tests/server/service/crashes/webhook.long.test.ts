import { expect, test } from 'vitest';
import { postOf } from '../../../../server/service/crashes/post.ts';
import { MAX_POSTS_AN_HOUR, postNext } from '../../../../server/service/crashes/webhook.ts';
import { MAX_NEW_GROUPS_A_DAY } from '../../../../server/service/store/crashes.ts';
import { retick, scratchFolder } from '../../../support/cli.ts';
import { mockWebhook, plantedGame, playerOf, serveCrashes } from '../../../support/crashes.ts';
import { describeOnBoth } from '../../../support/databases.ts';
import { spawnServer } from '../../../support/server.ts';

/** A server whose webhook the test drives, on a clock of its own. */
async function setUp(database: string | undefined, answers = []) {
  const player = await playerOf(scratchFolder(), { 'game.ts': plantedGame(1) });
  const server = await serveCrashes({ database, games: [player.path] });
  const { url, posts } = await mockWebhook(answers);
  let ahead = 0;
  return {
    player,
    server,
    posts,
    enable: () => server.service.store.announcements.enable(Date.now(), server.url),
    /** Two processes look at once. Gives how many posts have come so far. */
    async after(seconds: number) {
      ahead += seconds * 1000;
      await Promise.all([1, 2].map(() => postNext(server.service, { url, now: () => Date.now() + ahead })));
      return posts.length;
    },
  };
}

describeOnBoth('the webhook', (newDatabase) => {
  test('posts each new group once, and tries again after an error or the rest that it is asked for', async () => {
    const answers = [{ status: 500 }, { status: 429, body: { retry_after: 600 } }];
    const { player, server, posts, enable, after } = await setUp(await newDatabase(), answers);
    await server.add(player.press('right', 4));
    await enable();
    await server.add(player.press('right', 5));
    expect(await after(0)).toBe(0);

    const id = await server.add(player.press('jump', 8));
    expect([await after(0), await after(2), await after(300), await after(301)]).toEqual([1, 2, 2, 3]);
    expect(posts[2]).toMatchObject({ status: 204, type: 'application/json', body: posts[0].body });
    for (const text of [posts[2].body.text, posts[2].body.content])
      for (const part of ['coin 8 is not in the purse', 'spend (game.ts:4:', `${server.url}/r/${id}?t=7`])
        expect(text).toContain(part);
    await server.add(player.press('jump', 3));
    expect(await after(7200)).toBe(3);
  });
});

test('made-up errors fill neither the list nor the channel', async () => {
  const { player, server, posts, enable, after } = await setUp(undefined);
  await enable();
  const { sender } = MAX_NEW_GROUPS_A_DAY;
  for (let count = 1; count <= sender + 3; count++) await server.add(player.report(`no ${'z'.repeat(count + 2)}`));
  await server.add(player.press('jump', 8));
  const groups = await server.groups();
  expect(groups).toHaveLength(sender + 2);
  expect(groups[0]).toMatchObject({ count: 3, message: expect.stringContaining('Other errors') });
  for (const _ of groups) await after(2);
  expect(posts).toHaveLength(MAX_POSTS_AN_HOUR);
  expect(posts[0].body.content).toContain('coin 8');
});

test("a player's words mention nobody, link nowhere and stay in their block, within both services' limits", () => {
  const postFor = (words: string) =>
    postOf({ game: 'toy', kind: 'view', message: words, place: words, count: 1, example: { url: '/r/a?t=1' } });
  const post = postFor('``` @everyone <!channel> <@U1> <@&2> [x](https://a.example) www.a.example *b* &lt;');
  const [words] = post.blocks.map(({ text }) => text);
  for (const text of [post.text, post.content, words.text]) {
    expect(text).not.toMatch(/@\w|<[!@]|:\/\/|\]\(|www\./);
    expect(text).toContain('everyone');
  }
  for (const text of [post.text, post.content]) expect(text.match(/`+/g)).toEqual(['```', '```']);
  expect(post.text + words.text).not.toMatch(/[<>]/);
  expect([words.type, post.allowed_mentions]).toEqual(['plain_text', { parse: [] }]);
  for (const sign of '&<@') {
    const long = postFor(sign.repeat(2000));
    expect(long.content.length).toBeLessThan(1800);
    expect(long.blocks[0].text.text.length).toBeLessThan(3000);
  }
});

test('serve --webhook posts what an earlier run could not, and never prints the address', async ({
  onTestFinished,
}) => {
  const folder = scratchFolder();
  const player = await playerOf(folder, { 'game.ts': plantedGame(1) });
  const [down, up] = [await mockWebhook(Array(50).fill({ status: 503 })), await mockWebhook()];
  const serve = async ({ url }) => {
    const server = await spawnServer(['--data', `${folder}/data`, '--game', player.path, '--webhook', url]);
    onTestFinished(() => server.stop());
    return server;
  };
  const first = await serve(down);
  await first.upload(player.press('left', 5));
  await expect.poll(first.stderr, { timeout: 30_000 }).toContain('will be tried again');
  await first.stop();
  expect(first.stderr()).not.toContain('secret-path');
  await serve(up);
  await expect.poll(() => up.posts, { timeout: 30_000 }).toHaveLength(1);
  expect(up.posts[0].body.content).toContain('fall (game.ts:2:');

  const refused = await retick(folder, ['serve', '--webhook', 'hooks/secret-path']);
  expect(refused).toMatchObject({ status: 2, stderr: expect.stringContaining('https://') });
  expect(refused.stderr).not.toContain('secret-path');
});
