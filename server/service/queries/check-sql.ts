import { isObject, oneLine, RetickError, type Tree } from '../../../engine/base/index.ts';
import { defineTask, type Task } from '../../pool/task.ts';
import { type Room, withDuckDb } from './duck.ts';

/** The others read files, run text as SQL, or change settings. */
const TABLE_FUNCTIONS = ['range', 'generate_series', 'unnest', 'repeat', 'json_each', 'json_tree'];

/** Refuses all but one SELECT, by DuckDB's own parser, and gives the names of the tables that it reads, in lower case. */
export const checkSqlTask: Task<Room & { readonly sql: string }, string[]> = defineTask(
  import.meta.url,
  'checkSqlTask',
  ({ sql, ...room }) =>
    withDuckDb(room, async (connection) => {
      const parsed = await connection.runAndReadAll('select json_serialize_sql($1::varchar)', [sql]);
      const { error_type, error_message, statements } = JSON.parse(String(parsed.getRows()[0]![0]));
      if (error_type === 'parser') throw refusal(`The query cannot be read: ${oneLine(error_message, 300)}.`);
      if (statements?.length !== 1) throw notOneSelect();
      return [...new Set(tablesIn(statements))];
    }),
);

function* tablesIn(node: unknown): Generator<string> {
  if (!isObject(node)) return;
  const { type, table_name, function: call } = node as Tree;
  if (type === 'BASE_TABLE') yield String(table_name).toLowerCase();
  // WITH may hold an INSERT, an UPDATE, a DELETE or a COPY.
  if (/^(INSERT|UPDATE|DELETE|MERGE|COPY)\w*_NODE$/.test(String(type))) throw notOneSelect();
  if (type === 'TABLE_FUNCTION') {
    const name = String((call as Tree).function_name).toLowerCase();
    if (!TABLE_FUNCTIONS.includes(name))
      throw refusal(`A query may not call ${oneLine(name, 60)}. It can read replays, events and probe, and no file.`);
  }
  for (const child of Object.values(node)) yield* tablesIn(child);
}

function notOneSelect(): RetickError {
  return refusal('A query must be exactly one SELECT. It may begin with WITH.');
}

function refusal(message: string): RetickError {
  return new RetickError('bad_usage', message);
}
