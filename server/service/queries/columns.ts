// How a probe's values become the columns of a table.

/** DuckDB's names. A column of the type NULL has had no value yet. */
export type ColumnType = 'NULL' | 'BOOLEAN' | 'BIGINT' | 'DOUBLE' | 'VARCHAR' | 'JSON';

export type ColumnTypes = readonly (readonly [name: string, type: ColumnType])[];

/** The narrowest type that holds the values of both. */
export function widen(a: ColumnType, b: ColumnType): ColumnType {
  if (a === b || b === 'NULL') return a;
  if (a === 'NULL') return b;
  return (a === 'BIGINT' && b === 'DOUBLE') || (a === 'DOUBLE' && b === 'BIGINT') ? 'DOUBLE' : 'JSON';
}

/** Every column of these tables, in the order of first appearance. */
export function unite(tables: readonly ColumnTypes[]): ColumnTypes {
  const types = new Map<string, ColumnType>();
  for (const [name, type] of tables.flat()) types.set(name, widen(types.get(name) ?? 'NULL', type));
  return [...types];
}

/** A column's name in the cache and in derived files. A probe's own may be any text, even a player's. */
export function storedName(name: string): string {
  return `c${Buffer.from(name).toString('hex')}`;
}

/** DuckDB refuses half of a character, which a player's text may hold. */
export function jsonForDuckDb(value: unknown): string {
  return JSON.stringify(value).replace(/(\\\\)|\\ud[89a-f][\da-f]{2}/g, (_, backslash) => backslash ?? '\ufffd');
}
