import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, readFileSync, realpathSync, renameSync, rmSync, symlinkSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest';
import { PACKAGE_ROOT } from '../../server/base/files.ts';
import { PATIENTLY, useBrowser } from '../support/browser.ts';
import { runFile, scratchFolder, writeFiles } from '../support/cli.ts';
import { freePort } from '../support/postgres.ts';
import { clientOf } from '../support/server.ts';
import { installPackage, OFFLINE } from './install.ts';
import { blocksOf } from './manual-blocks.ts';

const project = realpathSync(mkdtempSync(join(tmpdir(), 'retick-vite-')));
const bins = join(project, 'node_modules/.bin');
const visitors = useBrowser();
const env = { ...OFFLINE, NODE_ENV: '', VITEST: '' };
let ports: Record<string, number>;
let blocks: ReturnType<typeof blocksOf>;

beforeAll(async () => {
  ports = { 8640: await freePort(), 4173: await freePort() };
  blocks = blocksOf('own-site.md', (text) => text.replace(/\b(8640|4173)\b/g, (port) => String(ports[port])));
  await installPackage(project);
  for (const name of ['vite', '.bin/vite'])
    symlinkSync(join(PACKAGE_ROOT, 'node_modules', name), join(project, 'node_modules', name));
  const compilerOptions = { strict: true, noEmit: true, module: 'preserve', target: 'es2022', types: ['vite/client'] };
  writeFiles(project, {
    'package.json': '{ "name": "buoys", "type": "module" }',
    'index.html': '<!doctype html><title>Buoys</title><script type="module" src="/src/main.ts"></script>',
    'tsconfig.json': JSON.stringify({
      compilerOptions: { ...compilerOptions, allowImportingTsExtensions: true, skipLibCheck: true },
      include: ['src', 'vite.config.ts'],
    }),
  });
  for (const { kind, lines } of blocks)
    if (kind === 'ts') writeFiles(project, { [lines[0].slice(3)]: lines.join('\n') });
}, 300_000);
afterAll(() => rmSync(project, { recursive: true, force: true }));

/** Starts a program that stays, and waits until it has printed an address. */
async function start(program, args) {
  const child = spawn(join(bins, program), args, { cwd: project, env: { ...process.env, ...env } });
  const closed = once(child, 'close');
  onTestFinished(async () => {
    child.kill();
    await closed;
  });
  let output = '';
  for (const stream of [child.stdout, child.stderr]) stream.on('data', (text) => (output += text));
  await expect.poll(() => output, PATIENTLY).toContain('http://');
}

test('the guide goes from a Vite project to a shared link', { timeout: 300_000 }, async () => {
  // The first block installs the package, which has been done.
  for (const line of blocks.slice(1).flatMap(({ kind, lines }) => (kind === 'sh' ? lines : []))) {
    const [word, program, ...args] = line.split(' ');
    if (word === 'export') Object.assign(env, Object.fromEntries([program.split('=')]));
    else if (args[0] === 'serve') await start(program, [...args, '--port', String(ports[8640])]);
    else if (args[0] === 'preview') await start(program, args);
    else {
      const { status, stdout, stderr } = await runFile(join(bins, program), args, project, env);
      expect(status, `${line}\n${stdout}${stderr}`).toBe(0);
    }
  }
  const page = await visitors.open(`http://localhost:${ports[4173]}`);
  await page.locator('canvas').waitFor();
  await page.keyboard.down('ArrowRight');
  const link = await page.getByRole('link', { name: 'Watch this run' }).getAttribute('href');
  const server = clientOf(`http://127.0.0.1:${ports[8640]}`);
  const id = link.split('/').at(-1);
  await expect
    .poll(async () => (await (await server.send(`/api/replays/${id}`)).json()).ticks, PATIENTLY)
    .toBeGreaterThan(60);
  await page.close();

  const replay = await server.settled(id);
  expect(replay).toMatchObject({ status: 'verified', standIn: false, unranked: null, labels: { build: '1.0' } });
  expect(replay.outcome.score).toBeGreaterThan(0);
  const friend = await visitors.open(`${link}?t=30`);
  await friend.locator('rt-stage canvas[data-tick="30"]').waitFor();
  const { stdout } = await runFile(join(PACKAGE_ROOT, 'node_modules/.bin/tsc'), ['-p', '.'], project);
  expect(stdout).toBe('');
});

test('under vite dev, a save of any file of the rules reaches the page, after a broken save too', async () => {
  const rules = readFileSync(join(project, 'src/game.ts'), 'utf8').replace('boatX: 160', 'boatX: START');
  writeFiles(project, {
    'src/hot/game.ts': `import { START } from './start.ts';\n${rules}`,
    'src/hot/start.ts': 'export const START = 1;',
    'hot.html': `<!doctype html><output></output><script type="module" src="/src/hot/main.js"></script>`,
    'src/hot/main.js': `import { play } from 'retick/client';
      import cartridge from './game.ts?retick';
      const show = async (cartridge) => {
        const run = await play(cartridge);
        document.querySelector('output').append(run.state.world.boatX + ';');
        run.stop();
      };
      show(cartridge);
      import.meta.hot.accept('./game.ts?retick', (fresh) => fresh && show(fresh.default));`,
  });
  const port = await freePort();
  await start('vite', ['dev', '--port', String(port)]);
  const page = await visitors.open(`http://localhost:${port}/hot.html`);
  const shown = () => page.locator('output').textContent();
  // In one step. On a busy machine, Vite can see a plain write as two saves, or see only the emptied file.
  const save = (name, text) => renameSync(join(scratchFolder({ text }), 'text'), join(project, 'src/hot', name));
  await expect.poll(shown, PATIENTLY).toBe('1;');
  save('start.ts', 'export const START = 2;');
  await expect.poll(shown, PATIENTLY).toBe('1;2;');

  save('start.ts', "export { START } from './later.ts';");
  await page
    .getByText(/start\.ts:1:\d+: Could not resolve/)
    .first()
    .waitFor();
  save('later.ts', 'export const START = 3;');
  await expect.poll(shown, PATIENTLY).toMatch(/3;$/);
});
