import type { LogEvent } from 'kysely';
import { Announcements } from './announcements.ts';
import { Cartridges } from './cartridges.ts';
import { Chunks } from './chunks.ts';
import { CrashTrials } from './crash-trials.ts';
import { Crashes } from './crashes.ts';
import { DailySeeds } from './daily-seeds.ts';
import { Derived } from './derived.ts';
import { GroupCommit } from './group-commit.ts';
import { Health } from './health.ts';
import { Impacts } from './impacts.ts';
import { Keyframes } from './keyframes.ts';
import { Listings } from './listings.ts';
import { Matches } from './matches.ts';
import { MIGRATIONS, type Migrations } from './migrate.ts';
import { Openings } from './openings.ts';
import { Pictures } from './pictures.ts';
import { Probes } from './probes.ts';
import { Rankings } from './rankings.ts';
import { Replays } from './replays.ts';
import { Rooms } from './rooms.ts';
import { Senders } from './senders.ts';
import type { Database } from './tables.ts';
import type { Trouble } from './trouble.ts';
import { Views } from './views.ts';

export interface StoreOptions {
  /** The folder of the SQLite store. */
  readonly data: string;
  /** A PostgreSQL address, used in place of `data`. */
  readonly database?: string | undefined;
  /** For a command whose queries may go through every replay. PostgreSQL then has minutes to answer, not seconds. */
  readonly hasSlowQueries?: boolean;
}

/** Everything that is kept. All SQL lives in this folder, and is the same for both databases. */
export interface Store {
  readonly db: Database;
  readonly cartridges: Cartridges;
  readonly replays: Replays;
  readonly chunks: Chunks;
  readonly rankings: Rankings;
  readonly openings: Openings;
  readonly dailySeeds: DailySeeds;
  readonly listings: Listings;
  readonly pictures: Pictures;
  readonly keyframes: Keyframes;
  readonly senders: Senders;
  readonly impacts: Impacts;
  readonly probes: Probes;
  readonly views: Views;
  readonly crashes: Crashes;
  readonly crashTrials: CrashTrials;
  readonly announcements: Announcements;
  readonly rooms: Rooms;
  readonly matches: Matches;
  /** In `data`, with either database. */
  readonly derived: Derived;
  /** What keeps the store from taking a recording now, if anything. */
  findTrouble(): Promise<Trouble | undefined>;
  close(): Promise<void>;
}

/** Half of the connections, so that reads always find some. */
const POSTGRES_COMMIT_LINES = 5;

/** Creates or upgrades the store as needed. */
export async function openStore(options: StoreOptions, migrations: Migrations = MIGRATIONS): Promise<Store> {
  const { data, database, hasSlowQueries } = options;
  const health = new Health();
  const log = (event: LogEvent): void => {
    if (event.level === 'error') health.note(event.error);
  };
  const db =
    database === undefined
      ? await (await import('./sqlite.ts')).openSqlite(data, migrations, log)
      : await (await import('./postgres.ts')).openPostgres(database, migrations, { hasSlowQueries, log });
  const commits = new GroupCommit(db, database === undefined ? 1 : POSTGRES_COMMIT_LINES);
  return {
    db,
    cartridges: new Cartridges(db),
    replays: new Replays(db, commits),
    chunks: new Chunks(db, commits),
    rankings: new Rankings(db),
    openings: new Openings(db),
    dailySeeds: new DailySeeds(db),
    listings: new Listings(db),
    pictures: new Pictures(db),
    keyframes: new Keyframes(db, commits),
    senders: new Senders(db),
    impacts: new Impacts(db),
    probes: new Probes(db, commits),
    views: new Views(db),
    crashes: new Crashes(db),
    crashTrials: new CrashTrials(db),
    announcements: new Announcements(db),
    rooms: new Rooms(db, commits, database !== undefined),
    matches: new Matches(db),
    derived: new Derived(data),
    findTrouble: () => health.check(db, commits),
    close: () => db.destroy(),
  };
}
