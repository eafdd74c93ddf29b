import { expect, test } from 'vitest';
import { applyMutant, isRulesFile, listMutants } from './mutate.ts';

const mutate = (source) => listMutants('rules.ts', source).map((mutant) => applyMutant(source, mutant));

test('each kind of change is made once, in place', () => {
  expect(mutate('if (!a && b < 50) c += 0.5;').sort()).toEqual(
    [
      'if (a && b < 50) c += 0.5;',
      'if (!a || b < 50) c += 0.5;',
      'if (!a && b <= 50) c += 0.5;',
      'if (!a && b < 55) c += 0.5;',
      'if (!a && b < 50) ;',
      'if (!a && b < 50) c -= 0.5;',
      'if (!a && b < 50) c += 0.55;',
    ].sort(),
  );
});

test('comments and wide characters do not shift a change', () => {
  const source = '// ░😀\nconst a = b /* - */ - c;';
  expect(mutate(source)).toEqual(['// ░😀\nconst a = b /* - */ + c;']);
  expect(listMutants('rules.ts', source)).toMatchObject([{ line: 2, kind: 'arithmetic' }]);
});

test('types, descriptions, bots and invariants are left alone', () => {
  expect(mutate('type A = 1; const a: 2 = b; const c = { description: d + 1, bots: [1], invariants: [2] };')).toEqual(
    [],
  );
  const files = ['rocks.ts', 'bottle.ts', 'bot.ts', 'bot/route.ts', 'invariants.ts', 'notes.md'];
  expect(files.filter(isRulesFile)).toEqual(['rocks.ts', 'bottle.ts']);
});
