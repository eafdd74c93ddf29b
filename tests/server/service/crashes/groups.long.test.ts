import { join } from 'node:path';
import { transformSync } from 'esbuild';
import { expect, test } from 'vitest';
import { retick, scratchFolder, writeFiles } from '../../../support/cli.ts';
import { plantedGame, playerOf, serveCrashes, TOKEN } from '../../../support/crashes.ts';
import { describeOnBoth } from '../../../support/databases.ts';
import { OWNER, STRANGER } from '../../../support/server.ts';

describeOnBoth('crash groups', (newDatabase) => {
  test('three planted crashes across two rules versions make exactly three groups, and a fix is counted', async () => {
    const [folder, database] = [scratchFolder(), await newDatabase()];
    const data = join(folder, '.retick');
    const one = await playerOf(folder, { 'game.ts': plantedGame(1) });
    const first = await serveCrashes({ data, database, games: [one.path] });
    const soonest = await first.add(one.press('left', 7));
    for (const file of [one.press('left', 90), one.press('right', 30), one.press('jump', 11)]) await first.add(file);
    await first.close();
    const two = await playerOf(folder, { 'game.ts': plantedGame(2) });
    const server = await serveCrashes({ data, database, games: [two.path] });
    const later = [two.press('left', 40), two.press('left', 41), two.press('right', 5)];
    for (const file of [...later, two.press('jump', 200), two.press('jump', 75)]) await server.add(file);

    const groups = await server.groups();
    const depth = "TypeError: Cannot read properties of undefined (reading 'depth')";
    const at = (name, line) => expect.stringMatching(new RegExp(`^${name} \\(game\\.ts:${line}:\\d+\\)$`));
    expect(groups).toMatchObject([
      { count: 4, message: depth, place: at('fall', 12), example: { tick: 7 } },
      { count: 3, message: 'RangeError: coin 11 is not in the purse', place: at('spend', 14), example: { tick: 11 } },
      { count: 2, message: depth, place: at('dive', 13), example: { tick: 5 } },
    ]);
    for (const group of groups) {
      expect(group).toMatchObject({ kind: 'rules', versions: [1, 2] });
      expect(group.firstAt < group.lastAt).toBe(true);
    }
    expect(groups[0].example.url).toBe(`${server.url}/r/${soonest}?t=6`);

    const run = (...args) => retick(folder, args, { RETICK_DATABASE: database });
    const listed = await run('crashes', '--json', '--public-url', server.url);
    const withoutCommand = ({ example: { goldenCommand: _, ...example }, ...group }) => ({ ...group, example });
    expect([listed.status, listed.json.map(withoutCommand)]).toEqual([1, groups.map(withoutCommand)]);

    const [, ...keep] = listed.json[0].example.goldenCommand.replace(/^npx /, '').split(' ');
    expect(await run(...keep)).toMatchObject({ status: 0 });
    // Goldens are files, so one database is enough for testing them.
    if (!database)
      expect(await run('golden', 'test')).toMatchObject({
        status: 1,
        stdout: expect.stringContaining('still crashes'),
      });
    writeFiles(folder, { 'game.ts': plantedGame(3, ['fall']) });
    const tried = await run('crashes', '--against', 'game.ts', '--json');
    expect([tried.status, tried.json.map(({ fixed }) => fixed)]).toEqual([1, [4, 0, 0]]);
    if (!database) expect(await run('golden', 'test')).toMatchObject({ status: 0 });
  });

  test('a caller sees only what they could list, filters apply, a deleted replay leaves, and a site is mapped', async () => {
    const player = await playerOf(scratchFolder(), { 'game.ts': plantedGame(1) });
    const server = await serveCrashes({ database: await newDatabase(), games: [player.path] });
    const hidden = await server.add(player.press('jump', 3, { meta: { labels: { build: '7' } } }), OWNER);
    const shown = await server.add(player.press('jump', 20), OWNER);
    await server.add(player.press('left', 9), OWNER);
    expect(await server.groups('', STRANGER)).toEqual([]);
    await server.edit(shown, { public: true });
    expect(await server.groups('', STRANGER)).toMatchObject([
      { count: 1, message: expect.stringContaining('coin 20'), example: { id: shown, goldenCommand: null } },
    ]);
    expect(await server.groups('', OWNER)).toMatchObject([{ count: 2, example: { id: hidden } }, { count: 1 }]);

    const [{ lastAt }] = await server.groups();
    const expected = {
      'label=build=7': [1],
      'version=1': [2, 1],
      'version=2': [],
      'playedBy=person': [2, 1],
      'playedBy=bot': [],
      'until=2001-01-01': [],
      [`since=2001-01-01&until=${new Date().toISOString().slice(0, 10)}`]: [2, 1],
      [`since=${lastAt}`]: [1, 1],
    };
    for (const [query, counts] of Object.entries(expected))
      expect([query, (await server.groups(query)).map(({ count }) => count)]).toEqual([query, counts]);
    expect((await server.send('/api/games/toy/crashes?since=yesterday')).status).toBe(400);
    expect((await server.send('/api/games/nothing/crashes')).status).toBe(404);

    const remove = (id) => server.send(`/api/replays/${id}`, { method: 'DELETE', secret: TOKEN });
    await remove(hidden);
    expect(await server.groups()).toMatchObject([{ count: 1 }, { count: 1, example: { id: shown } }]);
    await remove(shown);
    expect(await server.groups()).toMatchObject([{ place: expect.stringContaining('fall') }]);

    const source = 'function drawHat(hat) {\n  return hat.colour;\n}\nglobalThis.draw = drawHat;';
    const { code, map } = transformSync(source, {
      format: 'iife',
      minify: true,
      sourcemap: true,
      sourcefile: 'hat.js',
    });
    const { outline: _outline, files: _files, ...cartridge } = player.cartridge;
    const json = { ...cartridge, site: [{ name: 'my site.js', code: `${code}//\0`, sourceMap: map }] };
    expect((await server.send('/api/cartridges', { method: 'POST', secret: TOKEN, json })).status).toBe(200);
    const stack = `    at o (https://a.example/my%20site.js:1:${code.indexOf('colour') + 1})`;
    const { viewCrash } = await server.settled(await server.upload(player.report('No hat', stack)));
    expect(viewCrash).toEqual({ tick: 1, message: 'No hat', place: 'drawHat (hat.js:2:14)' });
  });
});
