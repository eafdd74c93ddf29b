import { createHash } from 'node:crypto';
import { sql } from 'kysely';
import { type Cartridge, isCapturedCartridge } from '../../cartridges/cartridge.ts';
import type { CartridgeInfo } from '../../protocol/types.ts';
import type { CartridgeRow, Database } from './tables.ts';

/** The `served_at` of code that is only on trial in an impact report. */
export const ON_TRIAL = -1;

/** The `cartridge` of a replay that no stored cartridge can play. It stays pending until its own comes. */
export const NO_CARTRIDGE = '';

export type CartridgeName = Pick<Cartridge, 'hash' | 'game' | 'version'>;

export function cartridgeInfoOf({ hash, version, view_hash, captured }: CartridgeRow): CartridgeInfo {
  return { hash, version, hasView: view_hash !== null, ...(captured === 1 && { captured: true }) };
}

export class Cartridges {
  private readonly db: Database;

  constructor(db: Database) {
    this.db = db;
  }

  /**
   * Keeps a cartridge. One that is being `served` replaces the view stored under its hash; any other leaves a stored
   * one as it is. Replays that ran on a stand-in for it become pending again. One `onTrial` may be an unreleased
   * patch, so until it is put again without that, it is not listed and no replay runs on it.
   */
  async put(
    cartridge: Cartridge,
    { title, served, onTrial }: { title: string; served: boolean; onTrial?: boolean },
  ): Promise<void> {
    const { hash, game, version, rules, view, sourceMap } = cartridge;
    const facts = {
      title,
      view_hash: view === null ? null : createHash('sha256').update(view).digest('hex'),
      served_at: served ? Date.now() : onTrial ? ON_TRIAL : 0,
    };
    const code = { rules, view, source_map: sourceMap };
    await this.db.transaction().execute(async (db) => {
      await db
        .insertInto('cartridges')
        .values({ hash, game, version, captured: isCapturedCartridge(cartridge) ? 1 : 0, ...facts })
        .onConflict((conflict) => (served ? conflict.column('hash').doUpdateSet(facts) : conflict.doNothing()))
        .execute();
      await db
        .insertInto('cartridge_code')
        .values({ hash, ...code })
        .onConflict((conflict) => (served ? conflict.column('hash').doUpdateSet(code) : conflict.doNothing()))
        .execute();
      if (onTrial) return;
      await db
        .updateTable('cartridges')
        .set({ served_at: 0 })
        .where('hash', '=', hash)
        .where('served_at', '=', ON_TRIAL)
        .execute();
      await new Cartridges(db).adopt(cartridge);
    });
  }

  /** Moves the replays that wait for a stored cartridge onto it. */
  async adopt({ hash, game, version }: CartridgeName): Promise<void> {
    await this.db
      .updateTable('replays')
      .set((row) => ({
        cartridge: hash,
        missing_cartridge: null,
        status: row
          .case()
          .when('status', '=', 'recording')
          .then(row.ref('status'))
          .else('pending' as const)
          .end(),
      }))
      .where('missing_cartridge', '=', hash)
      // As an expression, or SQLite may choose an index by game and read all of that game's replays.
      .where(sql`game || ''`, '=', game)
      .where('version', '=', version)
      .execute();
  }

  /** Adds the row that waiting replays refer to. It has no code, and like any on trial it is never listed. */
  async putPlaceholder(): Promise<void> {
    await this.db
      .insertInto('cartridges')
      .values({
        hash: NO_CARTRIDGE,
        game: '',
        version: 0,
        title: '',
        view_hash: null,
        captured: 0,
        served_at: ON_TRIAL,
      })
      .onConflict((conflict) => conflict.doNothing())
      .execute();
  }

  /** Makes a stored cartridge the one that every server offers for its game. */
  async publish({ game, hash }: CartridgeName, description: string): Promise<void> {
    const facts = { cartridge: hash, description, published_at: Date.now() };
    await this.db
      .insertInto('published_games')
      .values({ game, ...facts })
      .onConflict((conflict) => conflict.column('game').doUpdateSet(facts))
      .execute();
  }

  published(): Promise<(CartridgeRow & { description: string; published_at: number })[]> {
    return this.db
      .selectFrom('published_games')
      .innerJoin('cartridges', 'cartridges.hash', 'published_games.cartridge')
      .selectAll('cartridges')
      .select(['description', 'published_at'])
      .orderBy('published_games.game')
      .execute();
  }

  get(hash: string): Promise<Cartridge | undefined> {
    return this.withCode().where('cartridges.hash', '=', hash).executeTakeFirst();
  }

  /** The size of one bundle, without loading it. */
  async sizeBytesOf(hash: string, part: 'rules' | 'view'): Promise<number> {
    const size = sql<number | null>`octet_length(${sql.ref(part)})`.as('size');
    const row = await this.db.selectFrom('cartridge_code').select(size).where('hash', '=', hash).executeTakeFirst();
    return row?.size ?? 0;
  }

  ofGame(game: string): Promise<Cartridge[]> {
    return this.withCode().where('game', '=', game).orderBy('served_at', 'desc').execute();
  }

  /** Those that replays may run on, without their code, the one served last first. */
  list(): Promise<CartridgeRow[]> {
    return this.db
      .selectFrom('cartridges')
      .selectAll()
      .where('served_at', '<>', ON_TRIAL)
      .orderBy('served_at', 'desc')
      .orderBy('version', 'desc')
      .orderBy('hash')
      .execute();
  }

  async describe(hashes: readonly string[]): Promise<Map<string, CartridgeRow>> {
    if (hashes.length === 0) return new Map();
    const rows = await this.db.selectFrom('cartridges').selectAll().where('hash', 'in', hashes).execute();
    return new Map(rows.map((row) => [row.hash, row]));
  }

  private withCode() {
    return this.db
      .selectFrom('cartridges')
      .innerJoin('cartridge_code', 'cartridge_code.hash', 'cartridges.hash')
      .select(['cartridges.hash', 'game', 'version', 'rules', 'view', 'source_map as sourceMap']);
  }
}
