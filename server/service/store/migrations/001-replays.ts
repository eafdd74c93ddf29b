import { type Kysely, sql } from 'kysely';

export async function createReplays(db: Kysely<unknown>, dialect: Dialect): Promise<void> {
  const bytes = dialect === 'sqlite' ? 'blob' : 'bytea';
  const statements = [
    `create table cartridges (
      hash text primary key, game text not null, version integer not null, title text not null,
      view_hash text, served_at bigint not null)`,
    `create table cartridge_code (
      hash text primary key references cartridges on delete cascade,
      rules text not null, view text, source_map text)`,
    `create table replays (
      id text primary key, owner text, game text not null, version integer not null, seed bigint not null,
      cartridge text not null references cartridges, missing_cartridge text, header text not null,
      title text not null, public integer not null, shipped integer not null, status text not null,
      ticks integer not null, finished integer not null, sealed integer not null, next_chunk integer not null,
      size_bytes integer not null, input_count integer not null, command_count integer not null,
      command_bytes integer not null, notice text, digest text, verified_ticks integer not null,
      score double precision not null, outcome text, desync text, problem text, unranked text,
      created_at bigint not null, updated_at bigint not null)`,
    `create table chunks (
      replay text not null references replays on delete cascade, number integer not null,
      from_tick integer not null, bytes ${bytes} not null, fingerprints ${bytes}, primary key (replay, number))`,
    `create table seeds (
      game text not null, version integer not null, seed bigint not null, replay text not null,
      primary key (game, version, seed))`,
    `create table pictures (
      replay text primary key references replays on delete cascade, drawn_from text not null,
      drawn_at bigint not null, png ${bytes} not null)`,
    `create index pictures_by_age on pictures (drawn_at)`,
    `create index replays_by_owner on replays (owner, created_at, id)`,
    `create index replays_by_digest on replays (digest) where digest is not null`,
    `create index replays_by_missing_cartridge on replays (missing_cartridge) where missing_cartridge is not null`,
    `create index replays_unverified on replays (status, created_at, id) where status <> 'verified'`,
    `create index replays_ranked on replays (game, version, score desc, created_at, id)
      where public = 1 and status = 'verified' and unranked is null`,
    // One for each way to list, so that a page costs the same in a store of any size. An append touches none.
    ...['created_at', 'score', 'verified_ticks'].flatMap((key) => [
      `create index replays_by_${key} on replays (${key}, id)`,
      `create index replays_of_game_by_${key} on replays (game, ${key}, id)`,
      `create index public_replays_by_${key} on replays (${key}, id) where public = 1`,
      `create index public_replays_of_game_by_${key} on replays (game, ${key}, id) where public = 1`,
    ]),
  ];
  for (const statement of statements) await sql.raw(statement).execute(db);
}

export type Dialect = 'sqlite' | 'postgres';
