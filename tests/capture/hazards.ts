import { expect } from 'vitest';
import type { RunResult } from '../../viewer/capture/contract.ts';
import type { Held, RecordSetting, Rig, Setting } from './rig.ts';

/** A page in tests/capture/pages that depends on one source, and gives what it saw to `retick.state`. */
export interface Hazard {
  readonly page: string;
  readonly recording?: RecordSetting;
  readonly watching?: Setting;
  /** By default, a second of frames. */
  play?(held: Held): Promise<unknown>;
  /** What the recorded state must hold, to show that the page really met its hazard. */
  readonly state: object;
}

/** Records the page, replays it elsewhere, and expects the same state and every checkpoint to hold. */
export async function checkHazard(rig: Rig, hazard: Hazard): Promise<RunResult> {
  const { page, play = (held) => held.frames(60) } = hazard;
  const player = await rig.record(page, hazard.recording);
  await player.frames(2);
  await play(player);
  await player.frames(2);
  const replay = await player.finish();
  const live = await player.frames(0);
  await player.close();
  expect(replay.ending).toEqual({ reason: 'quit' });
  expect(live.state).toMatchObject(hazard.state);

  const watcher = await rig.watch(page, replay, hazard.watching);
  const replayed = await watcher.run({ toTick: replay.ticks });
  await watcher.close();
  expect(replayed.state).toEqual(live.state);
  expect(replayed.desync).toBeUndefined();
  expect(replayed.tick).toBe(replay.ticks);
  return replayed;
}
