import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as delay } from 'node:timers/promises';
import { launchChromium } from './chromium.ts';
import { launchFirefox } from './firefox.ts';
import { makeRoom, until } from './rooms.ts';
import { spawnServer } from './server.ts';
import { startSlowLine } from './slow-line.ts';

/** Text, because it runs in two drivers' pages. It finds the page's visit, and notes when the page first plays. */
const WATCH = `(() => {
  const find = (root) => root.querySelector('rt-room-page') ??
    [...root.querySelectorAll('*')].map((node) => node.shadowRoot && find(node.shadowRoot)).find(Boolean);
  let page;
  window.visit = () => (page ??= find(document))?.visit;
  const look = () => (visit()?.phase === 'playing' ? (window.playingAt = performance.now()) : setTimeout(look, 20));
  look();
})()`;

/** The game's skilled bot, pressing this page's keys. */
const PRESS_KEYS = `(() => {
  const { game, seat, bindings: [{ keys }] } = visit().match;
  const int = (low, high) => low + Math.floor(Math.random() * (high - low + 1));
  const random = { int, next: Math.random, float: (low = 0, high = 1) => low + Math.random() * (high - low),
    chance: (share) => Math.random() < share, pick: (list) => list[int(0, list.length - 1)] };
  const play = game.bots.skilled({ random, player: seat, players: 2 });
  const held = {};
  const press = () => {
    requestAnimationFrame(press);
    const { simulation, phase } = visit().match.player;
    if (phase !== 'playing') return;
    const input = play(simulation.world, { tick: simulation.tick + 1, machines: simulation.machines });
    for (const [button, [code]] of Object.entries(keys)) {
      if (!input[button] !== !held[button]) dispatchEvent(new KeyboardEvent(input[button] ? 'keydown' : 'keyup', { code }));
      held[button] = input[button];
    }
  };
  press();
})()`;

/**
 * Chromium and Firefox play Garden together over a line that adds 100 ms. Chromium reloads after `reloadAtSeconds`,
 * as often as `reloads` says, and then the server is killed and started again. `look` is called at each stage, for screenshots.
 */
export async function playCoop(reloadAtSeconds: number, reloads = 1, look = async (_stage: string, _pages) => {}) {
  const folder = mkdtempSync(join(tmpdir(), 'retick-coop-'));
  const serve = () => spawnServer(['--data', folder]);
  let [server, chromium, firefox] = await Promise.all([serve(), launchChromium(), launchFirefox(folder)]);
  const line = await startSlowLine(server.url, 100);
  try {
    const pages = [await chromium.newPage(), (await firefox.pages())[0]];
    const faults: string[] = [];
    const read = (code: string) => Promise.all(pages.map((page) => page.evaluate(code)));
    const playTo = async (tick: number) => {
      let [least, movedAt] = [0, Date.now()];
      while (least < tick) {
        await delay(250);
        const now = Math.min(...(await read('visit().match.player.confirmed.tick')));
        if (now !== least) [least, movedAt] = [now, Date.now()];
        if (Date.now() - movedAt > 60_000)
          throw new Error(`At tick ${least} the match is ${await read('visit().phase')}.`);
      }
      return least;
    };
    const takeKeys = async (page) => {
      await until(() => page.evaluate('window.playingAt'));
      await page.evaluate(PRESS_KEYS);
    };

    const room = await makeRoom(server.url, { game: 'garden', seed: 3 });
    await pages[0].addInitScript(WATCH);
    await pages[1].evaluateOnNewDocument(WATCH);
    for (const page of pages) {
      page.on('pageerror', (fault) => faults.push(String(fault)));
      await page.goto(`${line.url}/room/${room.id}`);
      await until(() => page.evaluate('visit()?.room !== undefined'));
      if (page === pages[0]) await look('lobby', pages);
    }
    await Promise.all(pages.map(takeKeys));
    const reloadTick = await playTo(reloadAtSeconds * 60);
    await look('playing', pages);
    const stats = await read('visit().match.player.stats');

    const backMilliseconds: number[] = [];
    while (backMilliseconds.length < reloads) {
      await pages[0].reload({ waitUntil: 'commit' });
      await takeKeys(pages[0]);
      backMilliseconds.push(Math.round(await pages[0].evaluate('playingAt')));
      await playTo((await playTo(1)) + 240);
    }

    const storedTicks = (await server.info(room.replay)).ticks;
    await server.stop('SIGKILL');
    server = await serve();
    const keptTicks = (await server.info(room.replay)).ticks;
    await look('cut', pages);
    line.target = server.url;
    await playTo(keptTicks + 300);

    // A match ends for everyone at one tick when all vote for another. The pages keep the old one's player.
    await read('void (window.last = visit().match, visit().again())');
    await until(async () => (await read('visit().match !== last')).every(Boolean));
    const seen = await read(
      '({ ticks: last.player.confirmed.tick, score: last.outcome.score, desyncs: last.player.desyncs })',
    );
    const info = await until(async () => {
      const found = await server.info(room.replay);
      return !['recording', 'pending'].includes(found.status) && found;
    });
    return { reloadTick, backMilliseconds, storedTicks, keptTicks, seen, info, stats, faults };
  } finally {
    line.close();
    await Promise.all([chromium.close(), firefox.close(), server.stop()]);
    rmSync(folder, { recursive: true });
  }
}
