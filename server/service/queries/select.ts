import type { DuckDBConnection, DuckDBDataChunk, DuckDBValueConverter } from '@duckdb/node-api';
import type { RetickError } from '../../../engine/base/index.ts';
import { defineTask, type Task } from '../../pool/task.ts';
import { type DuckDb, type Room, sqlText, stopped, withDuckDb } from './duck.ts';
import type { Setup } from './views.ts';

export interface Statement {
  readonly sql: string;
  /** For `$name` in the SQL. */
  readonly parameters?: Readonly<Record<string, string | number | boolean | null>>;
}

/** Every value is JSON. */
export interface Table {
  readonly columns: readonly string[];
  readonly rows: readonly (readonly unknown[])[];
}

/** The tables that statements run on, and their limits. */
export interface Workspace extends Room {
  readonly setup: readonly Setup[];
  readonly maxRows: number;
}

export const selectTask: Task<Workspace & { readonly statements: readonly Statement[] }, Table[]> = defineTask(
  import.meta.url,
  'selectTask',
  ({ statements, ...workspace }) =>
    withTables(workspace, async (connection, duckDb) => {
      const tables: Table[] = [];
      for (const statement of statements) tables.push(await select(connection, duckDb, statement, workspace.maxRows));
      return tables;
    }),
);

/** Writes the answer as a Parquet file, whose columns keep their types. */
export const parquetTask: Task<Workspace & { readonly sql: string; readonly file: string }, void> = defineTask(
  import.meta.url,
  'parquetTask',
  ({ sql, file, files = [], ...workspace }) =>
    withTables({ ...workspace, files: [...files, file] }, async (connection) => {
      const { maxRows } = workspace;
      const rows = `select * from query(${sqlText(sql)}) limit ${maxRows + 1}`;
      const copied = await connection.run(`copy (${rows}) to ${sqlText(file)} (format parquet, use_tmp_file false)`);
      if (copied.rowsChanged > maxRows) throw tooManyRows(maxRows);
    }),
);

/** Finds a wrong name or type in a query, without running it. */
export const prepareTask: Task<Workspace & Pick<Statement, 'sql'>, void> = defineTask(
  import.meta.url,
  'prepareTask',
  ({ sql, ...workspace }) => withTables(workspace, async (connection) => void (await connection.prepare(sql))),
);

function withTables<Result>(
  workspace: Workspace,
  use: (connection: DuckDBConnection, duckDb: DuckDb) => Promise<Result>,
): Promise<Result> {
  return withDuckDb(workspace, async (connection, duckDb) => {
    for (const [sql, ...parameters] of workspace.setup) await connection.run(sql, parameters);
    return use(connection, duckDb);
  });
}

async function select(
  connection: DuckDBConnection,
  duckDb: DuckDb,
  statement: Statement,
  maxRows: number,
): Promise<Table> {
  const { sql, parameters = {} } = statement;
  // DuckDB would take each whole number for an INTEGER, which a time or a seed outgrows.
  const values = Object.entries(parameters).map(([name, value]) => [
    name,
    Number.isSafeInteger(value) ? BigInt(value as number) : value,
  ]);
  const types = values.flatMap(([name, value]) => (typeof value === 'bigint' ? [[name, duckDb.BIGINT]] : []));
  const result = await connection.stream(sql, Object.fromEntries(values), Object.fromEntries(types));
  const chunks: DuckDBDataChunk[] = [];
  let rowCount = 0;
  for await (const chunk of result) {
    rowCount += chunk.rowCount;
    if (rowCount > maxRows) throw tooManyRows(maxRows);
    chunks.push(chunk);
  }
  const convert = converterOf(duckDb);
  // A chunk's own types do not say which text is JSON.
  const columnTypes = result.columnTypes();
  const rowsOf = (chunk: DuckDBDataChunk): unknown[][] =>
    chunk.getRows().map((row) => row.map((value, index) => convert(value, columnTypes[index]!, convert)));
  return { columns: result.deduplicatedColumnNames(), rows: chunks.flatMap(rowsOf) };
}

/** DuckDB's own conversion to JSON gives large types of number, and JSON itself, as text. */
function converterOf({
  DuckDBDecimalValue,
  DuckDBIntervalValue,
  JsonDuckDBValueConverter,
}: DuckDb): DuckDBValueConverter<unknown> {
  return (value, type, convert) => {
    if (typeof value === 'bigint') return Number.isSafeInteger(Number(value)) ? Number(value) : String(value);
    if (typeof value === 'string' && type.alias === 'JSON') return parseOrKeep(value);
    if (value instanceof DuckDBDecimalValue) return value.toDouble();
    if (value instanceof DuckDBIntervalValue) return value.toString();
    return JsonDuckDBValueConverter(value, type, convert as never);
  };
}

/** DuckDB's JSON may hold NaN. */
function parseOrKeep(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return text;
  }
}

function tooManyRows(maxRows: number): RetickError {
  return stopped(`it passed its limit of ${maxRows} rows. Add a LIMIT, or group the rows`);
}
