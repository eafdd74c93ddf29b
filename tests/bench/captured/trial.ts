import { writeFileSync } from 'node:fs';
import { setTimeout as delay } from 'node:timers/promises';
import { encodeReplay, type Replay } from '../../../engine/replay/index.ts';
import { timesOf } from '../../../viewer/capture/header.ts';
import { type Held, type Rig, startRig } from '../../capture/rig.ts';
import { controlsOf, play, WINDOW } from './controls.ts';
import { recordOnSite } from './own-site.ts';

export interface Trial {
  /** How many checkpoints held before the first that failed. */
  readonly matched: number;
  readonly checkpoints: number;
  readonly recordedSeconds: number;
  readonly kilobytesAMinute: number;
  /** With drawing off, in times real time. It leaves out the loading, and counts drawing the last picture. */
  readonly speed: number;
  readonly notes: readonly string[];
}

/** These games are strangers' code, and need nothing but their own files. */
const ONLY_LOOPBACK = '--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1';
const LOADING_MS = 2000;
const MAX_EXTRA_SECONDS = 45;

export interface TrialOptions {
  readonly seconds: number;
  /** Records with the script tag on a site of the game's own, and not in Retick's frame. */
  readonly isOnSite?: boolean;
  /** The replay and pictures of it are saved under names that start so. */
  readonly keepAs?: string;
}

async function inFreshBrowser<Result>(name: string, seconds: number, work: (rig: Rig) => Promise<Result>) {
  const rig = await startRig({ maxDelayMs: name === 'recording' ? 300 : 120, browserArgs: [ONLY_LOOPBACK] });
  const stalled = delay((seconds + MAX_EXTRA_SECONDS) * 1000, undefined, { ref: false }).then(() => {
    throw new Error(`The ${name} stalled.`);
  });
  return Promise.race([work(rig), stalled]).finally(rig.close);
}

async function recordInFrame(rig: Rig, folder: string): Promise<Pick<Held, 'page' | 'finish'>> {
  const { page, finish } = await rig.record(folder, { play: { isDriven: false }, context: { viewport: WINDOW } });
  // A game that reloads its page to play again has ended the recording itself.
  return { page, finish: () => page.evaluate('window.ending ?? held.pause(true)').then(finish) };
}

export async function tryGame(folder: string, { seconds, isOnSite, keepAs }: TrialOptions): Promise<Trial> {
  const replay = await inFreshBrowser('recording', seconds, async (rig) => {
    const { page, finish } = await (isOnSite ? recordOnSite(rig.browser, folder) : recordInFrame(rig, folder));
    await delay(LOADING_MS / 2);
    await play(page, controlsOf(folder), seconds);
    const recorded = await finish();
    if (keepAs) await page.screenshot({ path: `${keepAs}-played.png` });
    return recorded;
  });
  if (keepAs) writeFileSync(`${keepAs}.retick`, encodeReplay(replay));
  return inFreshBrowser('replay', seconds, (rig) => watch(rig, folder, replay, keepAs));
}

async function watch(rig: Rig, folder: string, replay: Replay, keepAs?: string): Promise<Trial> {
  const { ticks, tickRate, ending } = replay;
  const times = timesOf(replay);
  const watcher = await rig.watch(folder, replay, { context: { viewport: { width: 1280, height: 720 } } });
  const loadedTick = Math.max(
    0,
    times.findIndex((ms) => ms >= LOADING_MS),
  );
  await watcher.run({ toTick: loadedTick });
  const startedAt = performance.now();
  const { desync, leaks } = await watcher.run({ toTick: ticks });
  const tookMs = performance.now() - startedAt;
  if (keepAs) {
    await watcher.page.screenshot({ path: `${keepAs}-replayed.png`, clip: { x: 0, y: 0, ...WINDOW } });
    const thumbnail = await watcher.page.evaluate<string | undefined>('held.picture(450)');
    writeFileSync(`${keepAs}-thumbnail.jpg`, Buffer.from(thumbnail?.split(',')[1] ?? '', 'base64'));
  }
  const checkpoints = Math.ceil(ticks / tickRate);
  const recordedSeconds = times[ticks]! / 1000;
  return {
    matched: desync ? Math.ceil(desync.tick / tickRate) - 1 : checkpoints,
    checkpoints,
    recordedSeconds,
    kilobytesAMinute: encodeReplay(replay).length / 1024 / (recordedSeconds / 60),
    speed: (times[ticks]! - times[loadedTick]!) / tookMs,
    notes: [
      ...(Object.keys(ending ?? {}).length > 1 ? [`Ended: ${JSON.stringify(ending)}.`] : []),
      ...(desync ? [desync.cause] : []),
      ...leaks.map(({ api }) => `Leak: ${api}.`),
    ],
  };
}
