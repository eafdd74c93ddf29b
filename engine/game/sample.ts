import { isTree } from '../base/json.ts';
import { findMismatch, type JsonSchema } from '../base/schema.ts';
import type { Random } from '../numbers/random.ts';
import { takesNoArguments } from './arguments.ts';
import type { Game } from './game.ts';
import type { Command } from './state.ts';

const OPEN_RANGE = 100;
const OPEN_LENGTH = 8;
const MAX_LENGTH = 40;
/** Enough to meet a simple pattern, such as five capital letters, by chance. */
const MAX_TRIES = 200;
const ALPHABETS = ['abcdefghijklmnopqrstuvwxyz', 'ABCDEFGHIJKLMNOPQRSTUVWXYZ', '0123456789', 'ab1 "<é🙂'];

/** A random value that fits the schema, or undefined if none was found. It takes one of `examples` half of the time. */
export function sampleValue(schema: JsonSchema, random: Random): unknown {
  for (let tries = 0; tries < MAX_TRIES; tries++) {
    const value = draw(schema, random);
    if (value === undefined || !findMismatch(schema, value, '')) return value;
  }
  return undefined;
}

/** One of these commands or moves, with random arguments. One that has arguments without schemas is left out. */
export function sampleCommand(known: Game['commands' | 'moves'], random: Random): Command | undefined {
  const usable = Object.entries(known).filter(([, definition]) => definition.args || takesNoArguments(definition));
  if (usable.length === 0) return undefined;
  const [name, { args: schemas = [] }] = random.pick(usable);
  const args = schemas.map((schema) => sampleValue(schema, random));
  return args.includes(undefined) ? undefined : { name, args };
}

function draw(schema: JsonSchema, random: Random): unknown {
  const { type, examples, items, properties } = schema;
  if ('const' in schema) return schema.const;
  if (Array.isArray(schema.enum)) return random.pick(schema.enum);
  if (Array.isArray(examples) && examples.length > 0 && random.chance(0.5)) return random.pick(examples);
  if (type === 'boolean') return random.chance(0.5);
  if (type === 'integer' || type === 'number') return drawNumber(schema, random);
  if (type === 'string') {
    const letters = [...random.pick(ALPHABETS)];
    return drawList(schema.minLength, schema.maxLength, random, () => random.pick(letters)).join('');
  }
  if (type === 'array' && isTree(items)) {
    const list = drawList(schema.minItems, schema.maxItems, random, () => draw(items, random));
    return list.includes(undefined) ? schema.default : list;
  }
  if (type !== 'object' || !isTree(properties)) return schema.default;
  const fields = Object.entries(properties).map(([key, field]) => [
    key,
    isTree(field) ? draw(field, random) : undefined,
  ]);
  return Object.fromEntries(fields.filter(([, value]) => value !== undefined));
}

function drawNumber({ minimum, maximum }: JsonSchema, random: Random): unknown {
  const min = Math.ceil(Number(minimum ?? Math.min(0, Number(maximum ?? 0))));
  const max = Math.floor(Number(maximum ?? min + OPEN_RANGE));
  // Bugs are most common at the ends of a range.
  return min <= max ? random.pick([min, max, random.int(min, max), random.int(min, max)]) : minimum;
}

function drawList<Item>(shortest: unknown, longest: unknown, random: Random, drawItem: () => Item): Item[] {
  const min = Math.min(MAX_LENGTH, Number(shortest ?? 0));
  const max = Math.max(min, Math.min(MAX_LENGTH, Number(longest ?? min + OPEN_LENGTH)));
  return Array.from({ length: random.int(min, max) }, drawItem);
}
