import type { ViewBuild } from '../../cartridges/view-build.ts';
import type { Database } from './tables.ts';

/** Enough for the tabs and sites that still run an earlier view, and few enough for a day of saving. */
const MAX_BUILDS_A_CARTRIDGE = 5;

/** The latest builds of each cartridge's view, drafts included, for finding where a crash in one of them was. */
export class Views {
  private readonly db: Database;

  constructor(db: Database) {
    this.db = db;
  }

  async put(cartridge: string, { id, code, sourceMap }: ViewBuild): Promise<void> {
    const built = { built_at: Date.now(), source_map: sourceMap };
    await this.db
      .insertInto('view_builds')
      .values({ cartridge, id, code, ...built })
      .onConflict((conflict) => conflict.columns(['cartridge', 'id']).doUpdateSet(built))
      .execute();
    const latest = this.of(cartridge).select('id').orderBy('built_at', 'desc').limit(MAX_BUILDS_A_CARTRIDGE);
    await this.db.deleteFrom('view_builds').where('cartridge', '=', cartridge).where('id', 'not in', latest).execute();
  }

  get(cartridge: string, id: number): Promise<ViewBuild | undefined> {
    return this.of(cartridge).select(['id', 'code', 'source_map as sourceMap']).where('id', '=', id).executeTakeFirst();
  }

  private of(cartridge: string) {
    return this.db.selectFrom('view_builds').where('cartridge', '=', cartridge);
  }
}
