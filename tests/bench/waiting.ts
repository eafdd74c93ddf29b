// What people wait for around one long run: a link, a late spectator and the verdict. Run `npm run build` first.
//   npx tsx tests/bench/waiting.ts [--minutes 30,60,300] [--keep FOLDER]
// Playing the run into a store takes longer than all that is measured, so --keep holds that store for the next call.
import assert from 'node:assert/strict';
import { cpSync, existsSync, mkdirSync, mkdtempSync, readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { setTimeout as delay } from 'node:timers/promises';
import { parseArgs } from 'node:util';
import { decodeReplay, encodeReplay } from '../../engine/replay/index.ts';
import { parseKeyframe } from '../../engine/run/index.ts';
import { ApiClient, getKeyframe } from '../../server/protocol/client.ts';
import { STORED_KEYFRAME_SECONDS as INTERVAL, MAX_CHUNKS_A_REQUEST } from '../../server/protocol/constants.ts';
import { buildCartridge } from '../../server/tools/build/build.ts';
import { launchChromium } from '../support/chromium.ts';
import { type Client, OWNER, spawnServer } from '../support/server.ts';
import { markdownTable, ROUNDS, spread } from './speed/figures.ts';
import { crowdedReplay, liveChunksOf, wholeRunReplay } from './spellloop-logs.ts';

const { values: flags } = parseArgs({
  options: { minutes: { type: 'string', default: '30,60,300' }, keep: { type: 'string' } },
});
/** By then the bot's world is as full as it gets. A longer run is a script's, which is quicker to record. */
const MAX_BOT_MINUTES = 60;
const ID = 'a-long-run-of-spelloop';

/** Text, because tsx adds a helper to functions that a page does not have. Gives the time of the first picture. */
const WATCH_FOR_PICTURE = `globalThis.firstPicture = new Promise((resolve) => {
  const inside = (element, name) => element?.shadowRoot?.querySelector(name);
  const look = setInterval(() => {
    const tick = ['rt-watch-page', 'rt-player', 'rt-stage'].reduce(inside, document.querySelector('rt-app'))?.canvas?.dataset.tick;
    if (tick === undefined) return;
    clearInterval(look);
    resolve({ tick: Number(tick), milliseconds: performance.now() });
  }, 4);
});`;

const scratch = mkdtempSync(join(tmpdir(), 'retick-bench-'));
const { hash } = await buildCartridge('spellloop');
const browser = await launchChromium();
const serve = (data: string) => spawnServer(['--data', data, '--game', 'spellloop']);

/** Waits for the keyframes that fall due, as a game in real time would. */
async function send({ url }: Client, chunks: Uint8Array[], first: number, end: number): Promise<void> {
  const client = new ApiClient({ origin: url, secret: OWNER });
  for (let number = first; number < end; number += MAX_CHUNKS_A_REQUEST)
    await client.putChunks(ID, number, chunks.slice(number, Math.min(end, number + MAX_CHUNKS_A_REQUEST)));
  const dueTick = (end - (end % INTERVAL)) * 60;
  while (parseKeyframe(await getKeyframe(client, ID))?.tick !== dueTick) await delay(100);
}

/** The run ends a second before its next keyframe, which is the worst case. The store lacks its last two minutes. */
async function stock(minutes: number) {
  const folder = resolve(flags.keep ?? scratch, `run-${minutes}-${hash.slice(0, 8)}`);
  const [file, data] = [join(folder, 'run.retick'), join(folder, 'store')];
  mkdirSync(folder, { recursive: true });
  const ticks = (minutes * 60 + INTERVAL - 1) * 60;
  const record = () =>
    minutes > MAX_BOT_MINUTES
      ? crowdedReplay(ticks, { cartridge: hash })
      : wholeRunReplay(ticks / 3600, { cartridge: hash });
  if (!existsSync(file)) writeFileSync(file, encodeReplay(record()));
  const { replay } = decodeReplay(readFileSync(file));
  const [chunks, sentCount] = [liveChunksOf(replay), (minutes - 2) * 60];
  if (!existsSync(data)) {
    rmSync(`${data}.partial`, { recursive: true, force: true });
    const server = await serve(`${data}.partial`);
    await send(server, chunks, 0, sentCount).finally(() => server.stop());
    renameSync(`${data}.partial`, data);
  }
  return { data, chunks, sentCount, ticks };
}

/** Each is a first visit, with nothing in the browser's cache. */
async function timeLink({ url }: Client, query: string, fromTick: number): Promise<number> {
  const page = await browser.newPage({ viewport: { width: 1280, height: 800 } });
  await page.addInitScript(WATCH_FOR_PICTURE);
  await page.goto(`${url}/r/${ID}${query}`);
  const { tick, milliseconds } = await page.evaluate('firstPicture');
  await page.close();
  assert(tick >= fromTick, `The first picture was of tick ${tick}.`);
  await delay(300);
  return milliseconds;
}

async function playRound({ data, chunks, sentCount, ticks }: Awaited<ReturnType<typeof stock>>) {
  const copy = mkdtempSync(join(scratch, 'store-'));
  cpSync(data, copy, { recursive: true });
  const server = await serve(copy);
  try {
    await send(server, chunks, sentCount, chunks.length - 1);
    // Not counted, since it also warms the server's routes.
    await timeLink(server, `?t=${ticks}`, ticks);
    const [liveStart, spectator] = [await timeLink(server, '?t=0', 0), await timeLink(server, '', ticks - 60)];
    const began = performance.now();
    await new ApiClient({ origin: server.url, secret: OWNER }).putChunks(ID, chunks.length - 1, chunks.slice(-1));
    assert.equal((await server.settled(ID)).status, 'verified');
    const verdict = performance.now() - began;
    // The session is packed after its verdict.
    await delay(2000);
    const [start, end] = [await timeLink(server, '?t=0', 0), await timeLink(server, `?t=${ticks}`, ticks)];
    return {
      'a link to tick 0, ms': start,
      'a link to the end ÷ a link to tick 0': end / start,
      'a late spectator ÷ a link to tick 0': spectator / liveStart,
      'from the last chunk to the verdict, ms': verdict,
    };
  } finally {
    await server.stop();
  }
}

try {
  const lengths = flags.minutes.split(',').map(Number);
  const columns = [];
  for (const minutes of lengths) {
    const [run, rounds] = [await stock(minutes), []];
    while (rounds.length < ROUNDS) rounds.push(await playRound(run));
    columns.push(rounds);
  }
  const rows = Object.keys(columns[0][0]).map((name) => [
    name,
    ...columns.map((rounds) => spread(rounds.map((round) => round[name]))),
  ]);
  console.log(markdownTable(['', ...lengths.map((minutes) => `${minutes} minutes`)], rows));
} finally {
  await browser.close();
  rmSync(scratch, { recursive: true, force: true });
}
