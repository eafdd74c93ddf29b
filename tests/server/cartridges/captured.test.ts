import { symlinkSync, truncateSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { openArchive } from '../../../server/cartridges/captured/archive.ts';
import { MAX_FOLDER_BYTES } from '../../../server/cartridges/captured/folder.ts';
import { answerFile } from '../../../server/cartridges/captured/site.ts';
import { isCapturedCartridge } from '../../../server/cartridges/cartridge.ts';
import { findFrozen } from '../../../server/cartridges/frozen.ts';
import { findCapturedFolder, findGameSource } from '../../../server/cartridges/source.ts';
import { guessControls } from '../../../server/headless/controls.ts';
import { buildCartridge } from '../../../server/tools/build/build.ts';
import { freezeCartridge } from '../../../server/tools/build/view-fit.ts';
import { scratchFolder, writeFiles } from '../../support/cli.ts';
import { startServer } from '../../support/server.ts';

const PAGE = '<!doctype html>\n<title>Maze</title>\n<script src="game.js"></script>\n';
const RULES = "import { defineGame } from 'retick';\nexport default defineGame({});";

function gameFolder(files, name = 'maze') {
  const folder = join(scratchFolder(), name);
  writeFiles(folder, { 'index.html': PAGE, ...files });
  return folder;
}

const pathsOf = (cartridge) => [...openArchive(cartridge).files.keys()];

async function served(files, path = '') {
  const cartridge = await buildCartridge(gameFolder(files));
  const { hash } = cartridge;
  const answer = await answerFile(openArchive(cartridge), { hash, mode: 'play', path, origins: [] });
  const text = answer.body.toString('latin1').replaceAll(`/captured/${hash}/play/`, '@/');
  return { ...answer, text: text.replace(/<script crossorigin src="@\/\.retick[^>]*><\/script>/, '[frame]') };
}

test('a folder with a page is captured unless it holds a Retick game', () => {
  const plain = gameFolder({ 'game.js': "import './draw.js';", 'draw.js': 'retick?.score(1)', 'index.js': '' });
  expect([plain, join(plain, 'index.html')].map(findCapturedFolder)).toEqual([plain, plain]);
  for (const [entry, files] of Object.entries({
    'game.ts': { 'game.ts': RULES },
    'index.js': { 'index.js': "export { default } from './src/rules.js';", 'src/rules.ts': RULES },
    'src/game.ts': { 'src/game.ts': RULES },
  })) {
    const folder = gameFolder(files);
    expect([findCapturedFolder(folder), findGameSource(folder).rulesFile]).toEqual([undefined, join(folder, entry)]);
  }
});

test("its id is the folder's name, and its title the page's", async () => {
  const built = await Promise.all(
    ['2048', 'My Game', 'a-b_c', 'Café!'].map((name) => buildCartridge(gameFolder({}, name))),
  );
  expect(built.map(({ game }) => game)).toEqual(['2048', 'my-game', 'a-b_c', 'cafe']);
  expect(new Set(built.map(({ hash }) => hash)).size).toBe(4);
  expect(built[0]!.outline.title).toBe('Maze');
  await expect(buildCartridge(gameFolder({}, '迷路'))).rejects.toThrow('Rename the folder');
});

test('what is private or particular to a machine does not change the cartridge', async () => {
  const clean = await buildCartridge(gameFolder({ 'game.js': 'a();\nb();\n' }));
  const litter = [
    '.env',
    'prod.env',
    '.git/HEAD',
    'tls.pem',
    'serve.log',
    'run.retick',
    'node_modules/x/index.js',
    'data/store.sqlite',
    'data/server.json',
    'replays/maze/a.golden.json',
    'replays/cartridges/a.cartridge.gz',
  ];
  const used = gameFolder({
    ...Object.fromEntries(litter.map((name) => [name, 'x'])),
    'game.js': 'a();\r\nb();\r\n',
    'run.json': '{\n  "format": 2,\n  "game": "maze" }',
    'site/index.html': '<script src="capture.js" data-game="maze" data-cartridge="1"></script>',
  });
  expect((await buildCartridge(used)).hash).toBe(clean.hash);
  expect((await buildCartridge(gameFolder({ 'game.js': 'a();\nc();\n' }))).hash).not.toBe(clean.hash);
});

test('of node_modules, it holds what the page names', async () => {
  const cartridge = await buildCartridge(
    gameFolder({
      'game.js': "import './node_modules/lib/main.js';",
      'node_modules/lib/main.js': "import './part.js'; import '../../.env';",
      'node_modules/lib/part.js': '',
      'node_modules/lib/unused.js': '',
      '.env': '',
    }),
  );
  expect(pathsOf(cartridge)).toEqual(['game.js', 'index.html', 'node_modules/lib/main.js', 'node_modules/lib/part.js']);
});

test('links are followed within the folder only', async () => {
  const folder = gameFolder({ 'art/a.png': 'a', '.env': 'x', '../outside.txt': 'x' });
  const links = { skin: 'art', 'art/loop': '..', out: '../outside.txt', env: '.env', broken: 'nothing' };
  for (const [name, target] of Object.entries(links)) symlinkSync(target, join(folder, name));
  const cartridge = await buildCartridge(folder);
  expect(pathsOf(cartridge)).toEqual(['art/a.png', 'index.html', 'skin/a.png']);
  expect(cartridge.warnings).toEqual([expect.stringMatching(/^env is left out/), expect.stringMatching(/^out is/)]);
});

test('a folder that is too large or not built is refused', async () => {
  const large = gameFolder({ 'film.mp4': '' });
  truncateSync(join(large, 'film.mp4'), MAX_FOLDER_BYTES + 1);
  await expect(buildCartridge(large)).rejects.toThrow(/limit of 64 MB.*film\.mp4/);
  const unbuilt = gameFolder({ 'index.html': '<script type="module" src="/src/main.ts"></script>' });
  await expect(buildCartridge(unbuilt)).rejects.toThrow('/src/main.ts, which no browser can run');
});

test('it freezes like any cartridge', async () => {
  const [cartridge, folder] = [await buildCartridge(gameFolder({})), scratchFolder()];
  await freezeCartridge(folder, cartridge);
  const frozen = (await findFrozen(folder, cartridge))!;
  expect([isCapturedCartridge(frozen), frozen.rules]).toEqual([true, cartridge.rules]);
});

test.each([
  ['no doctype', '<p>hi', '[frame]<p>hi'],
  ['a comment first', '<!-- <script> -->\n<!DOCTYPE html><body>', '<!-- <script> -->\n<!DOCTYPE html>[frame]<body>'],
  ['a byte order mark', '\ufeff<!doctype html>a', '<!doctype html>[frame]a'],
  ['UTF-16', Buffer.from('\ufeff<!doctype html>a', 'utf16le'), '<!doctype html>[frame]a'],
  ['its own policy', '<meta http-equiv="Content-Security-Policy"\ncontent="default-src \'none\'">a', '[frame]\na'],
  ["Retick's tag", '<script src="https://r.example/capture.js" data-game="maze"></script>a', '[frame]a'],
  [
    'rooted addresses',
    '<img src=/a.png><img src="//x.example/b"><style>a{b:url(/c.png)}</style>',
    '[frame]<img crossorigin="" src="@/a.png"><img src="//x.example/b"><style>a{b:url(@/c.png)}</style>',
  ],
  [
    'a base path',
    '<script src="/maze/game.js" integrity="x"></script>',
    '[frame]<script crossorigin="" src="@/game.js" ></script>',
  ],
])("the frame's script comes first in a page with %s", async (_, page, expected) => {
  expect((await served({ 'index.html': page, 'game.js': '' })).text).toBe(expected);
});

test('a page in an older character set keeps its bytes', async () => {
  const { text, headers } = await served({ 'index.html': Buffer.from('<meta charset=shift_jis>\x96\xc0', 'latin1') });
  expect([text, headers['content-type']]).toEqual([
    '[frame]<meta charset=shift_jis>\x96\xc0',
    'text/html; charset=shift_jis',
  ]);
});

test("a script's imports move, and its other strings stay", async () => {
  const { text } = await served({ 'a.mjs': 'import b from"/b.js";import("/c.js");x=base+"/d.png"' }, 'a.mjs');
  expect(text).toMatch(/^import b from"@\/b\.js";.*import.*\("@\/c\.js"\);x=base\+"\/d\.png"$/);
});

test("the bot takes a game's own keys, and not a library's table", async () => {
  const table = [...'ABCDEFGHIJKLMNOPQRSTUVWXYZ'].map((letter) => `Key${letter}`).join();
  const files = { 'game.js': "e.code == 'KeyZ'; e.key === 'x'; e.keyCode == 70; keys['r']", 'library.js': table };
  const controls = guessControls(openArchive(await buildCartridge(gameFolder(files))));
  expect(controls).toMatchObject({ actions: ['KeyF', 'KeyX', 'KeyZ'], usesPointer: false });
});

test('a server offers it, serves its files in a sandbox, and follows its edits', async () => {
  const folder = gameFolder({ 'game.wasm': '0123456789', 'my art/é.txt': 'art', '.env': 'x' });
  const server = await startServer({ shipped: false, games: [folder] });
  onTestFinished(server.close);
  const game = await server.json('/api/games/maze');
  expect(game).toMatchObject({ title: 'Maze', captured: true, cartridge: { captured: true } });
  const get = (path, headers = {}) => server.send(`/captured/${game.cartridge.hash}/${path}`, { headers });

  const policyOf = async (path) => (await get(path)).headers.get('content-security-policy');
  expect(await policyOf('play/')).toMatch(/^sandbox (?!.*(same-origin|default-src))/);
  expect(await policyOf('replay/')).toContain(
    `; default-src ${server.url}/captured/${game.cartridge.hash}/replay/ data:`,
  );
  const part = await get('replay/game.wasm?v=1', { range: 'bytes=2-4', origin: 'null' });
  expect([part.status, await part.text(), Object.fromEntries(part.headers)]).toMatchObject([
    206,
    '234',
    { 'content-type': 'application/wasm', 'content-range': 'bytes 2-4/10', 'access-control-allow-origin': '*' },
  ]);
  expect(await (await get('play/my art/é.txt')).text()).toBe('art');
  const refused = [get('play/.env'), get('play/%2e%2e%2findex.html'), get('play/game.wasm', { range: 'bytes=10-' })];
  expect((await Promise.all(refused)).map(({ status }) => status)).toEqual([404, 404, 416]);

  writeFiles(folder, { 'my art/new.png': 'x' });
  await expect
    .poll(async () => (await server.json('/api/games/maze')).cartridge.hash, { timeout: 20_000 })
    .not.toBe(game.cartridge.hash);
  expect((await get('replay/game.wasm')).status).toBe(200);
});
