// Bundled into one script that runs in every JavaScript runtime, with nothing but the language itself.
import './bare-shell.ts';
import { type Bundle, HOST_MODULES, openRules, prepare } from '../../engine/game/index.ts';
import type { Replay } from '../../engine/replay/types.ts';
import { seal } from '../../engine/run/record.ts';

export interface Probed {
  checkpoints: number[];
  error?: string;
}

/** Plays each log afresh. The caller compares the checkpoints, so a runtime cannot pass by doing nothing. */
export async function probe(jobs: { bundle: Bundle; replays: Replay[] }[]): Promise<Probed[]> {
  const results: Probed[] = [];
  for (const { bundle, replays } of jobs) {
    for (const log of replays) {
      const game = await prepare(openRules(bundle, log.game, HOST_MODULES));
      const { replay, fault } = seal(game, log, { checkEveryTick: false });
      results.push({ checkpoints: replay.checkpoints, error: fault?.message });
    }
  }
  return results;
}
