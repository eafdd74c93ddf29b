import type { Database, PictureRow } from './tables.ts';

const MAX_KEPT = 1000;

/** The latest preview pictures. One is a hundred times the size of its replay, and can be drawn again. */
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

  async put(picture: PictureRow, maxKept = MAX_KEPT): Promise<void> {
    await this.db
      .insertInto('pictures')
      .values(picture)
      .onConflict((conflict) => conflict.column('replay').doUpdateSet(picture))
      .execute();
    const firstTooOld = this.db
      .selectFrom('pictures')
      .select('drawn_at')
      .orderBy('drawn_at', 'desc')
      .limit(1)
      .offset(maxKept);
    await this.db.deleteFrom('pictures').where('drawn_at', '<=', firstTooOld).execute();
  }
}
