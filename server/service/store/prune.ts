import { type ExpressionBuilder, sql } from 'kysely';
import { NO_CARTRIDGE, ON_TRIAL } from './cartridges.ts';
import { deleteReplays } from './replays.ts';
import type { Database, Tables } from './tables.ts';

export interface Pruned {
  readonly replays: number;
  /** Of those replays. */
  readonly bytes: number;
  readonly cartridges: number;
}

/** Small enough that a running server's appends barely wait. */
const REPLAYS_A_COMMIT = 200;

/** Deletes the unlisted replays, impact reports, probes, and cartridges that nothing needs, that were last used before `time`. */
export async function prune(db: Database, time: number, dryRun: boolean): Promise<Pruned> {
  const isOld = sql<boolean>`(public = 0 and shipped = 0 and status <> 'recording' and updated_at < ${time})`;
  let [replays, bytes, after] = [0, 0, ''];
  for (;;) {
    const found = await db
      .selectFrom('replays')
      .select(['id', 'size_bytes'])
      .where('id', '>', after)
      .where(isOld)
      .orderBy('id')
      .limit(REPLAYS_A_COMMIT)
      .execute();
    if (found.length === 0) break;
    const ids = found.map(({ id }) => id);
    after = ids.at(-1)!;
    // Asked again, since its owner may just have published one.
    const stillOld = sql<boolean>`id in (${sql.join(ids)}) and ${isOld}`;
    const gone = dryRun ? found : await deleteReplays(db, stillOld, { keepResult: true });
    replays += gone.length;
    for (const row of gone) bytes += row.size_bytes;
  }

  if (!dryRun) {
    await db.deleteFrom('impact_reports').where('created_at', '<', time).execute();
    await db.deleteFrom('crash_trials').where('created_at', '<', time).execute();
    await db
      .deleteFrom('crash_groups')
      .where('created_at', '<', time)
      .where('id', 'not in', db.selectFrom('crashes').select('crash_group'))
      .execute();
    await db.deleteFrom('probes').where('used_at', '<', time).execute();
  }
  const isUnused = ({ and, eb, exists, or, selectFrom }: ExpressionBuilder<Tables, 'cartridges'>) =>
    and([
      eb('served_at', '<', time),
      eb('hash', '<>', NO_CARTRIDGE),
      eb('hash', 'not in', selectFrom('replays').select('cartridge').distinct().where(sql<boolean>`not ${isOld}`)),
      eb('hash', 'not in', selectFrom('impact_reports').select('cartridge').where('created_at', '>=', time)),
      eb('hash', 'not in', selectFrom('crash_trials').select('cartridge').where('created_at', '>=', time)),
      eb('hash', 'not in', selectFrom('published_games').select('cartridge')),
      // The newest of each rules version stays: a server may be offering it, and it stands in for the others.
      or([
        eb('served_at', '=', ON_TRIAL),
        exists(
          selectFrom('cartridges as newer')
            .select('newer.hash')
            .whereRef('newer.game', '=', 'cartridges.game')
            .whereRef('newer.version', '=', 'cartridges.version')
            .whereRef('newer.served_at', '>', 'cartridges.served_at'),
        ),
      ]),
    ]);
  const unused = await (dryRun
    ? db.selectFrom('cartridges').select('hash').where(isUnused).execute()
    : db.deleteFrom('cartridges').where(isUnused).returning('hash').execute());
  return { replays, bytes, cartridges: unused.length };
}
