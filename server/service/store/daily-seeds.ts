import type { DailySeedRow, Database } from './tables.ts';

export class DailySeeds {
  private readonly db: Database;

  constructor(db: Database) {
    this.db = db;
  }

  /** The day's seed. It is the one on offer only if no server has stored one before. */
  async draw(offer: DailySeedRow): Promise<number> {
    const stored = this.of(offer.game).select('seed').where('day', '=', offer.day);
    const known = await stored.executeTakeFirst();
    if (known) return known.seed;
    await this.db
      .insertInto('daily_seeds')
      .values(offer)
      .onConflict((conflict) => conflict.doNothing())
      .execute();
    return (await stored.executeTakeFirstOrThrow()).seed;
  }

  /** Which of these days has this seed. */
  async dayOf(game: string, seed: number, days: readonly string[]): Promise<string | null> {
    const found = this.of(game).select('day').where('day', 'in', days).where('seed', '=', seed);
    return (await found.executeTakeFirst())?.day ?? null;
  }

  /** The days that had a seed, the latest first. */
  async days(game: string, limit: number): Promise<string[]> {
    const rows = await this.of(game).select('day').orderBy('day', 'desc').limit(limit).execute();
    return rows.map(({ day }) => day);
  }

  private of(game: string) {
    return this.db.selectFrom('daily_seeds').where('game', '=', game);
  }
}
