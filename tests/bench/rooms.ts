// One server relays many four-player rooms. Build first: npm run build:node
// npx tsx tests/bench/rooms.ts [--rooms 100,200] [--seconds N] [--changes N] [--postgres] [--json]
import assert from 'node:assert/strict';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as delay } from 'node:timers/promises';
import { parseArgs } from 'node:util';
import pMap from 'p-map';
import { presenceOf } from '../../engine/game/index.ts';
import { decodeReplay } from '../../engine/replay/index.ts';
import { STORED_KEYFRAME_SECONDS } from '../../server/protocol/constants.ts';
import { startPostgres } from '../support/postgres.ts';
import { makeRoom, TUG, until } from '../support/rooms.ts';
import { spawnServer } from '../support/server.ts';
import { LightRoom, SEATS } from './rooms/light-room.ts';
import { markdownTable } from './speed/figures.ts';

const { values: flags } = parseArgs({
  options: {
    rooms: { type: 'string', default: '50,100,150,200' },
    seconds: { type: 'string', default: '60' },
    changes: { type: 'string', default: '5' },
    postgres: { type: 'boolean' },
    json: { type: 'boolean' },
  },
});
const TOKEN = 'operator-token-0123456789';
/** Matches begin at all times, so their work of each second and of each keyframe does not fall together. */
const JOINING_MILLISECONDS = 1000 * STORED_KEYFRAME_SECONDS;
const WARM_MILLISECONDS = 4000;
/** With a median past this, more rooms would show nothing new. */
const GIVEN_OUT_MILLISECONDS = 20;

const data = mkdtempSync(join(tmpdir(), 'retick-bench-'));
const postgres = flags.postgres ? await startPostgres() : undefined;
const store = ['--data', data, ...(postgres ? ['--database', await postgres.createDatabase()] : [])];
const server = await spawnServer([...store, '--token', TOKEN, '--game', TUG, '--max-rooms', '10000']);

async function cpuSeconds() {
  const metrics = await (await server.send('/metrics', { secret: TOKEN })).text();
  const { user, system } = process.cpuUsage();
  return { server: Number(/^process_cpu_seconds_total (.*)$/m.exec(metrics)![1]), players: (user + system) / 1e6 };
}

const rooms: LightRoom[] = [];
const results = [];
let delays: number[] = [];
const timer = setInterval(() => {
  const now = performance.now();
  for (const room of rooms) room.play(now);
}, 1);

try {
  const counts = flags.rooms.split(',').map(Number);
  const made = await pMap(Array(Math.max(...counts)).keys(), () => makeRoom(server.url, { players: SEATS }), {
    concurrency: 4,
  });
  for (const count of counts) {
    const joining = made.slice(rooms.length, count);
    for (const room of joining) {
      rooms.push(new LightRoom(server.url, room, Number(flags.changes), (milliseconds) => delays.push(milliseconds)));
      await delay(JOINING_MILLISECONDS / joining.length);
    }
    await until(() => rooms.every(({ ticks, refusals }) => ticks > 0 || assert.deepEqual(refusals, [])));
    await delay(WARM_MILLISECONDS);
    const [before, firstTicks] = [await cpuSeconds(), rooms.map(({ ticks }) => ticks)];
    delays = [];
    await delay(1000 * Number(flags.seconds));
    const sorted = Float64Array.from(delays).sort();
    const spans = rooms.map(({ ticks }, index) => [firstTicks[index]!, ticks]);
    const after = await cpuSeconds();
    const at = (share: number) => Math.round(10 * sorted[Math.ceil(share * sorted.length) - 1]!) / 10;
    const percent = (who: 'server' | 'players') =>
      Math.round((100 * (after[who] - before[who])) / Number(flags.seconds));
    const times = { medianMs: at(0.5), p99Ms: at(0.99), longestMs: at(1) };
    const cpu = { serverCpuPercent: percent('server'), playersCpuPercent: percent('players') };
    results.push({ rooms: count, inputs: sorted.length, ...times, ...cpu, timesLate: 0, spans });
    console.error(`${count} rooms: ${JSON.stringify({ ...times, ...cpu })}`);
    if (times.medianMs > GIVEN_OUT_MILLISECONDS) break;
  }
  clearInterval(timer);
  for (const room of rooms) room.leave();
  for (const [index, room] of rooms.entries()) {
    const info = await server.settled(room.replay);
    assert.deepEqual([info.status, info.finished, info.match!.desyncs, room.refusals], ['verified', true, [], []]);
    const late = presenceOf(decodeReplay(await server.file(room.replay)).replay).filter(
      ({ status }) => status === 'late',
    );
    for (const result of results) {
      const [first, last] = result.spans[index] ?? [0, 0];
      result.timesLate += late.filter(({ tick }) => tick > first! && tick <= last!).length;
    }
  }
  const rows = results.map(({ spans: _, ...row }) => row);
  const head = [
    'rooms',
    'inputs passed on',
    'median, ms',
    '99th percentile, ms',
    'longest, ms',
    "server's CPU, %",
    "players' CPU, %",
    'times a player was late',
  ];
  if (flags.json) console.log(JSON.stringify({ verified: rooms.length, rows }));
  else
    console.log(
      `${markdownTable(
        head,
        rows.map((row) => Object.values(row).map(String)),
      )}\n\nAll ${rooms.length} replays verified.`,
    );
} finally {
  clearInterval(timer);
  await server.stop();
  await postgres?.close();
  rmSync(data, { recursive: true });
}
