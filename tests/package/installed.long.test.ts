import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { cpSync, existsSync, mkdirSync, mkdtempSync, readFileSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest';
import { PACKAGE_ROOT } from '../../server/base/files.ts';
import { SHIPPED_GAMES } from '../../server/cartridges/source.ts';
import { buildCartridge } from '../../server/tools/build/build.ts';
import { runFile, writeFiles } from '../support/cli.ts';
import { type Client, clientOf } from '../support/server.ts';
import { installPackage, OFFLINE } from './install.ts';
import { blocksOf } from './manual-blocks.ts';
import { IS_REAL_INSTALL, installForReal } from './real-install.ts';

const LONG = 600_000;
const home = realpathSync(mkdtempSync(join(tmpdir(), 'retick-installed-')));
const project = join(home, 'starfall');
const bins = join(project, 'node_modules/.bin');
let packed: string[];

beforeAll(async () => {
  if (IS_REAL_INSTALL) {
    packed = await installForReal(home, blocksOf('tutorial.md')[0]!.lines);
    return;
  }
  mkdirSync(project);
  writeFiles(project, { 'package.json': '{ "name": "starfall", "type": "commonjs" }' });
  packed = await installPackage(project);
}, LONG);
afterAll(() => rmSync(home, { recursive: true, force: true }));

/** Runs a line of the manual as `npx` would. A line that ends in `# fails` must exit with 1. */
async function run(line: string, cwd = project): Promise<string> {
  const [npx, program, ...args] = line.replace(/\s*#.*/, '').split(' ');
  expect(npx).toBe('npx');
  const { status, stdout, stderr } = await runFile(join(bins, program!), args, cwd, {
    ...OFFLINE,
    BROWSER: 'none',
    TMPDIR: home,
  });
  expect(status, `${line}\n${stdout}${stderr}`).toBe(line.endsWith('# fails') ? 1 : 0);
  return stdout;
}

async function serve(line: string): Promise<Client> {
  const server = spawn(join(bins, 'retick'), [...line.split(' ').slice(2), '--port', '0'], {
    cwd: project,
    stdio: ['ignore', 'pipe', 'ignore'],
  });
  const closed = once(server, 'close');
  onTestFinished(async () => {
    server.kill();
    await closed;
  });
  const [greeting] = await Promise.race([once(server.stdout, 'data'), closed]);
  return clientOf(/http:\S+/.exec(String(greeting))![0]);
}

function applyEdit([removed, added]: string[]): void {
  const file = ['rules.ts', 'game.ts']
    .map((name) => join(project, name))
    .find((path) => readFileSync(path, 'utf8').includes(removed!.slice(1)))!;
  writeFileSync(file, readFileSync(file, 'utf8').replace(removed!.slice(1), added!.slice(1)));
}

test('the tutorial runs as written, and prints what it shows', { timeout: LONG }, async () => {
  let server!: Client;
  let [output, link] = ['', ''];
  // The first block installs the package, which has been done.
  for (const { kind, lines } of blocksOf('tutorial.md').slice(1)) {
    if (kind === 'diff') applyEdit(lines);
    else if (kind === 'text') expect(output.split('\n')).toEqual(expect.arrayContaining(lines));
    else if (lines[0]!.includes(' serve ')) server = await serve(lines[0]!);
    else {
      output = '';
      for (const line of lines) output += await run(line.includes(' push ') ? `${line} --to ${server.url}` : line);
      link ||= /http:\S+\/r\/\S+/.exec(output)?.[0] ?? '';
    }
  }

  expect(await server.settled(link.split('/').at(-1)!)).toMatchObject({
    game: 'starfall',
    version: 1,
    status: 'verified',
    standIn: false,
  });
  const page = await (await fetch(link)).text();
  expect((await server.send(/<script[^>]* src="([^"]+)"/.exec(page)![1]!)).status).toBe(200);
  const games: { id: string }[] = await server.json('/api/games');
  expect(games.map(({ id }) => id)).toEqual(['starfall', ...SHIPPED_GAMES]);

  applyEdit(['-BASKET_SPEED = 3', '+BASKET_SPEED = 4']);
  const { status, stderr } = await runFile(join(bins, 'vitest'), ['run'], project, OFFLINE);
  expect(status).toBe(1);
  expect(stderr).toMatch(/starfall\/night first differs at tick \d+\n.*\n +world\.basketX: expected/);
});

test("the porting guide's game works, and the package's types check it and the template", {
  timeout: LONG,
}, async () => {
  const folder = join(project, 'ported');
  const blocks = blocksOf('porting.md');
  for (const { lines } of blocks.filter(({ lines }) => /^\/\/ \w+\.ts$/.test(lines[0]!)))
    writeFiles(folder, { [lines[0]!.slice(3)]: lines.join('\n') });
  for (const line of blocks.find(({ kind }) => kind === 'sh')!.lines) await run(line, folder);

  await run('npx retick init typed');
  const { allowScripts } = JSON.parse(readFileSync(join(project, 'typed/package.json'), 'utf8'));
  expect(allowScripts).toMatchObject({ 'better-sqlite3': true });
  writeFiles(project, {
    'typed/ported.ts': "import '../ported/view.ts';\nimport 'retick/kit';",
    'typed/wrong.ts': `import { record } from 'retick';
import game from './game.ts';
import type { Context } from './rules.ts';
record(game, { seed: '7', ticks: 1, bot: 'random' });
export const jumps = ({ inputs }: Context) => inputs[0].jump;`,
  });
  const { stdout } = await runFile(join(PACKAGE_ROOT, 'node_modules/.bin/tsc'), ['-p', '.'], join(project, 'typed'));
  expect(stdout.match(/^\S+\(\d+/gm), stdout).toEqual(['wrong.ts(4', 'wrong.ts(5']);
});

test.skipIf(IS_REAL_INSTALL)('the physics template asks for Rapier, and then gets its golden', async () => {
  const rapier = '@dimforge/rapier2d-deterministic-compat';
  const folder = join(project, 'town');
  expect(await run('npx retick init town --template physics')).toContain(
    '  cd town\n  npm install\n  npx retick init --template physics\n',
  );
  expect(existsSync(join(folder, 'replays'))).toBe(false);
  const { dependencies } = JSON.parse(readFileSync(join(folder, 'package.json'), 'utf8'));
  expect(dependencies).toEqual({ [rapier]: expect.stringMatching(/^\d/) });

  cpSync(join(PACKAGE_ROOT, 'node_modules', rapier), join(folder, 'node_modules', rapier), { recursive: true });
  expect(await run('npx retick init --template physics', folder)).toContain('first-town.retick');
});

test('SIGTERM to npm start stops the server', { timeout: LONG }, async () => {
  const folder = join(home, IS_REAL_INSTALL ? 'retick' : 'started');
  if (!IS_REAL_INSTALL)
    writeFiles(folder, { 'package.json': JSON.stringify({ scripts: { start: `${join(bins, 'retick')} serve` } }) });
  const npm = spawn('npm', ['start', '--', '--port', '0'], { cwd: folder, detached: true });
  const closed = once(npm, 'close');
  onTestFinished(() => void (npm.stdout.closed || process.kill(-npm.pid!)));
  let output = '';
  for (const stream of [npm.stdout, npm.stderr]) stream.on('data', (text) => (output += text));
  await expect.poll(() => (npm.exitCode ?? '') + output, { timeout: LONG }).toMatch(/Retick is at|^\d/);
  expect((await fetch(`${/Retick is at (\S+)/.exec(output)?.[1]}/healthz`)).status, output).toBe(200);
  npm.kill('SIGTERM');
  // The pipes close only when no process holds them.
  await expect.poll(() => npm.stdout.closed, { timeout: 30_000 }).toBe(true);
  await closed;
});

test.skipIf(IS_REAL_INSTALL)('without its native part, SQLite is refused with the cure', async () => {
  // Node looks here first, and finds both versions as they are when an install script was skipped.
  const modules = join(project, 'node_modules/retick/node_modules');
  onTestFinished(() => rmSync(modules, { recursive: true }));
  for (const name of ['better-sqlite3', 'better-sqlite3-13']) {
    for (const part of ['package.json', 'lib'])
      cpSync(join(PACKAGE_ROOT, 'node_modules/better-sqlite3', part), join(modules, name, part), { recursive: true });
  }
  const env = { NODE_PATH: join(PACKAGE_ROOT, 'node_modules') };
  const { status, stderr } = await runFile(join(bins, 'retick'), ['serve', '--port', '0'], project, env);
  expect(status).toBe(2);
  expect(stderr).toMatch(/install script was skipped.*allowScripts.better-sqlite3=true.*npm rebuild better-sqlite3/s);
});

test('the package holds its entry points and no tests, and builds the same cartridges as the checkout', async () => {
  const { exports } = JSON.parse(readFileSync(join(PACKAGE_ROOT, 'package.json'), 'utf8'));
  const entries = Object.values<object | string>(exports).flatMap((entry) =>
    typeof entry === 'string' ? entry : Object.values(entry),
  );
  expect(packed).toEqual(expect.arrayContaining(entries.map((entry) => entry.slice('./'.length))));
  expect(packed.filter((path) => /^(tests|\.retick|\.ci)\//.test(path))).toEqual([]);
  for (const game of SHIPPED_GAMES) {
    await run(`npx retick record ${game} --ticks 1 -o ${game}.json`);
    const { cartridge } = JSON.parse(readFileSync(join(project, `${game}.json`), 'utf8'));
    expect(cartridge, game).toBe((await buildCartridge(game)).hash);
  }
});
