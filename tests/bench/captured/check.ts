// The trial's second half: replays a game's runs in a fresh browser, at another window size.

import { readFileSync } from 'node:fs';
import { readReplay } from '../../../engine/replay/index.ts';
import { timesOf } from '../../../viewer/capture/header.ts';
import type { Rig } from '../../capture/rig.ts';
import { inFreshBrowser } from './browser.ts';
import { WINDOW } from './controls.ts';
import { runsIn } from './record.ts';

const MAX_DELAY_MS = 120;
const MAX_REPLAY_SECONDS = 75;
const MAX_PICTURE_MS = 3000;
/** A run's first seconds wait for its files, so they are not timed. */
const LOADING_MS = 3000;

export interface Checked {
  /** How many checkpoints held before the first that failed. */
  readonly matched: number;
  readonly checkpoints: number;
  readonly ticks: number;
  readonly seconds: number;
  readonly bytes: number;
  /** The play that was timed, and how long its replay took with drawing off, the last picture included. */
  readonly timedMs: number;
  readonly tookMs: number;
  readonly notes: readonly string[];
}

export function checkGame(folder: string, kept: string): Promise<Checked[]> {
  const files = runsIn(kept);
  if (files.length === 0) throw new Error('Nothing was recorded.');
  return inFreshBrowser({ maxSeconds: MAX_REPLAY_SECONDS, maxDelayMs: MAX_DELAY_MS }, async (rig) => {
    const runs: Checked[] = [];
    for (const file of files) runs.push(await checkRun(rig, folder, file));
    return runs;
  });
}

async function checkRun(rig: Rig, folder: string, file: string): Promise<Checked> {
  const bytes = readFileSync(file);
  const { replay } = readReplay(bytes);
  const { ticks, tickRate, ending } = replay;
  const times = timesOf(replay);
  const watcher = await rig.watch(folder, replay, { context: { viewport: { width: 1280, height: 720 } } });
  const loadedTick = times.findLastIndex((ms) => ms < LOADING_MS);
  await watcher.run({ toTick: loadedTick });
  const startedAt = performance.now();
  const { desync, leaks } = await watcher.run({ toTick: ticks });
  const tookMs = performance.now() - startedAt;
  const picture = { path: file.replace(/retick$/, 'png'), clip: { x: 0, y: 0, ...WINDOW }, timeout: MAX_PICTURE_MS };
  // The picture only shows that the game was really played. Without a GPU it may take too long.
  await watcher.page.screenshot(picture).catch(() => {});
  await watcher.close();
  const checkpoints = Math.ceil(ticks / tickRate);
  return {
    matched: desync ? Math.ceil(desync.tick / tickRate) - 1 : checkpoints,
    checkpoints,
    ticks,
    seconds: times[ticks]! / 1000,
    bytes: bytes.length,
    timedMs: times[ticks]! - times[loadedTick]!,
    tookMs,
    notes: [
      ...(ending && 'message' in ending ? [`Ended: ${ending.message}`] : []),
      ...(desync ? [desync.cause] : []),
      ...leaks.map(({ api }) => `Leak: ${api}.`),
    ],
  };
}
