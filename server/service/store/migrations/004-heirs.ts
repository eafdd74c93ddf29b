import { type Kysely, sql } from 'kysely';

export async function createHeirs(db: Kysely<unknown>): Promise<void> {
  await sql`create table waiting_heirs (
    replay text primary key references replays on delete cascade, ancestor text not null)`.execute(db);
  await sql`create index waiting_heirs_by_ancestor on waiting_heirs (ancestor)`.execute(db);
}
