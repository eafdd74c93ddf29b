import { type Kysely, sql } from 'kysely';
import { RetickError } from '../../../engine/base/index.ts';
import type { Database } from './tables.ts';

type Row = Record<string, unknown>;

const MAX_ROWS_PER_INSERT = 500;
const MAX_BYTES_PER_INSERT = 8 * 1024 * 1024;

/**
 * Copies every table of a SQLite store, as it stood at one moment, into a store without replays. It is one
 * transaction, so it can simply be run again if it fails. Gives the number of rows by table.
 */
export async function copyStore(from: Database, to: Database): Promise<Record<string, number>> {
  return from.connection().execute(async (source) => {
    // Not `transaction()`, which would take the write lock from a running server.
    await sql`begin`.execute(source);
    try {
      return await to.transaction().execute(async (target) => {
        if (await target.selectFrom('replays').select('id').where('shipped', '=', 0).limit(1).executeTakeFirst()) {
          throw new RetickError('bad_usage', 'That database already holds replays. Copy into a new one.');
        }
        // In the order of their creation, which puts each after those that it refers to. Keyframes are made again.
        const { rows: tables } = await sql<{ name: string }>`select name from sqlite_schema
          where type = 'table' and name not like 'kysely%' and name not like 'sqlite%' and name not like 'keyframes%'
          order by rowid`.execute(source);
        const counts: Record<string, number> = {};
        for (const { name } of tables) counts[name] = await copyTable(name, source as never, target as never);
        return counts;
      });
    } finally {
      await sql`rollback`.execute(source);
    }
  });
}

async function copyTable(
  name: string,
  source: Kysely<Record<string, Row>>,
  target: Kysely<Record<string, Row>>,
): Promise<number> {
  let [count, sizeBytes] = [0, 0];
  const rows: Row[] = [];
  const flush = async (): Promise<void> => {
    // A server that has started on the new database has put the shipped cartridges there already.
    if (rows.length > 0)
      await target
        .insertInto(name)
        .values(rows.splice(0))
        .onConflict((conflict) => conflict.doNothing())
        .execute();
    sizeBytes = 0;
  };
  for await (const row of source.selectFrom(name).selectAll().stream()) {
    count++;
    rows.push(row);
    for (const value of Object.values(row)) sizeBytes += (value as { length?: number } | null)?.length ?? 0;
    if (rows.length >= MAX_ROWS_PER_INSERT || sizeBytes >= MAX_BYTES_PER_INSERT) await flush();
  }
  await flush();
  return count;
}
