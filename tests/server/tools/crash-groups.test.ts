import { join } from 'node:path';
import { expect, test } from 'vitest';
import { bundle } from '../../../server/cartridges/bundle.ts';
import { entryOf } from '../../../server/tools/crashes/code-file.ts';
import { locateCrashes } from '../../../server/tools/crashes/locate.ts';
import { scratchFolder } from '../../support/cli.ts';

const cartridge = { hash: 'a', game: 'toy', version: 1, rules: '', view: null, sourceMap: null };

/** As the author's own page reports it. */
const locate = (message: string, stack = '') =>
  locateCrashes({ cartridge, thrown: [{ kind: 'view', tick: 1, message, stacks: [stack] }] })[0];
const countGroups = (...crashes) => new Set(crashes.map(([message, stack]) => locate(message, stack).group)).size;

test('one fault is one group in Chrome, Firefox and Safari, on any host', () => {
  const chrome = "TypeError: Cannot read properties of undefined (reading 'hp')";
  expect(
    countGroups(
      [chrome, `${chrome}\n    at Boss.drawBar (https://a.example/v1/index-Bx3kQ9aa.js:4:9)`],
      [
        'TypeError: can\'t access property "hp", e.boss is undefined',
        'drawBar@http://b.example/index-Zz91kkTq.js?v=2:7:1',
      ],
      [
        "TypeError: undefined is not an object (evaluating 't.boss.hp')",
        'drawBar@https://a.example/index-Zz91kkTq.js:9:3',
      ],
    ),
  ).toBe(1);
});

test("a minifier's names, and a message's numbers, ids and quotes, make no new group", () => {
  const minified = (name, column) => `    at ${name} (https://a.example/index.js:1:${column})`;
  expect(
    countGroups(['t.go is not a function', minified('Ae', 4000)], ['n.go is not a function', minified('z', 5000)]),
  ).toBe(1);
  expect(countGroups(['No tile at 3, -4.5 for "imp" e7'], ['No tile at 12, 0 for "big orc" e81'])).toBe(1);
});

test('another error, property, function or file is another group', () => {
  const [reading, at] = [
    (key) => `Cannot read properties of null (reading '${key}')`,
    (name, file) => `    at ${name} (${file}:1:1)`,
  ];
  expect(
    countGroups(
      [reading('hp'), at('hurt', 'a.js')],
      [reading('mana'), at('hurt', 'a.js')],
      [reading('hp'), at('heal', 'a.js')],
      [reading('hp'), at('hurt', 'b.js')],
      ['No such tile', at('hurt', 'a.js')],
    ),
  ).toBe(5);
});

test("the author's frame is blamed and not a library's, and a page's query is left out", () => {
  const stack = '    at add (https://a.example/pixi.min.js:1:9)\n    at drawBar (https://a.example/?key=secret:12:5)';
  expect(locate('Error: No texture', stack)).toMatchObject({
    message: 'No texture',
    place: 'drawBar (https://a.example/:12:5)',
  });
});

test('a message and a stack of any content give one printable line each', () => {
  const { message, place } = locate(`a\0\nb\u202e${'"'.repeat(1990)}`, '    at f (x\0y.js:1:1)\n@:0:0');
  expect(message).toMatch(/^a b "{496}$/);
  expect(place).toBe('f (x y.js:1:1)');
});

test("a game's files are named from its entry, and a callback after what holds it", async () => {
  const folder = scratchFolder({
    'game.ts': `import { Foe } from './foes/foe.ts';
const wrap = (action) => action;
export default { Foe, actions: { open: wrap((world) => world.door.inOpen) } };`,
    'foes/foe.ts': 'export class Foe {\n  hurt(foes) { return { left: foes.map((foe) => foe.inHurt) }; }\n}',
  });
  const entry = join(folder, 'game.ts');
  const { code: rules, sourceMap } = await bundle('toy', entry, 'rules');
  const placeOf = (word: string) => {
    const lines = rules.slice(0, rules.indexOf(word)).split('\n');
    const stacks = [`    at x (cartridge-a-1.js:${lines.length}:${lines.at(-1).length + 1})`];
    const thrown = [{ kind: 'rules', tick: 1, message: '', stacks }];
    return locateCrashes({ cartridge: { ...cartridge, rules, sourceMap }, thrown })[0].place;
  };
  expect(entryOf(JSON.parse(sourceMap))).toBe(entry.replaceAll('\\', '/'));
  expect(placeOf('inHurt')).toMatch(/^Foe\.hurt \(foes\/foe\.ts:2:/);
  expect(placeOf('inOpen')).toMatch(/^actions\.open \(game\.ts:3:/);
});
