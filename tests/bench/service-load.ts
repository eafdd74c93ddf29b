// Many sessions recording at once, a fifth of them watched. Build first: npm run build:node
//   npx tsx tests/bench/service-load.ts [--sessions 1000,2000] [--seconds N] [--rounds N] [--steady] [--postgres]
// By default they are of the test game, and all begin and end together. With --steady they are SpellLoop's, and few end.
import assert from 'node:assert/strict';
import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { cpus, tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as delay } from 'node:timers/promises';
import { parseArgs } from 'node:util';
import pMap from 'p-map';
import { WebSocket } from 'ws';
import { decodeReplay } from '../../engine/replay/index.ts';
import { PACKAGE_ROOT } from '../../server/base/files.ts';
import { startPostgres } from '../support/postgres.ts';
import { type Client, spawnServer } from '../support/server.ts';
import { connectPage } from './load/page.ts';
import { type Planned, planBurst, planSteady, replayOf } from './load/sessions.ts';
import { markdownTable, percentile, spread } from './speed/figures.ts';

const { values: flags } = parseArgs({
  options: {
    sessions: { type: 'string', default: '1000' },
    seconds: { type: 'string', default: '30' },
    rounds: { type: 'string', default: '3' },
    steady: { type: 'boolean' },
    postgres: { type: 'boolean' },
  },
});
const SESSIONS_A_SPECTATOR = 5;
const TOKEN = 'operator-token-0123456789';
const GAME = flags.steady ? 'spellloop' : join(PACKAGE_ROOT, 'tests/support/climb.ts');

type Times = Record<'open' | 'append' | 'spectator' | 'verdict', number[]>;

/** Each time counts from when the page would have sent its chunk, so a backlog cannot hide. */
async function record(server: Client, session: Planned, began: number, isWatched: boolean, times: Times) {
  const { id, chunks, ends } = session;
  const dueAt = (number: number) => began + number * 1000;
  await delay(began - performance.now());
  const page = connectPage(server.url);
  let watching: Promise<void> | undefined;
  for (const [number, chunk] of chunks.entries()) {
    await delay(Math.max(0, dueAt(number) - performance.now()));
    await page.put(`${id}/chunks/${number}`, chunk);
    times[number === 0 ? 'open' : 'append'].push(performance.now() - dueAt(number));
    if (isWatched) watching ??= watch(server, session, (got) => times.spectator.push(performance.now() - dueAt(got)));
  }
  page.close();
  if (ends && flags.steady) {
    await server.settled(id);
    times.verdict.push(performance.now() - dueAt(chunks.length - 1));
  }
  await watching;
}

async function watch({ url }: Client, { id, chunks }: Planned, note: (number: number) => void): Promise<void> {
  const after = decodeReplay(chunks[0]).replay.ticks;
  const socket = new WebSocket(`${url.replace('http', 'ws')}/api/replays/${id}/live?after=${after}`);
  let [next, unread] = [1, Buffer.alloc(0)];
  socket.on('message', (bytes: Buffer) => {
    for (unread = Buffer.concat([unread, bytes]); unread.length >= (chunks[next]?.length ?? Infinity); next++) {
      assert(unread.subarray(0, chunks[next].length).equals(chunks[next]));
      unread = unread.subarray(chunks[next].length);
      note(next);
    }
    if (next === chunks.length) socket.close();
  });
  await once(socket, 'close');
  assert.equal(next, chunks.length);
}

async function busySeconds(server: Client) {
  const metrics = await (await server.send('/metrics', { secret: TOKEN })).text();
  const { user, system } = process.cpuUsage();
  return {
    now: performance.now() / 1000,
    server: Number(/^process_cpu_seconds_total (.*)$/m.exec(metrics)![1]),
    pages: (user + system) / 1e6,
    machine: cpus().reduce((sum, { times }) => sum + times.user + times.nice + times.sys + times.irq, 0) / 1000,
  };
}

async function playRound(count: number) {
  const data = mkdtempSync(join(tmpdir(), 'retick-bench-'));
  const store = ['--data', data, ...(postgres ? ['--database', await postgres.createDatabase()] : [])];
  const server = await spawnServer([...store, '--token', TOKEN, '--game', GAME]);
  try {
    const seconds = Number(flags.seconds);
    const { cartridge } = await server.json('/api/games/spellloop');
    const { sessions, settledSeconds } = flags.steady
      ? planSteady(count, seconds, cartridge.hash)
      : planBurst(count, seconds);
    // A new store verifies the shipped replays first.
    while ((await server.json('/api/replays?scope=all&status=pending', { secret: TOKEN })).replays.length)
      await delay(200);
    const times: Times = { open: [], append: [], spectator: [], verdict: [] };
    const began = performance.now() + 200;
    const recording = sessions.map((session, index) =>
      record(server, session, began + session.joinSeconds * 1000, index % SESSIONS_A_SPECTATOR === 1, times),
    );
    await delay(settledSeconds * 1000);
    times.append.length = times.spectator.length = 0;
    const before = await busySeconds(server);
    await Promise.all(recording);
    const after = await busySeconds(server);
    const check = async (session: Planned) => {
      if (session.ends) assert.equal((await server.settled(session.id)).status, 'verified');
      assert.deepEqual(decodeReplay(await server.file(session.id)).replay, replayOf(session));
    };
    await pMap(sessions, check, { concurrency: 4 });
    const cores = (who: string) => (after[who] - before[who]) / (after.now - before.now);
    return {
      'a durable append, median, ms': percentile(times.append, 0.5),
      'a durable append, 99th percentile, ms': percentile(times.append, 0.99),
      'that ÷ the median': percentile(times.append, 0.99) / percentile(times.append, 0.5),
      'opening a session, median, ms': percentile(times.open, 0.5),
      "a spectator's delay, median, ms": percentile(times.spectator, 0.5),
      "a spectator's delay, 99th percentile, ms": percentile(times.spectator, 0.99),
      ...(flags.steady && { 'a verdict, 95th percentile, ms': percentile(times.verdict, 0.95) }),
      'cores for the server': cores('server'),
      'cores for its pool and the database': cores('machine') - cores('server') - cores('pages'),
      'cores for the simulated pages': cores('pages'),
    };
  } finally {
    await server.stop();
    rmSync(data, { recursive: true });
  }
}

const postgres = flags.postgres ? await startPostgres() : undefined;
try {
  const counts = flags.sessions.split(',').map(Number);
  const columns = await pMap(
    counts,
    (count) => pMap(Array(Number(flags.rounds)).fill(count), playRound, { concurrency: 1 }),
    { concurrency: 1 },
  );
  const rows = Object.keys(columns[0][0]).map((name) => [
    name,
    ...columns.map((rounds) => spread(rounds.map((round) => round[name]))),
  ]);
  console.log(`${markdownTable(['', ...counts.map((count) => `${count} sessions`)], rows)}\n\nNothing was lost.`);
} finally {
  await postgres?.close();
}
