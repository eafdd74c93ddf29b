import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import type { ServerOptions } from '../../../server/service/http/listen.ts';
import { prune } from '../../../server/service/store/prune.ts';
import { buildCartridge } from '../../../server/tools/build/build.ts';
import { freezeCartridge } from '../../../server/tools/build/view-fit.ts';
import { CLIMB, scratchFolder, writeFiles } from '../../support/cli.ts';
import { describeOnBoth } from '../../support/databases.ts';
import { OWNER, startServer } from '../../support/server.ts';
import { play, sendSession } from '../../support/sessions.ts';
import { viewThatDraws } from '../../support/toy-game.ts';

const RULES = readFileSync(CLIMB, 'utf8');
const rulesWithStep = (step: number) => ({ 'game.ts': RULES.replace('height += 1', `height += ${step}`) });

async function serve(options: Partial<ServerOptions>) {
  const server = await startServer({ shipped: false, ...options });
  onTestFinished(server.close);
  return { ...server, game: () => server.json('/api/games/climb') };
}

test('a save rebuilds the game, and a broken save leaves the last good build in use', async () => {
  const folder = scratchFolder(rulesWithStep(1));
  const server = await serve({ games: [folder] });
  const { cartridge } = await server.game();
  writeFiles(folder, {
    'game.ts': `import step from './step.json';\n${RULES.replace('height += 1', 'height += step')}`,
  });
  await expect
    .poll(server.game, { timeout: 60_000 })
    .toMatchObject({ cartridge, buildError: expect.stringMatching(/game.ts:1:.*step.json/) });
  writeFiles(folder, { 'step.json': '2' });
  await expect.poll(server.game, { timeout: 60_000 }).toMatchObject({ buildError: null });
  expect((await server.game()).cartridge.hash).not.toBe(cartridge.hash);
});

test('replays keep their view when one is saved ahead of its rules, and get a redraw', async () => {
  const folder = scratchFolder({ ...rulesWithStep(1), 'view.ts': viewThatDraws('"first"') });
  const server = await serve({ games: [folder] });
  const { hash } = (await server.game()).cartridge;
  const id = await server.upload(play({ cartridge: hash }).file);
  const text = async (path) => (await server.send(path)).text();
  const view = `/api/cartridges/${hash}/view.js`;
  writeFiles(folder, { 'view.ts': viewThatDraws('"redrawn"') });
  await expect.poll(() => text(view), { timeout: 60_000 }).toContain('redrawn');

  writeFiles(folder, { 'view.ts': viewThatDraws('world.fuel.left') });
  await expect.poll(server.game, { timeout: 60_000 }).toHaveProperty('cartridge.draft');
  expect(await text(`${view}?draft=${(await server.game()).cartridge.draft}`)).toContain('fuel');
  writeFiles(folder, { 'game.ts': RULES.replace('coins: 0', 'coins: 0, fuel: { left: 9 }') });
  await expect.poll(server.game, { timeout: 60_000 }).not.toHaveProperty('cartridge.draft');
  expect(await text(`/api/cartridges/${(await server.game()).cartridge.hash}/view.js`)).toContain('fuel');
  expect(await text(view)).toContain('redrawn');
  expect((await server.send(`/api/replays/${id}/picture.png`)).status).toBe(200);
});

test('two games with one id, or one that does not build, stop the server from starting', async () => {
  await expect(serve({ data: scratchFolder(), games: [CLIMB, scratchFolder(rulesWithStep(2))] })).rejects.toThrow(
    'both have the id climb',
  );
  await expect(
    serve({ data: scratchFolder(), games: [scratchFolder({ 'game.ts': 'export default (' })] }),
  ).rejects.toThrow('failed to build');
});

