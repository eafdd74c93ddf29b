import fc from 'fast-check';
import { expect, test } from 'vitest';
import { abridge, escapeUnseen, oneLine, quote, quoteName, RuleError } from '../../engine/base/index.ts';
import { readReplay } from '../../engine/index.ts';
import { SEEDED } from '../support/scripts.ts';

const UNSEEN = ['\n', '\r', '\0', '\x1b', '\x7f', '\x85', '\x9b', '\u2028', '\u202D', '\u202E', '\u2067', '\ud800'];

test.each(UNSEEN)('%j never leaves a quote, a line or a fault as it is', (unseen) => {
  const text = `a${unseen}b`;
  expect(oneLine(text)).toBe('a b');
  expect(new RuleError('climb', 3, new Error(text)).message).toBe('climb failed at tick 3: a b');
  expect(quote(text)).toMatch(/^"a\\\w+b"$/);
  expect(JSON.parse(escapeUnseen(JSON.stringify({ text }, null, 2)))).toEqual({ text });
});

test('ordinary text stays as it is, in any script', () => {
  const text = 'Zoë שלום 👩‍🚀 می‌خواهم';
  expect([oneLine(text), escapeUnseen(text), quote(text)]).toEqual([text, text, `"${text}"`]);
  expect([quoteName('skilled'), quoteName('x · Verified')]).toEqual(['skilled', '"x · Verified"']);
});

test('two long values that differ are never cut to look equal', () => {
  const words = fc.string({ unit: fc.constantFrom('a', 'b', '😀', '😁', '"'), maxLength: 150, size: 'max' });
  fc.assert(
    fc.property(words, words, words, (start, one, other) => {
      fc.pre(one !== other);
      const [a, b] = [start + one, start + other];
      const shown = [abridge(a, 40, b), abridge(b, 40, a)];
      expect(shown[0]).not.toBe(shown[1]);
      for (const text of shown) expect([text.length <= 40, text.isWellFormed()]).toEqual([true, true]);
    }),
    SEEDED,
  );
  expect(abridge(`${'x'.repeat(90)}A`, 20, `${'x'.repeat(90)}B`)).toBe('"xxx...xxxxxA"');
  expect(abridge('short A', 20, 'short B')).toBe('"short A"');
});

test('a typed script is read as UTF-8, or refused', () => {
  const script = '{ "game": "climb", "seed": 1, "ticks": 1, "setup": { "ship": "Zoë" } }';
  for (const text of [script, `\uFEFF${script}`]) expect(readReplay(Buffer.from(text)).replay.setup.ship).toBe('Zoë');
  for (const bytes of [Buffer.from(script, 'latin1'), Buffer.from(`\uFEFF${script}`, 'utf16le')])
    expect(() => readReplay(bytes)).toThrow('save it with the encoding UTF-8');
});
