import { CompiledQuery, type KyselyPlugin } from 'kysely';
import { expect, onTestFinished, test } from 'vitest';
import { Cartridges } from '../../../../server/service/store/cartridges.ts';
import { Chunks } from '../../../../server/service/store/chunks.ts';
import { GroupCommit } from '../../../../server/service/store/group-commit.ts';
import { Listings } from '../../../../server/service/store/listings.ts';
import { Openings } from '../../../../server/service/store/openings.ts';
import { Rankings } from '../../../../server/service/store/rankings.ts';
import { Replays } from '../../../../server/service/store/replays.ts';
import { openStore } from '../../../../server/service/store/store.ts';
import type { Database } from '../../../../server/service/store/tables.ts';
import { scratchFolder } from '../../../support/cli.ts';

/** Gives SQLite's plan for the last query that `ask` makes. A plan holds at any size, which no timing could show. */
async function planner() {
  const { db, close } = await openStore({ data: scratchFolder() });
  onTestFinished(close);
  let last: CompiledQuery;
  const spy: KyselyPlugin = {
    transformQuery({ node, queryId }) {
      last = db.getExecutor().compileQuery(node, queryId);
      return node;
    },
    transformResult: async ({ result }) => result,
  };
  return async (ask: (db: Database) => Promise<unknown>) => {
    await ask(db.withPlugin(spy));
    const { rows } = await db.executeQuery<{ detail: string }>(
      CompiledQuery.raw(`explain query plan ${last.sql}`, [...last.parameters]),
    );
    return rows.map(({ detail }) => detail).join('; ');
  };
}

test('every listing walks an index in order, or sorts only the few rows of one owner or a rare status', async () => {
  const planOf = await planner();
  const scopes = ['all', 'public', { owners: ['x'] }] as const;
  const filters = [{}, { game: 'climb' }].flatMap((game) =>
    ([undefined, 'verified', 'desynced'] as const).map((status) => ({ ...game, status })),
  );
  for (const paging of [{ limit: 50 }, { limit: 50, cursor: '1~1~x' }]) {
    expect(
      await planOf((db) => new Listings(db).leaderboard({ game: 'climb', version: 1, players: 1, mode: '' }, paging)),
    ).toMatch(
      /^SEARCH replays USING INDEX replays_ranked [^;]*; CORRELATED [^;]*; SEARCH other USING INDEX replays_ranked_by_seed [^;]*$/,
    );
    const daily = { game: 'climb', version: 1, players: 1, mode: '', day: '2031-05-17' };
    expect(await planOf((db) => new Listings(db).leaderboard(daily, paging))).toMatch(
      /^SEARCH replays USING INDEX replays_ranked_by_day [^;]*; CORRELATED [^;]*; [^;]*replays_ranked_by_seed [^;]*$/,
    );
    for (const scope of scopes) {
      for (const filter of filters) {
        for (const sort of ['newest', 'oldest', 'score', 'length'] as const) {
          const plan = await planOf((db) => new Listings(db).list(scope, { ...filter, sort }, paging));
          const walk = `^(SCAN|SEARCH) replays USING INDEX ${scope === 'public' ? 'public_' : ''}replays_${'game' in filter ? 'of_game_' : ''}by_[^;]*$`;
          const isNarrow = typeof scope === 'object' || filter.status === 'desynced';
          expect(plan, JSON.stringify([scope, filter, sort, paging])).toMatch(
            isNarrow ? /^SEARCH replays USING INDEX replays_(by_owner|unverified) / : new RegExp(walk),
          );
        }
      }
    }
  }
});

test('no routine look-up reads all the replays of a game', async () => {
  const planOf = await planner();
  const replays = (db: Database) => new Replays(db, new GroupCommit(db));
  const cartridge = { hash: 'x', game: 'climb', version: 1, rules: '', view: null, sourceMap: null };
  for (const [index, ask] of [
    ['by_digest', (db) => new Rankings(db).resultOf('x')],
    ['by_digest', (db) => new Rankings(db).release(['x'])],
    ['ranked_by_seed', (db) => new Rankings(db).outranked(['x'])],
    ['by_seed', (db) => new Openings(db).outdated({ game: 'climb', seed: 1 })],
    ['by_seed', (db) => new Openings(db).hasRivals({ id: 'x', game: 'climb', seed: 1 })],
    [
      'by_owner',
      (db) => new Listings(db).personalBest({ game: 'climb', version: 1, players: 1, mode: '' }, ['x'], 'y'),
    ],
    ['by_digest', (db) => replays(db).visibleWithDigest('x', 'y')],
    ['unverified', (db) => replays(db).wake('recording', 1)],
    ['unverified', (db) => replays(db).count('pending')],
    ['by_missing_cartridge', (db) => new Cartridges(db).put(cartridge, { title: '', served: true })],
  ] satisfies [string, (db: Database) => Promise<unknown>][]) {
    expect.soft(await planOf(ask)).toContain(`INDEX replays_${index} `);
  }
});

test('a group of appends finds each session by its id', async () => {
  const planOf = await planner();
  const totals = { ticks: 60, finished: 0, size_bytes: 1, input_count: 0, command_count: 0, command_bytes: 0 } as const;
  const plan = await planOf((db) => {
    const chunks = new Chunks(db, new GroupCommit({ transaction: () => ({ execute: (run) => run(db) }) } as Database));
    const append = (id: string) => chunks.append({ id, status: 'recording', next_chunk: 1 }, new Uint8Array(), totals);
    return Promise.all(['a', 'b', 'c'].map(append));
  });
  expect(plan).toMatch(/SEARCH replays USING INDEX sqlite_autoindex_replays_1 \(id=\?\)/);
  expect(plan).not.toContain('SCAN replays');
});
