// Bundled into one script that runs in every JavaScript runtime, with nothing but the language itself.
import './bare-shell.ts';
import { type Bundle, HOST_MODULES, openRules } from '../../engine/game/index.ts';
import type { Replay } from '../../engine/replay/types.ts';
import { seal } from '../../engine/run/record.ts';

export interface Probed {
  checkpoints: number[];
  error?: string;
}

/** Plays each log afresh. The caller compares the checkpoints, so a runtime cannot pass by doing nothing. */
export function probe(jobs: { bundle: Bundle; replays: Replay[] }[]): Probed[] {
  return jobs.flatMap(({ bundle, replays }) => {
    const game = openRules(bundle, replays[0]!.game, HOST_MODULES);
    return replays.map((log) => {
      const { replay, fault } = seal(game, log, { checkEveryTick: false });
      return { checkpoints: replay.checkpoints, error: fault?.message };
    });
  });
}