test('a cartridge that the command line kept in the data folder is used', async () => {
  const [data, cartridge] = [scratchFolder(), await buildCartridge(CLIMB)];
  const server = await serve({ data });
  await freezeCartridge(join(data, 'cartridges'), cartridge);
  expect(await server.settled(await server.upload(play({ cartridge: cartridge.hash }).file))).toMatchObject({
    status: 'verified',
    standIn: false,
  });
  await server.close();
});

describeOnBoth('stored cartridges', (newDatabase) => {
  test('after a rule change and a restart, old links and a tab left open still verify on the old rules', async () => {
    const folder = scratchFolder(rulesWithStep(1));
    const options = { data: scratchFolder(), database: await newDatabase(), games: [folder] };
    const before = await serve(options);
    const { hash } = (await before.game()).cartridge;
    const openTab = play({ cartridge: hash });
    await sendSession(before, openTab, OWNER, 0, 2);
    await before.close();
    writeFiles(folder, rulesWithStep(2));
    const after = await serve(options);
    expect((await after.game()).cartridge.hash).not.toBe(hash);
    for (const id of [await sendSession(after, openTab), await after.upload(play({ cartridge: hash }).file)]) {
      expect(await after.settled(id)).toMatchObject({ status: 'verified', cartridge: { hash }, standIn: false });
    }
    expect(await (await after.send(`/api/cartridges/${hash}/rules.js`)).text()).toContain('height+=1');
    await after.close();
  });

  test('a stand-in that plays differently blames the missing cartridge, until that is served', async () => {
    const { hash } = await buildCartridge(scratchFolder(rulesWithStep(1)));
    const folder = scratchFolder(rulesWithStep(2));
    const server = await serve({ database: await newDatabase(), games: [folder] });
    const id = await server.upload(play({ cartridge: hash }).file);
    expect(await server.settled(id)).toMatchObject({
      status: 'failed',
      standIn: true,
      publishable: true,
      desync: null,
      problem: expect.stringContaining(`${hash.slice(0, 12)} that this replay was recorded with is missing`),
    });
    writeFiles(folder, rulesWithStep(1));
    await expect
      .poll(() => server.info(id), { timeout: 100_000 })
      .toMatchObject({ status: 'verified', standIn: false, problem: null });
  });

  test('prune drops old unlisted replays and unused cartridges, and a dry run only counts them', async () => {
    const server = await serve({ database: await newDatabase(), threads: 0 });
    const { db, cartridges, replays } = server.service.store;
    const hashes: string[] = [];
    for (const step of [1, 2, 3, 4]) {
      const cartridge = await buildCartridge(scratchFolder(rulesWithStep(step)));
      await cartridges.put(cartridge, { title: 'Climb', served: true });
      hashes.push(cartridge.hash);
    }
    const [old, published, shipped, recent] = await Promise.all(
      [0, 1, 1, 1].map((index) => server.upload(play({ cartridge: hashes[index] }).file, OWNER)),
    );
    const live = await sendSession(server, play({ cartridge: hashes[1], unfinished: true }));
    await server.edit(published!, { public: true });
    await db.updateTable('replays').set({ shipped: 1 }).where('id', '=', shipped!).execute();
    await db.updateTable('replays').set({ updated_at: 1000 }).where('id', '<>', recent!).execute();
    for (const [index, hash] of hashes.entries())
      await db.updateTable('cartridges').set({ served_at: index }).where('hash', '=', hash).execute();
    const expected = { replays: 1, bytes: (await server.file(old!)).length, cartridges: 2 };
    expect(await prune(db, 2000, true)).toEqual(expected);
    expect(await prune(db, 2000, false)).toEqual(expected);
    const kept = await Promise.all(
      [old, published, shipped, recent, live].map(async (id) => (await replays.get(id!)) !== undefined),
    );
    expect(kept).toEqual([false, true, true, true, true]);
    expect((await cartridges.list()).map(({ hash }) => hash)).toEqual([hashes[3], hashes[1]]);
    expect(await server.service.store.chunks.file(old!)).toBeUndefined();
  });
});
