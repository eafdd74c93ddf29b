// Bundled into one script that runs on every engine, with nothing but the language itself.
import './bare-shell.ts';
import { type Bundle, openRules } from '../../engine/cartridge.ts';
import { seal } from '../../engine/record.ts';
import type { Replay } from '../../engine/replay/types.ts';

export interface Probed {
  checkpoints: number[];
  error?: string;
}

/** Plays each log afresh. The caller compares the checkpoints, so an engine cannot pass by doing nothing. */
export function probe(jobs: { bundle: Bundle; replays: Replay[] }[]): Probed[] {
  return jobs.flatMap(({ bundle, replays }) => {
    const game = openRules(bundle, replays[0]!.game);
    return replays.map((log) => {
      const { replay, fault } = seal(game, log, { checkEveryTick: false });
      return { checkpoints: replay.checkpoints, error: fault?.message };
    });
  });
}
