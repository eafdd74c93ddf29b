import { beforeAll, expect, onTestFinished, test } from 'vitest';
import { encodeReplay } from '../../../engine/replay/index.ts';
import type { Cartridge } from '../../../server/cartridges/cartridge.ts';
import { ApiClient } from '../../../server/protocol/client.ts';
import type { ServerOptions } from '../../../server/service/http/listen.ts';
import { prune } from '../../../server/service/store/prune.ts';
import { buildCartridge } from '../../../server/tools/build/build.ts';
import { CLIMB, retick, scratchFolder } from '../../support/cli.ts';
import { describeOnBoth } from '../../support/databases.ts';
import { OWNER, startServer } from '../../support/server.ts';
import { answerOf, play, putChunk, sendSession } from '../../support/sessions.ts';

const TOKEN = 'operator-token-0123456789';
const CURE = expect.stringContaining('retick publish');

let cartridge: Cartridge;
beforeAll(async () => {
  const { outline: _outline, files: _files, ...built } = await buildCartridge(CLIMB);
  cartridge = built;
});

async function serve(options: Partial<ServerOptions> = {}) {
  const server = await startServer({ shipped: false, token: TOKEN, ...options });
  onTestFinished(server.close);
  return { ...server, as: (secret?: string) => new ApiClient({ origin: server.url, secret }) };
}

describeOnBoth('publishing', (newDatabase) => {
  test('runs wait for their cartridge, and the game outlasts a prune and a restart', async () => {
    const options = { data: scratchFolder(), database: await newDatabase() };
    const server = await serve(options);
    const labels = { build: `1'"=<b>%`, level: 'é' };
    const link = await server.as(OWNER).uploadReplay(play({ cartridge: cartridge.hash, meta: { labels } }).file);
    const session = play({ cartridge: cartridge.hash, meta: { labels: { level: 'é', bad: 7 } } });
    expect([link.notice, (await putChunk(server, session, 0)).notice]).toEqual([CURE, CURE]);
    expect(await server.info(link.id)).toMatchObject({ status: 'pending', cartridge: null, problem: CURE, labels });
    expect(await answerOf(server.send(`/api/replays/${link.id}/export.html`))).toMatchObject({ message: CURE });
    expect((await server.send(`/r/${link.id}`)).status).toBe(200);

    expect(await server.as(TOKEN).publish(cartridge)).toMatchObject({ game: 'climb', changed: true, waiting: 2 });
    expect(await server.as(TOKEN).publish(cartridge)).toMatchObject({ changed: false, waiting: 0 });
    for (const id of [link.id, await sendSession(server, session)])
      expect(await server.settled(id)).toMatchObject({ status: 'verified', problem: null, unranked: null });

    const listed = async (...label) => (await server.as(OWNER).listReplays({ scope: 'mine', label })).replays;
    expect((await listed('level=é')).map((replay) => replay.labels)).toEqual([{ level: 'é' }, labels]);
    expect(await listed('level=é', `build=${labels.build}`)).toMatchObject([{ id: link.id }]);
    expect(await listed('build=%')).toEqual([]);
    await expect(listed('build')).rejects.toThrow('NAME=VALUE');
    const { impacts, db } = server.service.store;
    const isChosen = (label) => impacts.anyChosen('climb', { label: [label] });
    expect([await isChosen('level=é'), await isChosen('level=e')]).toEqual([true, false]);

    await prune(db, Date.now() + 1000, false);
    expect(await db.selectFrom('replay_labels').selectAll().execute()).toEqual([]);
    await server.close();
    expect(await (await serve(options)).json('/api/games')).toMatchObject([{ cartridge: { hash: cartridge.hash } }]);
  });
});

test('a run that waited is verified after a restart with its game', async () => {
  const data = scratchFolder();
  const before = await serve({ data });
  const id = await before.upload(play({ cartridge: cartridge.hash }).file);
  await before.close();
  expect(await (await serve({ data, games: [CLIMB] })).settled(id)).toMatchObject({ status: 'verified' });
});

test('a run is refused if no cartridge can come for it, or too many wait', async () => {
  const [closed, open] = [await serve({ token: undefined }), await serve({ waitingMegabytes: 1 / 32 })];
  const run = () => play({ cartridge: cartridge.hash });
  const send = (server, body) => answerOf(server.send('/api/replays', { body }));
  const shipped = encodeReplay({ ...run().replay, game: 'digdug' });
  for (const [server, body] of [
    [closed, run().file],
    [open, play().file],
    [open, shipped],
  ])
    expect(await send(server, body)).toMatchObject({ status: 400, code: 'unknown_game' });
  expect(await send(open, run().file)).toMatchObject({ status: 201 });
  expect(await send(open, run().file)).toMatchObject({ status: 429, message: CURE });
  await expect(closed.as(TOKEN).publish(cartridge)).rejects.toThrow("no operator's token");
});

test('a cartridge is refused without the token, or if it is not what it says', async () => {
  const server = await serve();
  const large = { ...cartridge, sourceMap: ' '.repeat(8e6) };
  await expect(server.as().publish(cartridge)).rejects.toMatchObject({ status: 401 });
  await expect(server.as(OWNER).publish(large)).rejects.toThrow('RETICK_TOKEN');
  await expect(server.as('short').publish(cartridge)).rejects.toThrow('RETICK_TOKEN');
  const publish = (changes) => server.as(TOKEN).publish({ ...cartridge, ...changes });
  await expect(publish({ rules: `${cartridge.rules} ` })).rejects.toMatchObject({ code: 'wrong_hash' });
  await expect(publish({ game: 'digdug' })).rejects.toMatchObject({ code: 'shipped_game' });
  await expect(publish({ version: 9 })).rejects.toThrow('its code is climb rules 1');
  expect(await server.json('/api/games')).toEqual([]);
});

test('the command suits a deploy script, and takes a captured folder too', async () => {
  const server = await serve();
  const folder = scratchFolder({ 'pong/index.html': '<title>Pong</title><canvas></canvas>' });
  const publish = (RETICK_TOKEN) => retick(folder, ['publish', 'pong', '--to', server.url, '--json'], { RETICK_TOKEN });
  const [done, unset] = await Promise.all([publish(`${TOKEN}\n`), publish('')]);
  expect([done.status, done.json]).toMatchObject([0, { game: 'pong', changed: true, url: `${server.url}/play/pong` }]);
  expect(unset).toMatchObject({ status: 2, stderr: expect.stringContaining('RETICK_TOKEN') });
  expect(await server.json('/api/games/pong')).toMatchObject({ title: 'Pong', captured: true });
});
