import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, mkdtempSync, readFileSync, realpathSync, rmSync, symlinkSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import fastifyStatic from '@fastify/static';
import fastify from 'fastify';
import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest';
import { PACKAGE_ROOT } from '../../server/base/files.ts';
import { readFrozenCartridges } from '../../server/cartridges/frozen.ts';
import { TEMPLATES, writeProject } from '../../server/cli/common/new-project.ts';
import { useBrowser } from '../support/browser.ts';
import { runFile, scratchFolder } from '../support/cli.ts';
import { button, holdKey, passFrames, untilVerified } from '../support/playing.ts';
import { clientOf } from '../support/server.ts';
import { installPackage, OFFLINE } from './install.ts';

const home = realpathSync(mkdtempSync(join(tmpdir(), 'retick-templates-')));
const bin = join(home, 'node_modules/.bin/retick');
const visitors = useBrowser();
beforeAll(() => installPackage(home));
afterAll(() => rmSync(home, { recursive: true, force: true }));

async function retick(cwd, ...args) {
  const { status, stdout, stderr, json } = await runFile(bin, [...args, '--json'], cwd, OFFLINE);
  expect(status, `${args.join(' ')}\n${stdout}${stderr}`).toBe(0);
  return json;
}

/** Follows init's own steps. In place of `npm install`, what the new package.json asks for is linked in. */
async function initProject(template) {
  const folder = join(home, `my-${template}`);
  const { golden } = await retick(home, 'init', folder, '--template', template);
  const { dependencies = {} } = JSON.parse(readFileSync(join(folder, 'package.json'), 'utf8'));
  expect(golden === null).toBe(template === 'physics');
  for (const name of Object.keys(dependencies)) {
    mkdirSync(dirname(join(folder, 'node_modules', name)), { recursive: true });
    symlinkSync(join(PACKAGE_ROOT, 'node_modules', name), join(folder, 'node_modules', name));
  }
  if (Object.keys(dependencies).length > 0) await retick(folder, 'init', '--template', template);
  const frozen = await readFrozenCartridges(join(folder, 'replays/cartridges'), `my-${template}`);
  expect(frozen).toMatchObject([{ view: expect.any(String) }]);
  return folder;
}

async function serve(folder) {
  const args = ['serve', '--game', '.', '--port', '0'];
  const server = spawn(bin, args, { cwd: folder, stdio: ['ignore', 'pipe', 'ignore'] });
  const closed = once(server, 'close');
  onTestFinished(async () => {
    server.kill();
    await closed;
  });
  const [greeting] = await Promise.race([once(server.stdout, 'data'), closed]);
  return clientOf(/http:\S+/.exec(String(greeting))[0]);
}

/** Builds the game's site, and gives its address under a sub-path of a static host. */
async function hostSite(folder) {
  await retick(folder, 'build', '.', '-o', 'site');
  const host = fastify({ forceCloseConnections: true });
  host.register(fastifyStatic, { root: join(folder, 'site'), prefix: '/games/mine/' });
  onTestFinished(() => host.close());
  return `${await host.listen({ host: '127.0.0.1', port: 0 })}/games/mine/`;
}

async function play(page, template) {
  await page.locator('[data-tick="0"]').waitFor();
  if (template === 'dom') {
    await page.keyboard.type('jumpy\n');
    await page.locator('[data-tick="50"]').waitFor();
    for (const letter of 'blitz') await button(page, letter).click();
    await button(page, 'Guess').click();
    await page.locator('[data-tick="100"]').waitFor();
  } else {
    await page.keyboard.press('Enter');
    await holdKey(page, 'ArrowLeft', template === 'versus' ? 110 : 70);
  }
}

test.for(Object.keys(TEMPLATES))(
  'the %s template, from the package, passes its golden, builds, plays, records and seeks',
  { timeout: 300_000 },
  async (template) => {
    const folder = await initProject(template);
    const [server, tested] = await Promise.all([serve(folder), retick(folder, 'golden', 'test')]);
    expect(tested).toMatchObject([{ ok: true }]);

    const page = await visitors.open(await hostSite(folder), { viewport: { width: 800, height: 600 } });
    await play(page, template);
    await page.goto(`${server.url}/play/my-${template}`);
    await play(page, template);
    await button(page, 'End run').click();
    const id = await untilVerified(page);

    await page.goto(`${server.url}/r/${id}?t=25`);
    async function pictureAt(tick) {
      const picture = page.locator(`rt-stage [data-tick="${tick}"]`);
      await picture.waitFor();
      await passFrames(page, 2);
      return picture.screenshot();
    }
    const { ticks } = await server.info(id);
    const early = await pictureAt(25);
    await page.keyboard.press('End');
    expect((await pictureAt(ticks)).equals(early)).toBe(false);
    await page.locator('rt-player').evaluate((player) => player.bench.viewing.playhead.seek(25));
    expect((await pictureAt(25)).equals(early)).toBe(true);
    expect(await page.getByText('The view failed').count()).toBe(0);
  },
);

test('the match that init suggests for the versus template plays to its end', async () => {
  const { stdout } = await runFile(bin, ['init', 'duel', '--template', 'versus'], home, OFFLINE);
  const suggested = /retick (match .*)/.exec(stdout)[1].split(' ');
  expect(await retick(join(home, 'duel'), ...suggested)).toMatchObject({ ok: true, outcome: { over: true } });
});

test('from a checkout, a template gets its renderer with all that the renderer needs', async () => {
  const folder = join(scratchFolder(), 'gems');
  expect(await writeProject(folder, 'pixi')).toMatchObject({ game: 'gems', isComplete: true });
  const { recorded } = JSON.parse(readFileSync(join(folder, 'replays/gems/first-wall.golden.json'), 'utf8'));
  expect(recorded.events).toMatchObject({ gem_broken: 45, wall_cleared: 1 });
});
