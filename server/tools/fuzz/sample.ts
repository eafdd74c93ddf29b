import { findMismatch, isTree, type JsonSchema, type Tree } from '../../../engine/base/index.ts';
import type { Random } from '../../../engine/numbers/index.ts';

const OPEN_RANGE = 100;

/** A random value for an enum, boolean or number schema. Any other schema gives its default, or undefined. */
export function sampleValue(schema: JsonSchema, random: Random): unknown {
  const value = draw(schema, random);
  return value === undefined || findMismatch(schema, value, '') ? undefined : value;
}

/** A setup with the required fields and, if `varied`, about half of the others. */
export function sampleSetup(schema: JsonSchema, random: Random, varied: boolean): Tree {
  const required = Array.isArray(schema.required) ? schema.required : [];
  const setup: Tree = {};
  for (const [name, field] of Object.entries(isTree(schema.properties) ? schema.properties : {})) {
    const isWanted = required.includes(name) || (varied && random.chance(0.5));
    const value = isWanted && isTree(field) ? sampleValue(field, random) : undefined;
    if (value !== undefined) setup[name] = value;
  }
  return setup;
}

function draw(schema: JsonSchema, random: Random): unknown {
  if (Array.isArray(schema.enum)) return random.pick(schema.enum);
  if (schema.type === 'boolean') return random.chance(0.5);
  if (schema.type !== 'integer' && schema.type !== 'number') return schema.default;
  const min = Math.ceil(Number(schema.minimum ?? Math.min(0, Number(schema.maximum ?? 0))));
  const max = Math.floor(Number(schema.maximum ?? min + OPEN_RANGE));
  // Bugs are most common at the ends of a range.
  return min <= max ? random.pick([min, max, random.int(min, max), random.int(min, max)]) : schema.minimum;
}
