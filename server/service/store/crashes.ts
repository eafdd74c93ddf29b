import { createHash } from 'node:crypto';
import { sql } from 'kysely';
import type { CrashKind } from '../../protocol/types.ts';
import type { Crash } from '../../tools/crashes/crash.ts';
import { hasLabel } from './labels.ts';
import { ownedBy, TICKS_OF_REPLAY } from './replays.ts';
import type { CrashRow, Database, ReplayRow, WaitingList, WaitingReplay } from './tables.ts';

/** Which crashes count: those of the replays that this caller could list, and that pass the filters. */
export interface CrashSelection {
  readonly seesAll: boolean;
  readonly owners: readonly string[];
  readonly game?: string | undefined;
  readonly group?: string | undefined;
  readonly version?: number | undefined;
  /** In milliseconds since 1970. `until` itself is left out. */
  readonly since?: number | undefined;
  readonly until?: number | undefined;
  readonly label?: readonly string[] | undefined;
  readonly playedBy?: 'person' | 'script' | 'bot' | undefined;
}

/** A group's figures, with the crash that comes soonest in its run. `place` is from the newest run. */
export interface GroupRow extends CrashRow, Pick<ReplayRow, 'ticks' | 'header' | 'cartridge'> {
  readonly count: number;
  readonly first_at: number;
  readonly last_at: number;
  readonly versions: readonly number[];
}

/** Anyone can send a file with a new message in it. Both limits are for one kind of crash in one game. */
export const MAX_NEW_GROUPS_A_DAY = { sender: 30, game: 100 } as const;
const DAY_MILLISECONDS = 86_400_000;

/** The group that takes a crash whose own would be one too many. */
export function overflowGroup(game: string, kind: CrashKind): string {
  return createHash('sha256').update(`${game} ${kind}`).digest('hex').slice(0, 16);
}

/** As a waiting list, it has the replays that failed before the store kept crashes. */
export class Crashes implements WaitingList {
  private readonly db: Database;

  constructor(db: Database) {
    this.db = db;
  }

  /** `isOld` keeps the groups that it begins from being announced. */
  async replace(row: ReplayRow, crashes: readonly Crash[], { isOld = false } = {}): Promise<void> {
    await this.db.deleteFrom('crashes').where('replay', '=', row.id).execute();
    for (const crash of crashes) await this.add(row, crash, isOld);
  }

  async add(row: ReplayRow, crash: Crash, isOld = false): Promise<void> {
    const { kind, tick, message, place, view = null } = crash;
    const crash_group = await this.groupFor(row, crash, isOld);
    await this.db
      .insertInto('crashes')
      .values({ replay: row.id, crash_group, game: row.game, kind, tick, message, place, view })
      .onConflict((conflict) => conflict.doNothing())
      .execute();
  }

  /** The earliest first. */
  ofReplays(ids: readonly string[]): Promise<CrashRow[]> {
    return this.db
      .selectFrom('crashes')
      .selectAll()
      .where('replay', 'in', ['', ...ids])
      .orderBy('tick')
      .execute();
  }

  /** The largest first. */
  async listGroups(selection: CrashSelection): Promise<GroupRow[]> {
    const chosen = this.select(selection)
      .selectAll('crashes')
      .select(['ticks', 'header', 'cartridge', 'version', 'created_at']);
    const [{ rows }, versions] = await Promise.all([
      sql<GroupRow & { latest_place: string | null }>`select * from (
          select *, count(*) over whole as count,
            min(created_at) over whole as first_at, max(created_at) over whole as last_at,
            first_value(place) over (partition by crash_group order by version desc, created_at desc) as latest_place,
            row_number() over (partition by crash_group order by tick, ticks, created_at, replay) as shortness
          from ${chosen.as('chosen')} window whole as (partition by crash_group)
        ) as ranked where shortness = 1 order by count desc, last_at desc, crash_group`.execute(this.db),
      this.select(selection).select(['crash_group', 'version']).distinct().orderBy('version').execute(),
    ]);
    const byGroup = new Map<string, number[]>();
    for (const { crash_group, version } of versions)
      byGroup.set(crash_group, [...(byGroup.get(crash_group) ?? []), version]);
    return rows.map((row) => ({ ...row, place: row.latest_place, versions: byGroup.get(row.crash_group) ?? [] }));
  }

  listWaiting(_survey: string, after: string, limit: number): Promise<WaitingReplay[]> {
    return this.db
      .selectFrom('unread_failures')
      .select(['replay', TICKS_OF_REPLAY])
      .where('replay', '>', after)
      .orderBy('replay')
      .limit(limit)
      .execute();
  }

  async isWaiting(_survey: string, replay: string): Promise<boolean> {
    return (await this.db.selectFrom('unread_failures').selectAll().where('replay', '=', replay).execute()).length > 0;
  }

  async countWaiting(): Promise<number> {
    const counted = this.db.selectFrom('unread_failures').select(sql<number>`count(*)`.as('count'));
    return (await counted.executeTakeFirstOrThrow()).count;
  }

  /** Stores an earlier failure's crashes, unless another job has, or the replay has gone. */
  settleEarlier(row: ReplayRow, crashes: readonly Crash[]): Promise<void> {
    return this.db.transaction().execute(async (db) => {
      const taken = await db.deleteFrom('unread_failures').where('replay', '=', row.id).returningAll().execute();
      if (taken.length > 0) await new Crashes(db).replace(row, crashes, { isOld: true });
    });
  }

  private async groupFor({ game, sender }: ReplayRow, { group, kind }: Crash, isOld: boolean): Promise<string> {
    const groups = this.db.selectFrom('crash_groups');
    if (await groups.select('id').where('id', '=', group).executeTakeFirst()) return group;
    const now = Date.now();
    const recent = await groups
      .select('sender')
      .where('game', '=', game)
      .where('kind', '=', kind)
      .where('created_at', '>', now - DAY_MILLISECONDS)
      .execute();
    const own = recent.filter((other) => sender !== null && other.sender === sender);
    const isTooMany = recent.length >= MAX_NEW_GROUPS_A_DAY.game || own.length >= MAX_NEW_GROUPS_A_DAY.sender;
    const id = isTooMany && !isOld ? overflowGroup(game, kind) : group;
    await this.db
      .insertInto('crash_groups')
      .values({ id, game, kind, sender, created_at: isOld ? 0 : now, due_at: now, attempts: 0, posted_at: null })
      .onConflict((conflict) => conflict.doNothing())
      .execute();
    return id;
  }

  private select({ seesAll, owners, game, group, version, since, until, label = [], playedBy }: CrashSelection) {
    const player = playedBy === 'bot' ? '{"bot":' : `"${playedBy}"`;
    return this.db
      .selectFrom('crashes')
      .innerJoin('replays', 'replays.id', 'crashes.replay')
      .where('shipped', '=', 0)
      .$if(!seesAll, (query) => query.where(sql<boolean>`(public = 1 or ${ownedBy(owners)})`))
      .$if(game !== undefined, (query) => query.where('crashes.game', '=', game!))
      .$if(group !== undefined, (query) => query.where('crash_group', '=', group!))
      .$if(version !== undefined, (query) => query.where('version', '=', version!))
      .$if(since !== undefined, (query) => query.where('created_at', '>=', since!))
      .$if(until !== undefined, (query) => query.where('created_at', '<', until!))
      .$if(playedBy !== undefined, (query) => query.where('header', 'like', `%"playedBy":${player}%`))
      .where(({ and }) => and(label.map(hasLabel)));
  }
}
