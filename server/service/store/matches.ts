// A match's replay has no single owner. Each of its players has it in their library, and none may write to it.
import { type Expression, sql } from 'kysely';
import type { Database, MatchPlayerRow, Tables } from './tables.ts';

export interface MatchFacts {
  /** By seat. */
  readonly players: MatchPlayerRow[];
  /** The referee's reports as JSON, the earliest first. */
  readonly desyncs: string[];
}

/** The ids of the matches that are in these owners' libraries. */
export function matchesOf(owners: readonly string[]): Expression<string> {
  return sql`select played.replay from match_players as played where played.owner in (${sql.join(['', ...owners])})`;
}

export class Matches {
  private readonly db: Database;

  constructor(db: Database) {
    this.db = db;
  }

  async addPlayers(players: readonly MatchPlayerRow[]): Promise<void> {
    await this.db.insertInto('match_players').values(players).execute();
  }

  async renamePlayer(replay: string, seat: number, name: string): Promise<void> {
    await this.db
      .updateTable('match_players')
      .set({ name })
      .where('replay', '=', replay)
      .where('seat', '=', seat)
      .execute();
  }

  /** Keeps only a match's first reports. */
  async addDesync(desync: Tables['match_desyncs'], maxReports: number): Promise<void> {
    const kept = await this.db.selectFrom('match_desyncs').select('tick').where('replay', '=', desync.replay).execute();
    if (kept.length >= maxReports) return;
    await this.db
      .insertInto('match_desyncs')
      .values(desync)
      .onConflict((conflict) => conflict.doNothing())
      .execute();
  }

  /** By replay. One that is no match is left out. */
  async describe(ids: readonly string[]): Promise<Map<string, MatchFacts>> {
    const matches = new Map<string, MatchFacts>();
    if (ids.length === 0) return matches;
    const players = this.db.selectFrom('match_players').selectAll().where('replay', 'in', ids).orderBy('seat');
    for (const player of await players.execute()) {
      if (!matches.has(player.replay)) matches.set(player.replay, { players: [], desyncs: [] });
      matches.get(player.replay)!.players.push(player);
    }
    if (matches.size === 0) return matches;
    const desyncs = this.db.selectFrom('match_desyncs').selectAll().where('replay', 'in', ids).orderBy('tick');
    for (const { replay, report } of await desyncs.execute()) matches.get(replay)?.desyncs.push(report);
    return matches;
  }

  /** Empty if the replay is no match. */
  playersOf(replay: string): Promise<MatchPlayerRow[]> {
    return this.db.selectFrom('match_players').selectAll().where('replay', '=', replay).execute();
  }

  /** Gives a seat's place in a library to a new owner, and uses its claim up. */
  async handOver(replay: string, claim: string, owner: string): Promise<void> {
    await this.db
      .updateTable('match_players')
      .set((row) => ({ recorder: row.ref('owner'), owner, claim: null }))
      .where('replay', '=', replay)
      .where('claim', '=', claim)
      .execute();
  }

  /** Takes a match out of these owners' libraries. True if another player still has it. */
  async removeFromLibrary(replay: string, owners: readonly string[]): Promise<boolean> {
    await this.db
      .updateTable('match_players')
      .set({ owner: null, recorder: null, claim: null })
      .where('replay', '=', replay)
      .where('owner', 'in', owners)
      .execute();
    return (await this.playersOf(replay)).some(({ owner }) => owner !== null);
  }
}
