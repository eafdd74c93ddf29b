import { isObject, KINDS, kindOf } from './kinds.ts';

/**
 * Writes a state as JSON that loses nothing: not a Map, a typed array or the sign of a zero.
 * Whatever JSON lacks becomes a list that begins with its kind, and so a true list is marked too.
 */
export function toExactJson(value: unknown): unknown {
  if (value === undefined) return ['undefined'];
  if (typeof value === 'bigint') return ['bigint', String(value)];
  if (Object.is(value, -0)) return ['number', '-0'];
  if (typeof value === 'number' && !Number.isFinite(value)) return ['number', String(value)];
  if (!isObject(value)) return value;
  if (Array.isArray(value)) return ['list', value.map(toExactJson)];
  const kind = kindOf(value);
  return kind ? [kind.name, toExactJson(kind.flatten(value))] : mapFields(value, toExactJson);
}

export function fromExactJson(json: unknown): unknown {
  if (!isObject(json)) return json;
  if (!Array.isArray(json)) return mapFields(json, fromExactJson);
  const [name, content] = json;
  if (name === 'undefined') return undefined;
  if (name === 'bigint') return BigInt(content);
  if (name === 'number') return Number(content);
  if (name === 'list') return content.map(fromExactJson);
  return KINDS.find((kind) => kind.name === name)!.rebuild(fromExactJson(content) as never);
}

function mapFields(object: object, convert: (field: unknown) => unknown): object {
  return Object.fromEntries(Object.entries(object).map(([key, field]) => [key, convert(field)]));
}
