// Plays each game alike with no recorder, with Retick's script tag and with rrweb's two kinds of canvas recording, and
// compares their bytes and their main thread's CPU time. Build first. docs/speed.md has the method.
// npx tsx tests/bench/captured-costs.ts FOLDER [NAME]... [--seconds 25] [--rounds 3] [--out FILE]

import { resolve } from 'node:path';
import { parseArgs } from 'node:util';
import type { Browser } from 'playwright-core';
import { inFreshBrowser } from './captured/browser.ts';
import { controlsOf, play } from './captured/controls.ts';
import { openOnSite } from './captured/own-site.ts';
import { RECORDERS, type Recorder } from './captured/recorders.ts';
import { failureOf, gamesIn, positive, Report } from './captured/report.ts';
import { median } from './speed/figures.ts';

const WARMING_SECONDS = 4;
const TIMED_SECONDS = 8;
const MAX_EXTRA_SECONDS = 25;
const FRAME_MS = 1000 / 60;

/** This goes before the recorder, so that it counts the browser's own frames. */
const COUNT_FRAMES = `<script>{
  const request = requestAnimationFrame.bind(window);
  const count = () => { framesShown++; request(count); };
  window.framesShown = 0;
  request(count);
}</script>`;
/** Each play gets the same numbers. The function that it replaces is still called, so a recorder's cost there counts. */
const SAME_NUMBERS = `<script>{
  const { random } = Math;
  let state = 20260101;
  Math.random = () => (random(), (state = (state * 48271) % 2147483647) / 2147483647);
}</script>`;

interface Cost {
  readonly cpuMsAFrame: number;
  readonly framesASecond: number;
  readonly kilobytesAMinute: number;
  readonly eachPackedKilobytesAMinute: number;
}

const FAILED: Cost = {
  cpuMsAFrame: Number.NaN,
  framesASecond: Number.NaN,
  kilobytesAMinute: Number.NaN,
  eachPackedKilobytesAMinute: Number.NaN,
};

/** Times the first seconds, and sizes all of them. */
async function costOf(browser: Browser, folder: string, recorder: Recorder, seconds: number): Promise<Cost> {
  const page = await openOnSite(browser, folder, COUNT_FRAMES + recorder.tags + SAME_NUMBERS);
  const devtools = await page.context().newCDPSession(page);
  await devtools.send('Performance.enable', { timeDomain: 'threadTicks' });
  const sample = async () => {
    const [frames, pageMs] = await page.evaluate<[number, number]>('[framesShown, Date.now()]');
    const { metrics } = await devtools.send('Performance.getMetrics');
    return { frames, pageMs, cpuMs: metrics.find(({ name }) => name === 'ThreadTime')!.value * 1000, ms: Date.now() };
  };
  await play(page, controlsOf(folder), WARMING_SECONDS, 1);
  const before = await sample();
  await play(page, controlsOf(folder), TIMED_SECONDS, 2);
  const after = await sample();
  await play(page, controlsOf(folder), seconds - TIMED_SECONDS, 3);
  const growth = await recorder.growth?.(page, before.pageMs);
  const frames = after.frames - before.frames;
  const aMinute = (bytes = Number.NaN) => bytes / 1024 / ((growth?.ms ?? Number.NaN) / 60_000);
  return {
    cpuMsAFrame: (after.cpuMs - before.cpuMs) / frames,
    framesASecond: (frames * 1000) / (after.ms - before.ms),
    kilobytesAMinute: aMinute(growth?.bytes),
    eachPackedKilobytesAMinute: aMinute(growth?.eachPackedBytes),
  };
}

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    seconds: { type: 'string', default: '25' },
    rounds: { type: 'string', default: '3' },
    out: { type: 'string' },
  },
});
const [folder, ...chosen] = positionals;
const names = gamesIn(folder, chosen);
const seconds = positive('seconds', values.seconds);
if (seconds < TIMED_SECONDS) throw new Error(`--seconds must be at least ${TIMED_SECONDS}.`);
const rounds = positive('rounds', values.rounds);
const report = new Report(
  [
    'game',
    'Retick, KB a minute',
    'rrweb calls, KB a minute (times Retick)',
    'rrweb pictures, KB a minute (times Retick)',
    'each event packed alone, times Retick (calls, pictures)',
    'bare frame, ms',
    'Retick adds, ms (lowest to highest round)',
    'of the bare frame',
    'of a 60 Hz frame',
    'rrweb adds, ms (calls, pictures)',
    'frames a second (bare, Retick, calls, pictures)',
  ],
  values.out,
);
for (const name of names) {
  const measure = (kind: keyof typeof RECORDERS, length = TIMED_SECONDS): Promise<Cost> =>
    inFreshBrowser({ maxSeconds: WARMING_SECONDS + length + MAX_EXTRA_SECONDS }, ({ browser }) =>
      costOf(browser, resolve(folder!, name), RECORDERS[kind], length),
    ).catch((error) => {
      console.error(`${name}, ${kind}: ${failureOf(error)}`);
      process.exitCode = 1;
      return FAILED;
    });
  // One at a time, or each would slow the other. A machine's speed drifts, so each play stands between two bare ones.
  const bares = [await measure('bare')];
  const betweenBares = async (kind: keyof typeof RECORDERS, length?: number) => {
    const cost = await measure(kind, length);
    bares.push(await measure('bare'));
    return { ...cost, addedMs: cost.cpuMsAFrame - (bares.at(-2)!.cpuMsAFrame + bares.at(-1)!.cpuMsAFrame) / 2 };
  };
  const retick = await betweenBares('retick', seconds);
  const added = [retick.addedMs];
  while (added.length < rounds) added.push((await betweenBares('retick')).addedMs);
  const rrweb = [await betweenBares('calls', seconds), await betweenBares('pictures', seconds)];
  const [bareMs, addedMs] = [median(bares.map(({ cpuMsAFrame }) => cpuMsAFrame)), median(added)];
  const costs = [bares[0]!, retick, ...rrweb];
  const cells = [
    retick.kilobytesAMinute.toFixed(1),
    ...rrweb.map(({ kilobytesAMinute: it }) => `${it.toFixed(0)} (${(it / retick.kilobytesAMinute).toFixed(0)})`),
    rrweb.map((cost) => (cost.eachPackedKilobytesAMinute / retick.kilobytesAMinute).toFixed(0)).join(', '),
    bareMs.toFixed(2),
    `${addedMs.toFixed(2)} (${Math.min(...added).toFixed(2)} to ${Math.max(...added).toFixed(2)})`,
    `${((100 * addedMs) / bareMs).toFixed(0)}%`,
    `${((100 * addedMs) / FRAME_MS).toFixed(1)}%`,
    rrweb.map((cost) => cost.addedMs.toFixed(2)).join(', '),
    costs.map(({ framesASecond }) => framesASecond.toFixed(0)).join(', '),
  ];
  report.row([name, ...cells.map((cell) => cell.replace(/NaN%?/g, 'failed'))]);
}
process.exit();
