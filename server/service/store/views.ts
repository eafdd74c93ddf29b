import type { ViewBuild } from '../../cartridges/view-build.ts';
import type { SiteScript } from '../../protocol/types.ts';
import type { Database } from './tables.ts';

/** Enough for the tabs and sites that still run an earlier view, and few enough for a day of saving. */
const MAX_BUILDS_A_CARTRIDGE = 5;
const MAX_SITE_BUILDS_A_GAME = 10;

/** The latest builds of each cartridge's view and of each game's own site, for finding where a crash in one was. */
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

  /** A script replaces an earlier one of its name. Most bundlers give each build's scripts new names. */
  putSite(game: string, scripts: readonly SiteScript[]): Promise<void> {
    const built_at = Date.now();
    return this.db.transaction().execute(async (db) => {
      for (const { name, code, sourceMap } of scripts) {
        const content = { built_at, code: Buffer.from(code), source_map: sourceMap };
        await db
          .insertInto('site_scripts')
          .values({ game, name, ...content })
          .onConflict((conflict) => conflict.columns(['game', 'name']).doUpdateSet(content))
          .execute();
      }
      const builds = db.selectFrom('site_scripts').select('built_at').distinct().where('game', '=', game);
      const latest = builds.orderBy('built_at', 'desc').limit(MAX_SITE_BUILDS_A_GAME);
      await db.deleteFrom('site_scripts').where('game', '=', game).where('built_at', 'not in', latest).execute();
    });
  }

  async siteScripts(game: string, names: readonly string[]): Promise<SiteScript[]> {
    const rows = await this.db
      .selectFrom('site_scripts')
      .select(['name', 'code', 'source_map as sourceMap'])
      .where('game', '=', game)
      .where('name', 'in', ['', ...names])
      .execute();
    return rows.map((row) => ({ ...row, code: Buffer.from(row.code).toString() }));
  }

  private of(cartridge: string) {
    return this.db.selectFrom('view_builds').where('cartridge', '=', cartridge);
  }
}
