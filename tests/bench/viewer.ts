// The replay page on long SpellLoop runs, in real Chromium. Build first.
// npx tsx tests/bench/viewer.ts [--minutes 30] [--long-minutes 300] [--seeks 200] [--json]

import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import type { Browser, Page } from 'playwright-core';
import { createRandom, encodeReplay } from '../../engine/index.ts';
import { KEYFRAME_BUDGET_BYTES } from '../../engine/run/timeline.ts';
import { launchChromium } from '../support/chromium.ts';
import { spawnServer } from '../support/server.ts';
import { weighScripts } from '../support/weigh-scripts.ts';
import { percentile } from './speed/figures.ts';
import { wholeRunReplay } from './spellloop-logs.ts';

const FRAME_MILLISECONDS = 1000 / 60;
/** Between seeks, so that each starts after the panels have caught up with the one before. */
const SETTLE_MILLISECONDS = 150;
/** After indexing, the page draws some moments out of sight. */
const WARM_UP_MILLISECONDS = 2500;
const MEGABYTE = 1024 * 1024;

const { values: options } = parseArgs({
  options: {
    minutes: { type: 'string', default: '30' },
    'long-minutes': { type: 'string', default: '300' },
    seeks: { type: 'string', default: '200' },
    json: { type: 'boolean', default: false },
  },
});

const round = (value: number) => Number(value.toPrecision(3));

// The pages' scripts are text, because tsx adds a helper to functions that a page does not have.
const FIND_PAGE = `const page = () => document.querySelector('rt-app')?.shadowRoot?.querySelector('rt-watch-page');`;

/** Runs before the page's own script, and notes each frame and each report until indexing is done. */
const WATCH_INDEXING = `{
  ${FIND_PAGE}
  globalThis.indexing = new Promise((resolve) => {
    const gaps = [], reports = new Set();
    let last, began;
    const onFrame = () => {
      const now = performance.now(), viewing = page()?.bench?.viewing;
      if (viewing?.moment) {
        if (last) gaps.push(now - last);
        began ??= now;
        last = now;
        const { progress } = viewing.simulation;
        reports.add(progress.indexedTick);
        if (progress.done) return resolve({ gaps, reports: reports.size, milliseconds: now - began, ...progress });
      }
      requestAnimationFrame(onFrame);
    };
    onFrame();
  });
}`;

/**
 * Times each seek from the playhead's move until the canvas has been drawn, and until its pixels can be read.
 * `shown` adds the page's work on the next frame, without the wait for the screen's refresh.
 */
const timeSeeks = (ticks: number[]) => `(async () => {
  ${FIND_PAGE}
  const { viewing } = page().bench;
  const player = page().shadowRoot.querySelector('rt-player');
  const stage = player.shadowRoot.querySelector('rt-stage');
  const times = [];
  for (const tick of ${JSON.stringify(ticks)}) {
    await new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve, ${SETTLE_MILLISECONDS})));
    if (tick === viewing.playhead.tick) continue;
    const began = performance.now();
    const drawn = new Promise((resolve) => new MutationObserver((_, observer) => {
      if (stage.canvas.dataset.tick !== String(tick)) return;
      observer.disconnect();
      resolve();
    }).observe(stage.canvas, { attributeFilter: ['data-tick'] }));
    let state;
    viewing.addEventListener('moment', () => (state = performance.now() - began), { once: true });
    viewing.playhead.seek(tick);
    await drawn;
    const draw = performance.now() - began;
    stage.canvas.getContext('2d').getImageData(0, 0, 1, 1);
    const pixels = performance.now() - began;
    await new Promise(requestAnimationFrame);
    const frameBegan = performance.now();
    const frame = await scheduler.postTask(() => performance.now() - frameBegan, { priority: 'user-blocking' });
    times.push({ state, draw, pixels, shown: pixels + frame });
  }
  return times;
})()`;

async function measure(page: Page, url: string, minutes: number) {
  await page.addInitScript(WATCH_INDEXING);
  await page.goto(`${url}?t=0`);
  const indexing = await page.evaluate('indexing');
  if (indexing.desync || indexing.fault)
    throw new Error(`The replay did not play: ${JSON.stringify(indexing.desync ?? indexing.fault)}`);
  await page.waitForTimeout(WARM_UP_MILLISECONDS);
  const random = createRandom(1);
  const ticks = Array.from({ length: Number(options.seeks) }, () => random.int(0, indexing.lastTick));
  const seeks = await page.evaluate(timeSeeks(ticks));
  const p95 = (part: string) =>
    percentile(
      seeks.map((seek) => seek[part]),
      0.95,
    );
  return {
    minutes,
    indexingSeconds: round(indexing.milliseconds / 1000),
    progressReports: indexing.reports,
    indexingFrameGapMedianMilliseconds: round(percentile(indexing.gaps, 0.5)),
    indexingFrameGapP95Milliseconds: round(percentile(indexing.gaps, 0.95)),
    indexingFrameGapLongestMilliseconds: round(percentile(indexing.gaps, 1)),
    seekToStateP95Milliseconds: round(p95('state')),
    seekToDrawnP95Milliseconds: round(p95('draw')),
    seekToPixelsP95Milliseconds: round(p95('pixels')),
    seekToShownP95Milliseconds: round(p95('shown')),
    seekToShownP95Frames: round(p95('shown') / FRAME_MILLISECONDS),
    keyframeMegabytes: round(indexing.keyframeBytes / MEGABYTE),
    keyframeBudgetMegabytes: KEYFRAME_BUDGET_BYTES / MEGABYTE,
  };
}

// Recorded first: the server would close its idle connection during a long recording.
const logs = [options.minutes, options['long-minutes']]
  .map(Number)
  .filter(Boolean)
  .map((minutes) => ({ minutes, file: encodeReplay(wholeRunReplay(minutes)) }));
const data = mkdtempSync(join(tmpdir(), 'retick-bench-'));
const server = await spawnServer(['--data', data]);
let browser: Browser | undefined;
try {
  browser = await launchChromium();
  const visit = () => browser!.newPage({ viewport: { width: 1280, height: 800 } });
  const runs = [];
  for (const { minutes, file } of logs) {
    const id = await server.upload(file);
    // The server's own verification would take one of the cores.
    while ((await server.info(id)).status === 'pending') await new Promise((resolve) => setTimeout(resolve, 250));
    const page = await visit();
    runs.push(await measure(page, `${server.url}/r/${id}`, minutes));
    await page.close();
  }
  const scripts = [];
  for (const { id: game } of await server.json('/api/games')) {
    const id = await server.upload(JSON.stringify({ game, seed: 1, ticks: 60 }));
    await server.settled(id);
    const page = await visit();
    const bytes = await weighScripts(page, `${server.url}/r/${id}?t=0`);
    const kilobytes = Object.entries(bytes).map(([part, size]) => [`${part}Kilobytes`, round(size / 1000)]);
    scripts.push({ game, ...Object.fromEntries(kilobytes) });
    await page.close();
  }
  if (options.json) console.log(JSON.stringify({ runs, scripts }, null, 2));
  else {
    const figures = Object.keys(runs[0] ?? {}).slice(1);
    console.table(
      Object.fromEntries(
        figures.map((name) => [name, Object.fromEntries(runs.map((run) => [`${run.minutes} min`, run[name]]))]),
      ),
    );
    console.log('Compressed JavaScript before the first picture:');
    console.table(scripts);
  }
} finally {
  await browser?.close();
  await server.stop();
  rmSync(data, { recursive: true, force: true });
}
