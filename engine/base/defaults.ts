import { isTree, sortKeys, type Tree } from './json.ts';
import { pointerSteps, valueAt } from './path.ts';
import type { JsonSchema } from './schema.ts';

/** A copy with sorted keys, in which each field that is left out has its schema's `default`, at any depth. */
export function withDefaults<Value>(root: JsonSchema, value: Value): Value {
  /** A schema, and those that it takes in through `allOf` and `$ref`. */
  const partsOf = (schema: unknown): Tree[] => {
    if (!isTree(schema)) return [];
    const { $ref, allOf = [] } = schema as { $ref?: string; allOf?: unknown[] };
    return [schema, ...[$ref?.[0] === '#' && valueAt(root, pointerSteps($ref)), ...allOf].flatMap(partsOf)];
  };
  const fill = (schema: unknown, found: unknown): void => {
    for (const { items, properties = {} } of partsOf(schema)) {
      if (Array.isArray(found)) for (const item of found) fill(items, item);
      if (!isTree(found)) continue;
      for (const [key, field] of Object.entries(properties as Tree)) {
        const given = partsOf(field).find((part) => part.default !== undefined);
        if (given && !Object.hasOwn(found, key)) found[key] = sortKeys(given.default);
        fill(field, valueAt(found, [key]));
      }
    }
  };
  const filled = sortKeys(value);
  fill(root, filled);
  return sortKeys(filled);
}
