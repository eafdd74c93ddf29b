// An impact report beside `retick verify` of the same runs. Run `npm run build` first.
//   npx tsx tests/bench/impact.ts short [--runs N]    20-second runs on PostgreSQL, with one worker and with two
//   npx tsx tests/bench/impact.ts long [--runs N]     15-minute runs on SQLite
// Each run is the skilled bot's in SpellLoop. The new rules give a late boss one more hit point.
import assert from 'node:assert/strict';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { retick, writeFiles } from '../support/cli.ts';
import { recorderOf, strengthenBoss } from '../support/impact.ts';
import { query, startPostgres } from '../support/postgres.ts';
import { spawnRetick, startServer } from '../support/server.ts';
import { markdownTable, spread } from './speed/figures.ts';

/** Fixed, as in the other benchmarks, but fewer, since a round takes minutes. */
const ROUNDS = 3;
const PHASES = 5;
/** Recording takes longer than replaying, so each of these logs is stored several times. */
const MAX_LOGS = 100;

const { values: flags, positionals } = parseArgs({ allowPositionals: true, options: { runs: { type: 'string' } } });
assert(['short', 'long'].includes(positionals[0]), 'Say short or long.');
const isShort = positionals[0] === 'short';
const [runs, ticks] = [Number(flags.runs ?? (isShort ? 300 : 4)), isShort ? 20 * 60 : 15 * 3600];
const names = Array.from({ length: runs }, (_, index) => `${index % MAX_LOGS}.retick`);
const folder = mkdtempSync(join(tmpdir(), 'retick-bench-'));
const postgres = isShort ? await startPostgres() : undefined;
const database = await postgres?.createDatabase();

/** A short run starts in one of the five phases. */
async function stock(): Promise<void> {
  const { byBot } = await recorderOf('spellloop');
  const logs = names.slice(0, MAX_LOGS).map((_, index) =>
    byBot({
      ticks,
      bot: 'skilled',
      setup: { invulnerable: true, autoplayMenus: true },
      commands: isShort && index % PHASES ? [{ tick: 1, name: 'skip_to_phase', args: [1 + (index % PHASES)] }] : [],
    }),
  );
  writeFiles(folder, Object.fromEntries(logs.map((log, index) => [names[index], log])));
  const data = join(folder, '.retick');
  const server = await startServer({ data, database, shipped: false, games: ['spellloop'], threads: 0 });
  for (let index = 0; index < runs; index++) await server.upload(logs[index % MAX_LOGS]);
  // Their verification would compete with the jobs that are timed.
  await server.service.store.db.updateTable('replays').set({ status: 'verified' }).execute();
  await server.close();
  if (database) await query(database, `delete from pgboss.job where name like 'verify%'`);
}

/** The whole command, start-up included. */
async function time(args: (string | number)[], status: number) {
  const began = performance.now();
  const result = await retick(folder, [...args, '--json']);
  assert.equal(result.status, status, result.stderr);
  return { seconds: (performance.now() - began) / 1000, json: result.json };
}

async function timeImpact(patched: string, workerCount: number) {
  const start = () => spawnRetick(['worker', '--database', database, '--threads', '1']);
  const workers = await Promise.all(Array.from({ length: database ? workerCount : 0 }, start));
  const place = database ? ['--database', database, '--threads', 0] : [];
  const { seconds, json } = await time(['impact', '--against', patched, ...place], 1).finally(() =>
    Promise.all(workers.map((worker) => worker.stop())),
  );
  assert.equal(json.done, runs);
  return { seconds, changed: json.changed };
}

async function playRound(patched: string) {
  const verify = await time(['verify', ...names, '--game', 'spellloop'], 0);
  const two = await timeImpact(patched, 2);
  const one = isShort && (await timeImpact(patched, 1));
  return {
    'runs that the new rules change': two.changed,
    "`verify`'s ticks a second, in two processes": (runs * ticks) / verify.seconds,
    "`impact`'s ticks a second, in two processes": (runs * ticks) / two.seconds,
    "`impact`'s time ÷ `verify`'s": two.seconds / verify.seconds,
    ...(one && {
      "one worker's ticks a second": (runs * ticks) / one.seconds,
      "one worker's time ÷ two workers'": one.seconds / two.seconds,
    }),
  };
}

try {
  await stock();
  const [patched, rounds] = [strengthenBoss(folder, 'el_corazon_del_vacio'), []];
  while (rounds.length < ROUNDS) {
    rounds.push(await playRound(patched));
    console.error(
      `Round ${rounds.length} of ${ROUNDS}: ${Object.values(rounds.at(-1)).map((value) => value.toFixed(2))}`,
    );
  }
  const rows = Object.keys(rounds[0]).map((name) => [name, spread(rounds.map((round) => round[name]))]);
  console.log(markdownTable(['', `${runs} runs of ${ticks / 60} s`], rows));
} finally {
  await postgres?.close();
  rmSync(folder, { recursive: true, force: true });
}
