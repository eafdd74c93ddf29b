import type { Database, PictureRow } from './tables.ts';

/** One preview picture for each replay. Any of them can be drawn again. */
export class Pictures {
  private readonly db: Database;

  constructor(db: Database) {
    this.db = db;
  }

  async get(replay: string, drawnFrom: string): Promise<Uint8Array | undefined> {
    const row = await this.db
      .selectFrom('pictures')
      .select('png')
      .where('replay', '=', replay)
      .where('drawn_from', '=', drawnFrom)
      .executeTakeFirst();
    return row?.png;
  }

  async put(picture: PictureRow): Promise<void> {
    await this.db
      .insertInto('pictures')
      .values(picture)
      .onConflict((conflict) => conflict.column('replay').doUpdateSet(picture))
      .execute();
  }
}
