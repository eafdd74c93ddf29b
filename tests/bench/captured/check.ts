// The trial's second half: replays a game's runs in a fresh browser, at another window size.

import { readFileSync } from 'node:fs';
import { type Replay, readReplay } from '../../../engine/replay/index.ts';
import { timesOf } from '../../../viewer/capture/header.ts';
import { inFreshBrowser } from './browser.ts';
import { runsIn } from './record.ts';
import type { Watch, Watcher } from './watch.ts';

const MAX_DELAY_MS = 120;
const MAX_REPLAY_SECONDS = 150;
/** A run's first seconds wait for its files, so they are not timed. */
const LOADING_MS = 3000;
const FRAME_MS = 1000 / 60;

export interface Checked {
  /** How many checkpoints held before the first that failed. */
  readonly matched: number;
  readonly checkpoints: number;
  readonly ticks: number;
  readonly seconds: number;
  readonly bytes: number;
  /** The play that was timed. No frame counts for more than at 60 Hz, or a slow recording would seem fast to replay. */
  readonly timedMs: number;
  /** How long its replay took with drawing off, the last picture included. */
  readonly tookMs: number;
  readonly cpuMs: number;
  readonly notes: readonly string[];
}

export function checkGame(folder: string, kept: string, watch: Watch): Promise<Checked[]> {
  const files = runsIn(kept);
  if (files.length === 0) throw new Error('Nothing was recorded.');
  return inFreshBrowser({ maxSeconds: MAX_REPLAY_SECONDS, maxDelayMs: MAX_DELAY_MS }, async (rig) => {
    const runs: Checked[] = [];
    for (const file of files) runs.push(await checkRun(file, (replay) => watch(rig, folder, replay)));
    return runs;
  });
}

async function checkRun(file: string, open: (replay: Replay) => Promise<Watcher>): Promise<Checked> {
  const bytes = readFileSync(file);
  const { replay } = readReplay(bytes);
  const { ticks, tickRate, ending } = replay;
  const times = timesOf(replay);
  const watcher = await open(replay);
  const loadedTick = times.findLastIndex((ms) => ms < LOADING_MS);
  await watcher.run({ toTick: loadedTick });
  const cpuMsBefore = await watcher.cpuMs();
  const startedAt = performance.now();
  const { desync, leaks } = await watcher.run({ toTick: ticks });
  const tookMs = performance.now() - startedAt;
  const cpuMs = (await watcher.cpuMs()) - cpuMsBefore;
  // The picture only shows that the game was really played. Without a GPU it may take too long.
  await watcher.screenshot(file.replace(/retick$/, 'png')).catch(() => {});
  await watcher.close();
  const checkpoints = Math.ceil(ticks / tickRate);
  return {
    matched: desync ? Math.ceil(desync.tick / tickRate) - 1 : checkpoints,
    checkpoints,
    ticks,
    seconds: times[ticks]! / 1000,
    bytes: bytes.length,
    timedMs: Math.min(times[ticks]! - times[loadedTick]!, (ticks - loadedTick) * FRAME_MS),
    tookMs,
    cpuMs,
    notes: [
      ...(ending && 'message' in ending ? [`Ended: ${ending.message}`] : []),
      ...(desync ? [desync.cause] : []),
      ...leaks.map(({ api }) => `Leak: ${api}.`),
    ],
  };
}
