import { type Kysely, sql } from 'kysely';

export async function createImpact(db: Kysely<unknown>): Promise<void> {
  const statements = [
    `create table impact_reports (
      id text primary key, game text not null, cartridge text not null references cartridges,
      tick_rate integer not null, ignored text not null, selection text not null, command text not null,
      created_at bigint not null)`,
    `create table impact_results (
      report text not null references impact_reports on delete cascade,
      replay text not null references replays on delete cascade,
      class text, field text, states text, onset_tick integer, tick integer, change text, message text,
      primary key (report, replay))`,
    `create index impact_results_by_replay on impact_results (replay)`,
    `create index impact_results_waiting on impact_results (report, replay) where class is null`,
  ];
  for (const statement of statements) await sql.raw(statement).execute(db);
}
