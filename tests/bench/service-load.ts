// Many sessions recording at once, some of them watched. Build first: npm run build:node
// npx tsx tests/bench/service-load.ts [--sessions N] [--spectators N] [--seconds N] [--postgres] [--json]
import assert from 'node:assert/strict';
import { mkdtempSync, rmSync } from 'node:fs';
import { Agent, request } from 'node:http';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { buffer } from 'node:stream/consumers';
import { setTimeout as delay } from 'node:timers/promises';
import { parseArgs } from 'node:util';
import { appendChunks, decodeReplay } from '../../engine/replay/decode.ts';
import { PACKAGE_ROOT } from '../../server/base/files.ts';
import { startPostgres } from '../support/postgres.ts';
import { OWNER, spawnServer } from '../support/server.ts';
import { play } from '../support/sessions.ts';

const { values: flags } = parseArgs({
  options: {
    sessions: { type: 'string', default: '1000' },
    spectators: { type: 'string', default: '200' },
    seconds: { type: 'string', default: '30' },
    postgres: { type: 'boolean' },
    json: { type: 'boolean' },
  },
});
const JOINING_MILLISECONDS = 5000;
const POLL_MILLISECONDS = 500;
const TOKEN = 'operator-token-0123456789';

const sessions = Array.from({ length: Number(flags.sessions) }, () => play({ seconds: Number(flags.seconds) }));
const data = mkdtempSync(join(tmpdir(), 'retick-bench-'));
const postgres = flags.postgres ? await startPostgres() : undefined;
const store = postgres ? ['--database', await postgres.createDatabase()] : ['--data', data];
const server = await spawnServer([...store, '--token', TOKEN, '--game', join(PACKAGE_ROOT, 'tests/support/climb.ts')]);

const times: Record<string, number[]> = { open: [], append: [], ending: [], 'spectator behind': [] };
const began = performance.now() + 500;
/** When the session's page would send this chunk. Times count from then, so a backlog cannot hide. */
const dueAt = (index: number, number: number) =>
  began + (index / sessions.length) * JOINING_MILLISECONDS + number * 1000;

/** node:http, because fetch would cost more than the server does. Each page has its own connection. */
function connection() {
  const agent = new Agent({ keepAlive: true });
  const headers = { authorization: `Bearer ${OWNER}`, 'content-type': 'application/octet-stream' };
  return (path: string, body?: Uint8Array) =>
    new Promise<Buffer>((resolve, reject) => {
      request(`${server.url}/api/replays/${path}`, { agent, headers, method: body ? 'PUT' : 'GET' }, (response) =>
        response.statusCode! < 300 ? resolve(buffer(response)) : reject(new Error(`${path}: ${response.statusCode}`)),
      )
        .on('error', reject)
        .end(body);
    });
}

async function record(index: number, send: ReturnType<typeof connection>, first: number, end: number) {
  const { id, chunks } = sessions[index]!;
  for (let number = first; number < end; number++) {
    await delay(Math.max(0, dueAt(index, number) - performance.now()));
    await send(`${id}/chunks/${number}`, chunks[number]);
    times[number === 0 ? 'open' : number === chunks.length - 1 ? 'ending' : 'append']!.push(
      performance.now() - dueAt(index, number),
    );
  }
}

async function watch(index: number) {
  const { id, replay } = sessions[index]!;
  const get = connection();
  const watched = decodeReplay(await get(`${id}/file`)).replay;
  await delay((index * 137) % POLL_MILLISECONDS);
  while (!watched.ending) {
    await delay(POLL_MILLISECONDS);
    const next = watched.ticks / 60;
    const tail = await get(`${id}/tail?after=${watched.ticks}`);
    if (tail.length > 0) times['spectator behind']!.push(performance.now() - dueAt(index, next));
    appendChunks(watched, tail);
  }
  assert.deepEqual(watched, replay);
}

async function serverCpuSeconds() {
  return Number(
    /^process_cpu_seconds_total (.*)$/m.exec(await (await server.send('/metrics', { secret: TOKEN })).text())![1],
  );
}

try {
  const cpuBefore = await serverCpuSeconds();
  await Promise.all(
    sessions.map(async ({ chunks }, index) => {
      const send = connection();
      await record(index, send, 0, 1);
      const share = (count: number) => Math.floor((count * Number(flags.spectators)) / sessions.length);
      const spectators = Array.from({ length: share(index + 1) - share(index) }, () => watch(index));
      await Promise.all([record(index, send, 1, chunks.length), ...spectators]);
    }),
  );
  const cpuSeconds = (await serverCpuSeconds()) - cpuBefore;
  for (const { id, replay, outcome } of sessions) {
    const info = await server.settled(id);
    assert.deepEqual(
      [info.status, info.outcome, decodeReplay(await server.file(id)).replay],
      ['verified', outcome, replay],
    );
  }
  const rows = Object.entries(times).map(([what, list]) => {
    const at = (share: number) => Math.round(list.sort((a, b) => a - b)[Math.ceil(share * list.length) - 1]! * 10) / 10;
    return { what, count: list.length, medianMs: at(0.5), p95Ms: at(0.95), p99Ms: at(0.99), longestMs: at(1) };
  });
  const summary = { verifiedWhole: sessions.length, serverCpuSeconds: Math.round(cpuSeconds * 10) / 10 };
  if (flags.json) console.log(JSON.stringify({ ...summary, rows }));
  else for (const table of [rows, summary]) console.table(table);
} finally {
  await server.stop();
  await postgres?.close();
  rmSync(data, { recursive: true });
}
