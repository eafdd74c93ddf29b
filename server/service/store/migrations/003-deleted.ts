import { type Kysely, sql } from 'kysely';

export async function createDeleted(db: Kysely<unknown>): Promise<void> {
  await sql`create table deleted (id text primary key)`.execute(db);
}
