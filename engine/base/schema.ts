import { type OutputUnit, type Schema, Validator } from '@cfworker/json-schema';
import { listChoices, quote } from './errors.ts';
import { copy, isTree, type Tree } from './json.ts';
import { appendPath, pointerSteps, valueAt } from './path.ts';

/** A JSON Schema (draft 2020-12). Being plain data, it also lets the viewer build a form. */
export type JsonSchema = { readonly [keyword: string]: unknown };

const TYPE_NAMES: Tree = {
  integer: 'a whole number',
  number: 'a number',
  string: 'text',
  boolean: 'true or false',
  array: 'a list',
  object: 'an object',
};

const validators = new WeakMap<JsonSchema, Validator>();

/** Says what is wrong with `value` in one sentence that names the field, or gives undefined. */
export function findMismatch(schema: JsonSchema, value: unknown, name: string): string | undefined {
  let validator = validators.get(schema);
  if (!validator) {
    // The validator writes into its schema, and a game's may be frozen.
    validator = new Validator(copy(schema) as Schema, '2020-12', false);
    validators.set(schema, validator);
  }
  const { errors } = validator.validate(value);
  const error = errors.find((unit) => !isSummary(unit));
  if (!error) return errors[0] && `${name}: ${errors[0].error}`;

  let path = name;
  let found = value;
  for (const step of pointerSteps(error.instanceLocation)) {
    path = appendPath(path, Array.isArray(found) ? Number(step) : step);
    found = valueAt(found, [step]);
  }
  // A `false` schema reports no place of its own, but the entry before it does.
  const located = error.keyword === 'false' ? (errors[errors.indexOf(error) - 1] ?? error) : error;
  const rule = valueAt(schema, pointerSteps(located.keywordLocation).slice(0, -1));
  return describe(error, isTree(rule) ? rule : {}, path, found);
}

/** These entries only announce that a more exact one follows. */
function isSummary({ keyword }: OutputUnit): boolean {
  return ['properties', 'additionalProperties', 'patternProperties', 'items', 'prefixItems', 'allOf', '$ref'].includes(
    keyword,
  );
}

function describe(error: OutputUnit, rule: Tree, path: string, found: unknown): string {
  const subject = path || 'The top level';
  if (Array.isArray(rule.enum)) return `${subject} must be one of ${listChoices(rule.enum)}; got ${quote(found)}.`;
  if (error.keyword === 'false') {
    return `${subject} is not a known key. Known keys: ${listChoices(Object.keys(rule.properties ?? {}))}.`;
  }
  if (error.keyword === 'required' && Array.isArray(rule.required)) {
    return `${appendPath(
      path,
      rule.required.find((key) => valueAt(found, [key]) === undefined),
    )} is missing.`;
  }
  if (error.keyword === 'pattern') return `${subject} must match ${rule.pattern}; got ${quote(found)}.`;
  const typeName = TYPE_NAMES[String(rule.type)];
  if (typeName && ['type', 'minimum', 'maximum'].includes(error.keyword)) {
    return `${subject} must be ${typeName}${describeRange(rule)}; got ${quote(found)}.`;
  }
  return `${subject} is ${quote(found)}: ${error.error}`;
}

function describeRange({ minimum, maximum }: Tree): string {
  if (minimum === undefined) return maximum === undefined ? '' : ` up to ${maximum}`;
  return maximum === undefined ? ` of ${minimum} or more` : ` from ${minimum} to ${maximum}`;
}

export function integer(minimum: number, maximum: number): JsonSchema {
  return { type: 'integer', minimum, maximum };
}

export function closedObject(properties: Record<string, JsonSchema>, required = Object.keys(properties)): JsonSchema {
  return { type: 'object', properties, required, additionalProperties: false };
}
