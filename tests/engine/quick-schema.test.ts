import fc from 'fast-check';
import { expect, test } from 'vitest';
import { findQuickMismatch } from '../../engine/base/quick-schema.ts';
import { findMismatch } from '../../engine/base/schema.ts';

const small = fc.integer({ min: 0, max: 3 });
const key = fc.constantFrom('a', 'b', 'ab');
const type = fc.constantFrom('null', 'boolean', 'integer', 'number', 'string', 'array', 'object');
const leaf = fc.constantFrom(null, true, false, -1, 0, 1, 1.5, 2, 3, '', 'a', 'ab', '😀😀');
const { value, schema } = fc.letrec((tie) => {
  const part = tie('schema');
  const parts = fc.array(part, { minLength: 1, maxLength: 2 });
  const keywords = (rules) =>
    fc
      .subarray(Object.keys(rules), { minLength: 1, maxLength: 3 })
      .chain((names) => fc.record(Object.fromEntries(names.map((name) => [name, rules[name]]))));
  const bounds = [
    'minimum',
    'maximum',
    'exclusiveMinimum',
    'exclusiveMaximum',
    'minLength',
    'maxLength',
    'minItems',
    'maxItems',
    'minProperties',
    'maxProperties',
  ];
  return {
    value: fc.oneof(
      { maxDepth: 2 },
      leaf,
      fc.array(tie('value'), { maxLength: 3 }),
      fc.dictionary(key, tie('value'), { noNullPrototype: true }),
    ),
    schema: fc.oneof(
      { maxDepth: 2 },
      keywords({
        ...Object.fromEntries(bounds.map((name) => [name, small])),
        type: fc.oneof(type, fc.array(type, { minLength: 1, maxLength: 2 })),
        const: leaf,
        enum: fc.array(leaf, { maxLength: 4 }),
        multipleOf: fc.constantFrom(1, 2),
        pattern: fc.constantFrom('^a$', 'b'),
        required: fc.array(key, { maxLength: 2 }),
        uniqueItems: fc.boolean(),
        $ref: fc.constant('#/$defs/small'),
      }),
      keywords({
        properties: fc.dictionary(key, part),
        patternProperties: fc.record({ '^a': part }),
        additionalProperties: fc.oneof(fc.boolean(), part),
        propertyNames: part,
      }),
      keywords({ items: fc.oneof(fc.boolean(), part), prefixItems: parts, contains: part }),
      keywords({ allOf: parts, anyOf: parts, oneOf: parts, not: part }),
      fc.record(Object.fromEntries(['if', 'then', 'else'].map((name) => [name, part]))),
    ),
  };
});

test('it refuses just what the full validator refuses', () => {
  let refused = 0;
  const agree = fc.property(schema, fc.array(value, { minLength: 8, maxLength: 8 }), (given, values) => {
    const root = { ...given, $defs: { small: { type: 'integer', maximum: 1 } } };
    for (const found of values) {
      const isRefused = findMismatch(root, found, 'x') !== undefined;
      refused += Number(isRefused);
      expect(findQuickMismatch(root, found, 'x') !== undefined).toBe(isRefused);
    }
  });
  fc.assert(agree, { seed: 1, numRuns: 1000 });
  expect(refused).toBeGreaterThan(1000);
});

test('its message names the field, the value and the rule', () => {
  const root = { properties: { words: { items: { minLength: 5 } } }, additionalProperties: false };
  expect(findQuickMismatch(root, { words: ['crane', 'cat'] }, 'setup')).toBe(
    'setup.words[1] is "cat", but its schema has minLength: 5.',
  );
  expect(findQuickMismatch(root, { wrods: [] }, 'setup')).toBe('setup.wrods is not allowed.');
});
