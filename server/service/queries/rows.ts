import { gzipSync } from 'node:zlib';
import { type ColumnType, type ColumnTypes, jsonForDuckDb, storedName, widen } from './columns.ts';

/** One replay's rows, as the cache holds them. */
export interface PackedRows {
  /** A JSON object with a list for each column, packed with gzip. */
  readonly content: Uint8Array;
  readonly sizeBytes: number;
  readonly columnTypes: ColumnTypes;
}

const MAX_ROWS_A_RUN = 1_000_000;
const MAX_MEGABYTES_A_RUN = 32;

export const TOO_MANY_ROWS: string = `It gives more than ${MAX_ROWS_A_RUN} rows or ${MAX_MEGABYTES_A_RUN} MB.`;

/** Collects one replay's rows, column by column. */
export class Rows {
  private readonly ticks: number[] = [];
  private readonly columns = new Map<string, { type: ColumnType; readonly values: unknown[] }>();

  constructor(known: ColumnTypes) {
    for (const [name, type] of known) this.columns.set(name, { type, values: [] });
  }

  /** It keeps the values, which must be JSON. */
  add(tick: number, fields: Readonly<Record<string, unknown>>): void {
    if (this.ticks.length > MAX_ROWS_A_RUN) return;
    for (const name of Object.keys(fields)) {
      const column = this.columns.get(name) ?? { type: 'NULL', values: [] };
      this.columns.set(name, column);
      column.type = widen(column.type, typeOf(fields[name]));
      column.values[this.ticks.length] = fields[name];
    }
    this.ticks.push(tick);
  }

  /** Undefined if there are too many. */
  pack(): PackedRows | undefined {
    if (this.ticks.length > MAX_ROWS_A_RUN) return undefined;
    const columns = [...this.columns];
    const lists = Object.fromEntries(columns.map(([name, { values }]) => [storedName(name), values]));
    const text = jsonForDuckDb({ tick: this.ticks, ...lists });
    const sizeBytes = Buffer.byteLength(text);
    if (sizeBytes > MAX_MEGABYTES_A_RUN * 2 ** 20) return undefined;
    const columnTypes = columns.map(([name, { type }]) => [name, type] as const);
    return { content: gzipSync(text, { level: 1 }), sizeBytes, columnTypes };
  }
}

function typeOf(value: unknown): ColumnType {
  if (typeof value === 'number') return Number.isSafeInteger(value) ? 'BIGINT' : 'DOUBLE';
  if (typeof value === 'string') return 'VARCHAR';
  if (typeof value === 'boolean') return 'BOOLEAN';
  return value === null || value === undefined ? 'NULL' : 'JSON';
}
