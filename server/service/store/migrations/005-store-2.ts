import { type Kysely, sql } from 'kysely';
import type { Dialect } from './001-replays.ts';

const SEAT_CASES = Array.from(
  { length: 15 },
  (_, index) => `when header like '%"players":${index + 2},%' then ${index + 2}`,
);

export async function upgradeToStore2(db: Kysely<unknown>, dialect: Dialect): Promise<void> {
  const bytes = dialect === 'sqlite' ? 'blob' : 'bytea';
  const statements = [
    // Each player claims a seed, for all rules versions of a game. Claims that store 1 gave out twice both stand.
    `create table seed_claims (
      game text not null, version integer not null, seed bigint not null, runner text not null, replay text not null,
      is_first integer not null, repeated integer not null default 0, primary key (game, seed, runner, version))`,
    `insert into seed_claims (game, version, seed, runner, replay, is_first)
      select game, version, seed, coalesce((select owner from replays where id = replay), ''), replay, 1 from seeds`,
    `drop table seeds`,
    `alter table seed_claims rename to seeds`,
    `update seeds set repeated = 1 where (game, seed) in (select game, seed from seeds group by game, seed having count(*) > 1)
      and (game, seed, version) not in (select game, seed, min(version) from seeds group by game, seed having count(*) > 1)`,
    `create unique index seeds_of_game on seeds (game, seed, runner) where repeated = 0`,
    `create table daily_seeds (game text not null, day text not null, seed bigint not null, primary key (game, day))`,
    `create table openings (
      replay text primary key, game text not null, seed bigint not null, runner text not null, is_branch integer not null,
      chunk_count integer not null, created_at bigint not null, strokes ${bytes} not null)`,
    `create index openings_by_seed on openings (game, seed, replay)`,
    `alter table chunks add column arrived_at bigint`,
    `alter table replays add column runner text not null default ''`,
    `alter table replays add column name text not null default ''`,
    `alter table replays add column mode text not null default ''`,
    `alter table replays add column day text`,
    `create index replays_by_seed on replays (seed, game)`,

    `create index replays_ranked_by_seed on replays (seed, game, version, runner)
      where public = 1 and status = 'verified' and unranked is null`,
    // Store 1 took a published run off the leaderboard as soon as it was resumed. Verifying it again puts it back.
    `update replays set unranked = null, status = case when status = 'verified' then 'pending' else status end
      where public = 1 and unranked = 'It was resumed, and the later replay ranks in its place.'`,

    // Each number of players has a leaderboard of its own. The two dialects read JSON differently, but text alike.
    `alter table replays add column players integer not null default 1`,
    `update replays set players = case ${SEAT_CASES.join(' ')} else 1 end where header not like '%"players":1,%'`,
    `drop index replays_ranked`,
    `create index replays_ranked on replays (game, version, players, mode, score desc, created_at, id)
      where public = 1 and status = 'verified' and unranked is null`,
    `create index replays_ranked_by_day on replays (game, version, players, mode, day, score desc, created_at, id)
      where public = 1 and status = 'verified' and unranked is null and day is not null`,

    `create table deleted_results (
      digest text primary key, game text not null, seed bigint not null, verified_ticks integer not null, outcome text,
      runner text not null)`,

    `create table probes (
      id text primary key, game text not null, kind text not null, used_at bigint not null, failure text,
      definition text not null)`,
    `create table probe_results (
      probe text not null references probes on delete cascade,
      replay text not null references replays on delete cascade,
      waiting integer not null, stamp text, played_ticks integer, remark text, size_bytes integer, column_types text,
      content ${bytes}, primary key (probe, replay))`,
    `create index probe_results_by_replay on probe_results (replay)`,
    `create index probe_results_waiting on probe_results (probe, replay) where waiting = 1`,

    `create table view_builds (
      cartridge text not null references cartridges on delete cascade, id bigint not null, built_at bigint not null,
      source_map text not null, code text not null, primary key (cartridge, id))`,
    `create table site_scripts (
      game text not null, name text not null, built_at bigint not null, source_map text not null, code ${bytes} not null,
      primary key (game, name))`,
    `create table crash_groups (
      id text primary key, game text not null, kind text not null, sender text, created_at bigint not null,
      due_at bigint not null, attempts integer not null, posted_at bigint)`,
    `create index crash_groups_by_age on crash_groups (created_at)`,
    `create table crashes (
      replay text not null references replays on delete cascade, crash_group text not null, game text not null,
      kind text not null, tick integer not null, view bigint, place text, message text not null,
      primary key (replay, crash_group))`,
    `create index crashes_by_group on crashes (game, crash_group)`,
    `create table crash_trials (
      id text primary key, cartridge text not null references cartridges on delete cascade, created_at bigint not null,
      view text)`,
    `create table crash_results (
      trial text not null references crash_trials on delete cascade,
      replay text not null references replays on delete cascade,
      crash_group text not null, result text, reason text, primary key (trial, replay, crash_group))`,
    `create index crash_results_by_replay on crash_results (replay)`,
    `create table webhook (id integer primary key, since bigint not null, free_at bigint not null, origin text)`,

    `create table keyframes (
      replay text not null references replays on delete cascade, tick integer not null, place bigint not null,
      checksum text not null, bytes ${bytes} not null, primary key (replay, tick))`,
    `create index keyframes_by_place on keyframes (place)`,
    `create table keyframes_written (id integer primary key, bytes bigint not null)`,

    `create table write_checks (bytes ${bytes} not null)`,

    `alter table replays add column parent_id text`,

    `alter table cartridges add column captured integer not null default 0`,

    `alter table replays add column sender text`,
    `create index replays_by_sender on replays (sender) where sender is not null`,

    `alter table replays add column site text`,
    `alter table replays add column claim text`,
    `alter table replays add column recorder text`,

    `create table replay_labels (
      replay text not null references replays on delete cascade, name text not null, value text not null,
      primary key (replay, name))`,
    `create index replay_labels_by_value on replay_labels (name, value, replay)`,

    `create table published_games (
      game text primary key, cartridge text not null references cartridges, description text not null,
      published_at bigint not null)`,

    `create table rooms (
      id text primary key, sender text not null, site text,
      cartridge text not null references cartridges on delete cascade, players integer not null, replay text not null,
      seed bigint not null, holder text, holder_url text, held_until bigint not null, seats text,
      setup text not null, moves text not null)`,
    `create index rooms_by_sender on rooms (sender)`,
    `create table match_players (
      replay text not null references replays on delete cascade, seat integer not null, name text not null,
      owner text, claim text, recorder text, primary key (replay, seat))`,
    `create index match_players_by_owner on match_players (owner, replay)`,
    `create table match_desyncs (
      replay text not null references replays on delete cascade, tick integer not null, seat integer not null,
      report text not null, primary key (replay, tick, seat))`,

    // Store 1 gave a tick 2 ms by the clock, which failed slow games, and any game on a busy machine.
    `update replays set status = 'pending', problem = null where status <> 'verified' and status = 'failed'
      and (problem like '% was stopped at tick %: it passed its time limit of %'
        or problem like '% was stopped at tick %: the tick did not return within %')`,

    // Store 1 kept no stacks, so each failed replay is played once more to find its crash.
    `create table unread_failures (replay text primary key references replays on delete cascade)`,
    `insert into unread_failures select id from replays
      where status <> 'verified' and status = 'failed' and missing_cartridge is null`,
  ];
  for (const statement of statements) await sql.raw(statement).execute(db);
}
