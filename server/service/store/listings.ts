import { type Expression, sql } from 'kysely';
import { RetickError } from '../../../engine/base/index.ts';
import type { Place, ReplayQuery } from '../../protocol/types.ts';
import { hasLabel } from './labels.ts';
import { matchesOf } from './matches.ts';
import { OUTRANKED, RANKED } from './rankings.ts';
import { UNVERIFIED } from './replays.ts';
import type { Database, ReplayRow } from './tables.ts';

export type Scope = 'all' | 'public' | { readonly owners: readonly string[] } | { readonly ids: readonly string[] };

export interface Paging {
  readonly cursor?: string | undefined;
  readonly limit: number;
}

export interface RowPage {
  readonly rows: ReplayRow[];
  readonly next: string | null;
}

/** One leaderboard. Without a day it is the one of all time. */
export interface BoardKey extends Pick<ReplayRow, 'game' | 'version' | 'players' | 'mode'> {
  readonly day?: string | undefined;
}

type Position = readonly [key: number, createdAt: number, id: string];

const SORTS = {
  newest: ['created_at', 'desc'],
  oldest: ['created_at', 'asc'],
  score: ['score', 'desc'],
  length: ['verified_ticks', 'desc'],
} as const;

/** Pages go on from the last row seen, not from an offset, so each is one short walk along an index. */
export class Listings {
  private readonly db: Database;

  constructor(db: Database) {
    this.db = db;
  }

  async list(
    scope: Scope,
    { game, status, label = [], sort = 'newest' }: ReplayQuery,
    { cursor, limit }: Paging,
  ): Promise<RowPage> {
    const [column, direction] = SORTS[sort];
    const isRare = status !== undefined && status !== 'verified';
    // Where few rows can match, the idle arithmetic keeps SQLite from walking a sorted index over all the others.
    const isNarrow = typeof scope === 'object' || isRare;
    const key = isNarrow && column !== 'created_at' ? sql`${sql.ref(column)} + 0` : sql.ref(column);
    let query = this.db.selectFrom('replays').selectAll();
    if (scope === 'public') query = query.where(isRare ? sql<boolean>`public + 0 = 1` : sql<boolean>`public = 1`);
    else if (scope === 'all') query = query.where('shipped', '=', 0);
    else if ('owners' in scope) query = query.where(await this.inLibraryOf(scope.owners));
    else query = query.where('id', 'in', ['', ...scope.ids]);
    if (game !== undefined) query = query.where(isNarrow ? sql`game || ''` : sql`game`, '=', game);
    if (status !== undefined) query = query.where('status', '=', status);
    for (const filter of label) query = query.where(hasLabel(filter));
    if (isRare) query = query.where(UNVERIFIED);
    if (cursor !== undefined) {
      const [value, , id] = readCursor(cursor, column !== 'score');
      query = query.where(sql`(${key}, id)`, direction === 'asc' ? '>' : '<', sql`(${value}, ${id})`);
    }
    const rows = await query
      .orderBy(key, direction)
      .orderBy('id', direction)
      .limit(limit + 1)
      .execute();
    return pageOf(rows, limit, column);
  }

  /** The best first, and of equal scores the earlier. A player is listed once for each seed. */
  async leaderboard(board: BoardKey, { cursor, limit }: Paging): Promise<RowPage> {
    let query = this.listedOn(board).selectAll();
    if (cursor !== undefined) {
      const [score, createdAt, id] = readCursor(cursor, false);
      query = query.where(
        sql<boolean>`score <= ${score} and (score < ${score} or (created_at, id) > (${createdAt}, ${id}))`,
      );
    }
    const rows = await query
      .orderBy('score', 'desc')
      .orderBy('created_at')
      .orderBy('id')
      .limit(limit + 1)
      .execute();
    return pageOf(rows, limit, 'score');
  }

  /** Where a ranked run stands, or would if it were published in place of its player's others on that seed. */
  async placeOf({ id, seed, runner, score, created_at }: ReplayRow, board: BoardKey): Promise<Place> {
    const isAhead = sql`score > ${score} or (score = ${score} and (created_at, id) < (${created_at}, ${id}))`;
    const { others, ahead } = await this.listedOn(board)
      .where(sql<boolean>`not (seed = ${seed} and runner = ${runner})`)
      .select([sql<number>`count(*)`.as('others'), sql<number>`count(case when ${isAhead} then 1 end)`.as('ahead')])
      .executeTakeFirstOrThrow();
    return { rank: ahead + 1, of: others + 1 };
  }

  /** These owners' best ranked run but one, published or not. */
  async personalBest(
    { game, version, players, mode }: BoardKey,
    owners: readonly string[],
    except: string,
  ): Promise<Pick<ReplayRow, 'id' | 'score'> | undefined> {
    if (owners.length === 0) return undefined;
    return this.db
      .selectFrom('replays')
      .select(['id', 'score'])
      .where(await this.inLibraryOf(owners))
      .where(sql<boolean>`${RANKED} and game || '' = ${game} and id <> ${except}`)
      .where((row) => row.and({ version, players, mode }))
      .orderBy(sql`score + 0`, 'desc')
      .limit(1)
      .executeTakeFirst();
  }

  /** The modes that have a listed run, in order. Each is one step along the index. */
  async modes({ game, version, players }: BoardKey, limit: number): Promise<string[]> {
    const modes: string[] = [];
    while (modes.length < limit) {
      const next = await this.db
        .selectFrom('replays')
        .select('mode')
        .where(sql<boolean>`public = 1 and ${RANKED}`)
        .where((row) => row.and({ game, version, players }))
        .where('mode', '>', modes.at(-1) ?? '')
        .orderBy('mode')
        .limit(1)
        .executeTakeFirst();
      if (!next) break;
      modes.push(next.mode);
    }
    return modes;
  }

  private listedOn({ game, version, players, mode, day }: BoardKey) {
    return this.db
      .selectFrom('replays')
      .where(sql<boolean>`public = 1 and ${RANKED} and not ${OUTRANKED}`)
      .where((row) => row.and({ game, version, players, mode, ...(day !== undefined && { day }) }));
  }

  /** An `or` would make PostgreSQL read every replay. A library without matches is one walk along an index. */
  private async inLibraryOf(owners: readonly string[]): Promise<Expression<boolean>> {
    const own = sql<boolean>`owner in (${sql.join(owners)})`;
    const { rows } = await sql`${matchesOf(owners)} limit 1`.execute(this.db);
    return rows.length === 0 ? own : sql`id in (select id from replays where ${own} union all ${matchesOf(owners)})`;
  }
}

function pageOf(found: ReplayRow[], limit: number, column: 'created_at' | 'score' | 'verified_ticks'): RowPage {
  const rows = found.slice(0, limit);
  const last = found.length > limit ? rows.at(-1) : undefined;
  return { rows, next: last ? [last[column], last.created_at, last.id].join('~') : null };
}

function readCursor(cursor: string, isWhole: boolean): Position {
  const [, key, createdAt, id] = /^([\d.e+-]+)~(\d{1,15})~([\w-]+)$/.exec(cursor) ?? [];
  if (id && (isWhole ? Number.isSafeInteger : Number.isFinite)(Number(key)))
    return [Number(key), Number(createdAt), id];
  throw new RetickError('bad_usage', 'cursor must be the "next" of an earlier page with the same sort.');
}
