import { mkdirSync, readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { build } from 'vite';
import { expect, test } from 'vitest';
import { PACKAGE_ROOT } from '../../server/base/files.ts';
import { PATIENTLY, useBrowser } from '../support/browser.ts';
import { retick, scratchFolder, writeFiles } from '../support/cli.ts';
import { crashingView, serveCrashes, TOKEN } from '../support/crashes.ts';
import { nextSessionId, untilReady } from '../support/playing.ts';
import { hostFolder } from '../support/static-host.ts';
import { toyGame } from '../support/toy-game.ts';
import { writeWalker } from '../support/walker-page.ts';

const RULES = toyGame({}).replace('over: false', 'over: world.x === 30');
const MAIN = `import { play } from 'retick/client';
import cartridge from './game.ts?retick';
import { draw } from './view.ts';
addEventListener('error', (event) => event.preventDefault());
const canvas = document.querySelector('canvas').getContext('2d');
play(cartridge, { onFrame: ({ state }) => draw(canvas, state) }).then((run) => (window.run = run));`;

const visitors = useBrowser();
const at = (name, file, line) => expect.stringMatching(new RegExp(`^${name} \\(${file}:${line}:\\d+\\)$`));

async function setUp(files) {
  const folder = scratchFolder({ 'www/index.html': '', ...files });
  const site = await hostFolder(join(folder, 'www'));
  const server = await serveCrashes({ data: join(folder, '.retick'), allowOrigin: [site] });
  const run = (line: string) => retick(folder, line.split(' '), { RETICK_TOKEN: TOKEN, TMPDIR: folder });
  const succeed = async (line: string) => {
    const ran = await run(line);
    expect(ran.status, ran.stdout + ran.stderr).toBe(0);
    return ran;
  };
  const play = async (address: string, untilLoaded) => {
    const page = await visitors.open(address);
    await untilLoaded(page);
    const sessionId = nextSessionId(page);
    await page.keyboard.down('ArrowRight');
    const id = await sessionId;
    await expect
      .poll(async () => (await (await server.send(`/api/replays/${id}`)).json()).finished, PATIENTLY)
      .toBe(true);
    return server.settled(id);
  };
  return { folder, site, server, run, succeed, play };
}

test("a crash on the author's minified site names their file and line, and keeps its group in the next build", async () => {
  const { folder, site, server, run, succeed, play } = await setUp({
    'index.html': '<canvas></canvas><script type="module" src="/src/main.js"></script>',
    'src/main.js': MAIN,
    'src/game.ts': RULES,
  });
  mkdirSync(join(folder, 'node_modules'));
  symlinkSync(PACKAGE_ROOT, join(folder, 'node_modules/retick'));
  const { default: plugin } = await import('../../server/tools/site/vite.ts');
  const publish = `publish src/game.ts --to ${server.url} --site www`;
  expect(await run(publish)).toMatchObject({ status: 2, stderr: expect.stringContaining("sourcemap: 'hidden'") });

  for (const [top, line] of [
    ['', 2],
    ['export const more = (globalThis.more = () => 1);\n\n', 4],
  ]) {
    writeFiles(folder, { 'src/view.ts': top + crashingView('world.x >= 9') });
    const options = { build: { sourcemap: 'hidden', outDir: 'www' }, plugins: [plugin({ server: server.url })] };
    await build({ root: folder, configFile: false, logLevel: 'error', ...options });
    await succeed(publish);
    const { status, viewCrash } = await play(site, (page) => page.waitForFunction(() => window.run));
    expect([status, viewCrash.place]).toEqual(['verified', at('drawHat', 'src/view.ts', line)]);
    expect(viewCrash.tick).toBeGreaterThanOrEqual(9);
  }
  const groups = await server.groups();
  expect(groups).toMatchObject([{ kind: 'view', count: 2, place: at('drawHat', 'src/view.ts', 4) }]);

  await succeed(`crashes --golden ${groups[0].id} --against src/game.ts`);
  expect(await run('golden test')).toMatchObject({ status: 1, stdout: expect.stringContaining('still crashes') });
  writeFiles(folder, { 'src/view.ts': crashingView('false') });
  expect((await succeed('crashes --against src/game.ts --json')).json).toMatchObject([{ fixed: 2 }]);
  await succeed('golden test');
});

test("a mounted view's crash on a site from retick build has its line, and a fix is tried in a browser", async () => {
  const view = (condition) => `export default {
    width: 80, height: 40,
    mount: (element) => ({ draw({ world }) { if (${condition}) throw new Error('No hat at ' + world.x); element.textContent = world.x; } }),
  };`;
  const { folder, site, server, run, succeed, play } = await setUp({
    'game.ts': RULES,
    'view.ts': view('world.x >= 9'),
  });
  await succeed(`build game.ts -o www/toy --server ${server.url}`);
  await succeed(`publish game.ts --to ${server.url}`);
  const { viewCrash } = await play(`${site}/toy/`, untilReady);
  expect(viewCrash).toMatchObject({ message: `No hat at ${viewCrash.tick}`, place: at('draw', 'view.ts', 3) });
  expect(await run('crashes --against game.ts --json')).toMatchObject({ status: 1, json: [{ fixed: 0, unknown: 0 }] });
  writeFiles(folder, { 'view.ts': view('false') });
  expect((await succeed('crashes --against game.ts --json')).json).toMatchObject([{ fixed: 1 }]);
});

test("a captured game's error keeps its group when its line moves, and its golden passes once it is fixed", async () => {
  const { folder, server, run, succeed } = await setUp({});
  const broken = (code) =>
    `function wave() { walker.flag.raise(); }\n${code.replace('context.clearRect', 'if (walker.frames === 20) setTimeout(wave); $&')}`;
  for (const top of ['', '// Notes.\n\n']) {
    writeWalker(folder, (code) => top + broken(code));
    await succeed(`publish walker --to ${server.url}`);
    await run('record walker --seed 5 --ticks 60 -o bot.retick');
    await server.add(readFileSync(join(folder, 'bot.retick')));
  }
  const groups = await server.groups('', TOKEN, 'walker');
  expect(groups).toMatchObject([{ kind: 'page', count: 2, place: at('wave', 'assets/game.js', 3) }]);
  await succeed(`crashes --golden ${groups[0].id} --against walker`);
  expect(await run('golden test')).toMatchObject({ status: 1, stdout: expect.stringContaining('still crashes') });
  writeWalker(folder, (code) => broken(code).replace('flag.raise', 'flag?.raise'));
  expect((await succeed('crashes --against walker --json')).json).toMatchObject([{ fixed: 2 }]);
  await succeed('golden test');
});
