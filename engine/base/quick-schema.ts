// A page that only records cannot afford the validator in `schema.ts`, yet must refuse what the server will refuse.
import { quote } from './errors.ts';
import { isTree, sortKeys, type Tree } from './json.ts';
import { appendPath, pointerSteps, valueAt } from './path.ts';
import type { JsonSchema } from './schema.ts';

const textOf = (value: unknown): string => JSON.stringify(sortKeys(value));
const matches = (pattern: string, text: string): boolean => new RegExp(pattern, 'u').test(text);

/**
 * Like `findMismatch`, with a terser message. It never refuses what that accepts, unless a keyword that it does not
 * know stands under `not`, `oneOf` or `if`. Those are `format`, `multipleOf` a fraction, and those that begin with
 * `unevaluated`, `dependen`, `minContains` or `maxContains`. A `$ref` must begin with `#`.
 */
export function findQuickMismatch(root: JsonSchema, value: unknown, name: string): string | undefined {
  const find = (schema: unknown, found: unknown, path: string): string | undefined => {
    if (!isTree(schema)) return schema === false ? `${path} is not allowed.` : undefined;
    const fits = (part: unknown, item = found): boolean => !find(part, item, path);
    const broken = Object.keys(schema).find((keyword) => holds(keyword, schema, found, fits) === false);
    if (broken) return `${path} is ${quote(found)}, but its schema has ${broken}: ${quote(schema[broken])}.`;
    const { $ref, allOf = [], prefixItems = [], properties, patternProperties = {} } = schema as Keywords;
    const parts = [...allOf, $ref?.[0] === '#' && valueAt(root, pointerSteps($ref))].filter(Boolean);
    const mismatches = parts.map((part) => find(part, found, path));
    for (const [key, child] of typeof found === 'object' ? Object.entries(found ?? {}) : []) {
      const patterns = Object.keys(patternProperties).filter((pattern) => matches(pattern, key));
      const named = [valueAt(properties, [key]), ...patterns.map((pattern) => patternProperties[pattern])];
      const own = Array.isArray(found)
        ? [prefixItems[+key] ?? schema.items]
        : [named[0] ?? named[1] ?? schema.additionalProperties, ...named];
      const place = appendPath(path, Array.isArray(found) ? +key : key);
      for (const part of new Set(own)) mismatches.push(find(part, child, place));
    }
    return mismatches.find(Boolean);
  };
  return find(root, value, name);
}

interface Keywords {
  readonly $ref?: string;
  readonly allOf?: unknown[];
  readonly prefixItems?: unknown[];
  readonly properties?: Tree;
  readonly patternProperties?: Tree;
}

/** False if the value breaks this keyword. */
function holds(
  keyword: string,
  schema: Tree,
  value: unknown,
  fits: (part: unknown, item?: unknown) => boolean,
): boolean | undefined {
  const rule = schema[keyword] as number & string[];
  const type = value === null ? 'null' : Array.isArray(value) ? 'array' : typeof value;
  const number = value as number;
  const items = value as unknown[];
  const keys = (): string[] => Object.keys(value as Tree);
  const forType: Record<string, Record<string, () => boolean>> = {
    number: {
      minimum: () => number >= rule,
      maximum: () => number <= rule,
      exclusiveMinimum: () => number > rule,
      exclusiveMaximum: () => number < rule,
      multipleOf: () => rule % 1 !== 0 || number % rule === 0,
    },
    string: {
      minLength: () => [...items].length >= rule,
      maxLength: () => [...items].length <= rule,
      pattern: () => matches(String(rule), value as string),
    },
    array: {
      minItems: () => items.length >= rule,
      maxItems: () => items.length <= rule,
      uniqueItems: () => !rule || new Set(items.map(textOf)).size === items.length,
      contains: () => schema.minContains === 0 || items.some((item) => fits(rule, item)),
    },
    object: {
      minProperties: () => keys().length >= rule,
      maxProperties: () => keys().length <= rule,
      required: () => rule.every((key) => key in (value as Tree)),
      propertyNames: () => keys().every((key) => fits(rule, key)),
    },
  };
  const checks: Record<string, () => boolean> = {
    ...forType[type],
    type: () =>
      [rule as unknown].flat().some((name) => name === type || (name === 'integer' && Number.isInteger(value))),
    const: () => textOf(rule) === textOf(value),
    enum: () => rule.map(textOf).includes(textOf(value)),
    anyOf: () => rule.some((part) => fits(part)),
    oneOf: () => rule.filter((part) => fits(part)).length === 1,
    not: () => !fits(rule),
    if: () => fits(fits(rule) ? schema.then : schema.else),
  };
  return rule === undefined ? undefined : checks[keyword]?.();
}
