import { mkdirSync, symlinkSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { HOST_MODULES, openBundle } from '../../../engine/game/index.ts';
import { bundle } from '../../../server/cartridges/bundle.ts';
import { compileBundle } from '../../../server/cartridges/load.ts';
import { scratchFolder } from '../../support/cli.ts';

/** A file whose text is `-> PATH` is a symbolic link. */
async function build(files, entry = Object.keys(files)[0]) {
  const isLink = ([, text]) => text.startsWith('-> ');
  const folder = scratchFolder(Object.fromEntries(Object.entries<string>(files).filter((file) => !isLink(file))));
  for (const [name, text] of Object.entries<string>(files).filter(isLink)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    symlinkSync(join(folder, text.slice(3)), join(folder, name));
  }
  const built = await bundle('toy', join(folder, entry), 'rules');
  return { ...built, folder, value: openBundle(compileBundle(built.code, 'toy'), 'toy', HOST_MODULES) };
}

const under = (folder, files) =>
  Object.fromEntries(Object.entries(files).map(([name, text]) => [`${folder}/${name}`, text]));
const tsconfig = (compilerOptions, rest = {}) => JSON.stringify({ compilerOptions, ...rest });

const USES_DICE = "import dice from 'dice'; export default dice.roll();";
const DICE = {
  'package.json': '{ "browser": { "./node.js": false } }',
  'index.js': "require('./node.js'); exports.roll = () => require('./sides').count;",
  'node.js': "require('fs');",
  'sides/index.js': 'exports.count = 6;',
};
const WITH_NPM = { 'game.ts': USES_DICE, ...under('node_modules/dice', DICE) };
const COMMON_JS = "module.exports = { default: Object.keys(require('retick/kit')).length > 0 };";
const USES_LIB = "import a from './lib/a.cjs'; import b from './b'; export default a + b;";
const TEXTS = {
  'game.ts': `import text from './map.txt';
import data from './data.json';
import art from './art.svg';
import level from './level.csv' with { type: 'text' };
export default [text, data, level, String.raw\`c
d\`, art.length > 0];`,
  'map.txt': 'a\nb\n',
  'data.json': '[\n1\n]',
  'art.svg': '<svg>\n</svg>',
  'level.csv': '1\n2',
};
const CLASSES = "import { Shape } from './types'; class Box { size; } export default Object.keys(new Box());";

test.for([
  [
    'npm and pnpm',
    WITH_NPM,
    {
      'game.ts': USES_DICE,
      'node_modules/dice': '-> node_modules/.pnpm/dice@1.0.0/node_modules/dice',
      ...under('node_modules/.pnpm/dice@1.0.0/node_modules/dice', DICE),
    },
    6,
  ],
  ['a hoisted package', WITH_NPM, { 'games/toy/game.ts': USES_DICE, ...under('node_modules/dice', DICE) }, 6],
  [
    'a linked package',
    WITH_NPM,
    { 'game.ts': USES_DICE, 'node_modules/dice': '-> my-dice', ...under('my-dice', DICE) },
    6,
  ],
  ['a package.json nearby', WITH_NPM, { ...WITH_NPM, 'package.json': '{ "type": "module" }' }, 6],
  [
    'a package.json that denies side effects',
    { 'game.ts': "import './a'; export default 1;", 'a.ts': 'Object.keys({});' },
    {
      'game.ts': "import './a'; export default 1;",
      'a.ts': 'Object.keys({});',
      'package.json': '{ "sideEffects": false }',
    },
    1,
  ],
  ["a .cjs game's way to Retick", { 'index.cjs': COMMON_JS }, { 'far/down/here/index.cjs': COMMON_JS }, true],
  [
    'linked files and folders',
    { 'game.ts': USES_LIB, 'lib/a.cjs': 'module.exports = 1;', 'b.ts': 'export default 2;' },
    {
      'game.ts': '-> main.ts',
      'main.ts': USES_LIB,
      lib: '-> shared/code',
      'shared/code/a.cjs': 'module.exports = 1;',
      'b.ts': '-> shared/two.ts',
      'shared/two.ts': 'export default 2;',
    },
    3,
  ],
  [
    'CRLF and byte order marks',
    TEXTS,
    Object.fromEntries(Object.entries(TEXTS).map(([name, text]) => [name, `\ufeff${text.replaceAll('\n', '\r\n')}`])),
    ['a\nb\n', [1], '1\n2', 'c\nd', true],
  ],
  [
    'tsconfig options',
    { 'game.ts': CLASSES },
    { 'game.ts': CLASSES, 'tsconfig.json': tsconfig({ useDefineForClassFields: false, verbatimModuleSyntax: true }) },
    ['size'],
  ],
  ['a broken tsconfig.json', WITH_NPM, { ...WITH_NPM, 'tsconfig.json': tsconfig({}, { extends: './gone.json' }) }, 6],
])('the code does not depend on %s', async ([, here, there, value]) => {
  const [a, b] = await Promise.all([build(here), build(there)]);
  expect(b.code).toBe(a.code);
  expect(a.value).toEqual(value);
});

test('paths and baseUrl resolve, through extends', async () => {
  const { value, files, folder } = await build({
    'toy/game.ts': "import a from '@lib/a.js'; import b from 'b'; export default a + b;",
    'toy/tsconfig.json': '// A comment\n{ "extends": "../config/base.json", }',
    'config/base.json': tsconfig({ baseUrl: '../src', paths: { '@lib/*': ['gone/*', 'lib/*'] } }),
    'src/lib/a.ts': 'export default 1;',
    'src/b/index.ts': 'export default 2;',
  });
  expect(value).toBe(3);
  expect(files).toContain(join(folder, 'toy/tsconfig.json'));
  await expect(
    build({ 'game.ts': USES_DICE, 'tsconfig.json': tsconfig({}, { extends: './gone.json' }) }),
  ).rejects.toThrow(/game.ts:1.*"dice", and .*tsconfig.json cannot be read.*gone.json/);
});

test('two versions of a package stay apart, unused files stay out, and the source map has the real files', async () => {
  const { value, code, sourceMap, folder } = await build({
    'toy/game.ts': "import six from 'dice'; import { old } from 'cup'; export default [six, old];",
    'node_modules/dice/index.js': 'module.exports = 6;',
    'node_modules/cup/package.json': '{ "sideEffects": false }',
    'node_modules/cup/index.js': "export { default as old } from 'dice'; export * from './spare.js';",
    'node_modules/cup/spare.js': "export const spare = Object.keys('unused');",
    'node_modules/cup/node_modules/dice/index.js': 'module.exports = 4;',
  });
  expect(value).toEqual([6, 4]);
  expect(code).not.toContain('unused');
  expect(JSON.parse(sourceMap).sources).toContain(join(folder, 'node_modules/cup/node_modules/dice/index.js'));
});

test.for([
  ['module', { default: 6 }],
  ['commonjs', 6],
])('under "type": "%s", the default export of a transpiled package keeps its meaning', async ([type, dice]) => {
  const { value } = await build({
    'game.ts': "import dice from 'dice'; export default { dice };",
    'package.json': JSON.stringify({ type }),
    'node_modules/dice/package.json': '{}',
    'node_modules/dice/index.js': "Object.defineProperty(exports, '__esModule', { value: true }); exports.default = 6;",
  });
  expect(value).toEqual({ dice });
});
