// What a page of a listing costs in a store ten times as large. Build first: npm run build:node
// npx tsx tests/bench/service-listing.ts [--replays N] [--postgres] [--json]
import assert from 'node:assert/strict';
import { createHash } from 'node:crypto';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { sql } from 'kysely';
import { PACKAGE_ROOT } from '../../server/base/files.ts';
import { startPostgres } from '../support/postgres.ts';
import { OWNER, startServer, type TestServer } from '../support/server.ts';
import { play } from '../support/sessions.ts';

const { values: flags } = parseArgs({
  options: {
    replays: { type: 'string', default: '1000000' },
    postgres: { type: 'boolean' },
    json: { type: 'boolean' },
  },
});
const TOKEN = 'operator-token-0123456789';
const ROUNDS = 21;

const postgres = flags.postgres ? await startPostgres() : undefined;
const sizes = [Number(flags.replays) / 10, Number(flags.replays)];
const servers: TestServer[] = [];

/** Rows alone, since a listing reads no file. One in 11 is public, one in 7 is of a second game; 60 are one player's, and 120 are desynced. */
async function fill(server: TestServer, size: number) {
  const { id } = await server.settled(await server.upload(play().file));
  const { db } = server.service.store;
  const every = (count: number) => Math.floor(size / count);
  if (!postgres) await sql`pragma cache_size = -1000000`.execute(db);
  await sql
    .raw(`with recursive counter(n) as (select cast(1 as bigint) union all select n + 1 from counter where n < ${size})
    insert into replays (id, owner, game, version, seed, cartridge, missing_cartridge, header, title, public, shipped, status,
      ticks, finished, sealed, next_chunk, size_bytes, input_count, command_count, command_bytes, notice, digest,
      verified_ticks, score, outcome, desync, problem, unranked, created_at, updated_at) select
      'row' || (1000000000000000000 + n * 2654435761 % 4294967296),
      case when n % ${every(60)} = 1 then '${createHash('sha256').update(OWNER).digest('hex')}' else 'owner' || n / 20 end,
      case when n % 7 = 0 then 'other' else game end, version, n, cartridge, null, header, title,
      case when n % 11 = 0 then 1 else 0 end, 0, case when n % ${every(120)} = 2 then 'desynced' else status end,
      ticks, 1, 1, 1, size_bytes, 0, 0, 0, null, 'digest' || n, n * 7919 % 36000, n * 104729 % 100003,
      outcome, null, null, null, 1700000000000 + n, 1700000000000 + n
    from counter, replays where id = '${id}'`)
    .execute(db);
  if (postgres) await sql`analyze`.execute(db);
  else
    for (const pragma of ['cache_size = -16000', 'wal_checkpoint(truncate)'])
      await sql.raw(`pragma ${pragma}`).execute(db);
}

const paths = [
  'games/climb/leaderboard?version=1',
  'games/climb/leaderboard?version=1&cursor=50000~1~x',
  ...['all', 'public', 'mine'].flatMap((scope) =>
    [
      'sort=newest',
      'sort=score',
      'sort=length&game=other',
      'sort=oldest&game=none',
      'sort=score&cursor=50000~1~x',
      'sort=score&status=verified',
      'sort=score&status=desynced',
      'status=failed&game=climb',
    ].map((query) => `replays?scope=${scope}&${query}`),
  ),
];

try {
  for (const size of sizes) {
    const games = [join(PACKAGE_ROOT, 'tests/support/climb.ts')];
    servers.push(
      await startServer({ games, shipped: false, token: TOKEN, database: await postgres?.createDatabase() }),
    );
    console.error(`Filling a store with ${size} replays`);
    await fill(servers.at(-1)!, size);
  }
  const rows = [];
  for (const path of paths) {
    const headers = { authorization: `Bearer ${path.includes('mine') ? OWNER : TOKEN}` };
    const times: number[][] = [[], []];
    const found: number[] = [];
    for (let round = 0; round < ROUNDS; round++) {
      for (const [index, { app }] of servers.entries()) {
        const began = performance.now();
        const answer = await app.inject({ url: `/api/${path}`, headers });
        times[index]!.push(performance.now() - began);
        assert.equal(answer.statusCode, 200);
        found[index] = answer.json().replays.length;
      }
    }
    const [small, large] = times.map((list) => list.sort((a, b) => a - b)[ROUNDS >> 1]!) as [number, number];
    const rounded = (value: number) => Number(value.toFixed(2));
    rows.push({
      path,
      found: found.join(' / '),
      smallMs: rounded(small),
      largeMs: rounded(large),
      ratio: rounded(large / small),
    });
  }
  if (flags.json) console.log(JSON.stringify({ sizes, rows }));
  else console.table(rows);
} finally {
  for (const server of servers) await server.close();
  await postgres?.close();
}
