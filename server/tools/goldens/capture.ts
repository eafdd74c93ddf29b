import { LIMITS, RetickError } from '../../../engine/base/index.ts';
import { type Outcome, seatsOf } from '../../../engine/game/index.ts';
import type { Replay, Script } from '../../../engine/replay/index.ts';
import { record, seal } from '../../../engine/run/index.ts';
import { describePlayer } from '../../base/text.ts';
import type { Cartridge } from '../../cartridges/cartridge.ts';
import { freshGame } from '../../cartridges/load.ts';
import { cartridgeOf, defineTask, type Task } from '../../pool/task.ts';
import { withFaultTick } from '../fault-tick.ts';
import type { RunFacts } from './summary.ts';
import { Tally } from './tally.ts';

export interface CaptureJob {
  readonly cartridge: Cartridge;
  readonly script: Script;
  /** Left out, it becomes the milestones that the run reaches, or else every type of event in it. */
  readonly reach?: readonly string[];
  /** Lets the bot that played it play again, in place of its inputs and moves. */
  readonly afresh?: boolean;
}

export interface Capture {
  readonly replay: Replay;
  readonly reach: readonly string[];
  readonly unreached: readonly string[];
  readonly recorded: RunFacts;
}

/** A bot that played to the end may need longer under new rules. */
const MAX_RERUN_FACTOR = 3;

export const captureTask: Task<CaptureJob, Capture> = defineTask(import.meta.url, 'captureTask', capture, {
  cartridgeOf,
  load: async () => (await import('./page.ts')).capture,
});

async function capture({ cartridge, script, reach, afresh }: CaptureJob): Promise<Capture> {
  const game = await freshGame(cartridge);
  const tally = new Tally(game, reach ?? []);
  const options = { cartridge: cartridge.hash, checkEveryTick: false, onEvents: tally.onEvents };
  const { engine, seed, setup, commands, playedBy, ending } = script;
  const ticks = ending?.reason === 'over' ? Math.min(LIMITS.ticks, script.ticks * MAX_RERUN_FACTOR) : script.ticks;
  const { replay, outcome, fault } =
    afresh && typeof playedBy === 'object' && !script.parent
      ? record(game, {
          ...options,
          engine,
          seed,
          setup,
          players: seatsOf(game, script),
          commands,
          ticks,
          bot: playedBy.bot,
        })
      : seal(game, withFaultTick(script), options);
  if (fault) throw new RetickError('rule_fault', fault.message, { cause: fault });

  const types = [...tally.counts.keys()].sort();
  const milestones = types.filter((type) => game.milestones.includes(type));
  return summarize(replay, outcome, tally, reach, milestones.length > 0 ? milestones : types);
}

/** Without a `reach`, the run must reach the `usual` types of event. */
export function summarize(
  replay: Replay,
  outcome: Outcome,
  tally: Tally,
  reach: readonly string[] | undefined,
  usual: readonly string[],
): Capture {
  const types = [...tally.counts.keys()].sort();
  const wanted = reach ?? usual.filter((type) => /^[^=\s]+$/.test(type));
  return {
    replay,
    reach: wanted,
    unreached: tally.missing,
    recorded: {
      version: replay.version,
      playedBy: describePlayer(replay.playedBy),
      seed: replay.seed,
      ticks: replay.ticks,
      outcome,
      reachedAt: Object.fromEntries(wanted.map((text) => [text, tally.reachedAt.get(text)!])),
      events: Object.fromEntries(types.map((type) => [type, tally.counts.get(type)!])),
    },
  };
}
