import { RetickError, type RuleError } from '../base/errors.ts';
import { completeSetup } from '../game/arguments.ts';
import { engineOf } from '../game/engine.ts';
import { seatsOf } from '../game/seats.ts';
import type { Change } from './changes.ts';
import { equal } from './equal.ts';
import type { Side } from './side-run.ts';
import { type Difference, Walker } from './walker.ts';

export interface DiffOptions {
  /** Paths to leave out, as in `world.enemies[*].glow`. */
  readonly ignore?: readonly string[];
}

export interface Divergence {
  readonly same: boolean;
  /**
   * The first tick at which the random state, the machines, the world, a resource or the game's events differ.
   * If only the outcomes differ, it is the last tick. If the scores differ only on the way, it is the first such tick.
   */
  readonly tick: number | null;
  readonly changes: readonly Change[];
  /** `length` means that one run is the other cut short. */
  readonly cause: 'seed' | 'players' | 'setup' | 'input' | 'rules' | 'length' | null;
  /** The first tick at which inputs, commands or moves differ, which may be earlier than any effect. */
  readonly inputTick: number | null;
  /** A rule failed on one side at `tick`. */
  readonly fault?: { readonly side: 'a' | 'b'; readonly error: RuleError };
}

/**
 * Finds the exact first tick at which two runs differ, even if the difference heals at once.
 *
 * @example const { tick, changes } = diff({ game, replay: a }, { game, replay: b })
 */
export function diff(a: Side, b: Side, options: DiffOptions = {}): Divergence {
  return new Walker(a, b, options).once(findDivergence);
}

/** Walks to the first difference and names its cause. `onProgress` gets the tick reached, now and then. */
export function findDivergence(walker: Walker, onProgress: (tick: number) => void = () => {}): Divergence {
  const inputTick = walker.partings[0] ?? null;
  const found = walker.search(onProgress);
  if (!found) return { same: true, tick: null, changes: [], cause: null, inputTick };
  const { byLength, ...difference } = found;
  return { same: false, ...difference, cause: byLength ? 'length' : causeOf(walker, found, inputTick), inputTick };
}

function causeOf(walker: Walker, { tick, changes }: Difference, inputTick: number | null): Divergence['cause'] {
  const [a, b] = [walker.a.side, walker.b.side];
  if (a.replay.seed !== b.replay.seed) return 'seed';
  if (a.replay.players !== b.replay.players && seatsOf(a.game, a.replay) !== seatsOf(b.game, b.replay))
    return 'players';
  // A script may leave out a default that a replay has stored.
  const [one, other] = [a, b].map(({ game, replay }) => completeSetup(game, replay.setup, engineOf(replay.engine)));
  if (!equal(a.replay.setup, b.replay.setup) && !equal(one, other)) return 'setup';
  if (inputTick === null || inputTick > tick || changes[0]?.path.startsWith('outcome')) return 'rules';
  if (walker.sameRules) return 'input';
  // Both differ: blame the rules if A's own log already comes out differently under B's.
  const log = { ...a.replay, ticks: tick, ending: undefined };
  const options = { ignore: [...(walker.options.ignore ?? []), 'outcome'], mayCompile: walker.options.mayCompile };
  try {
    return diff({ game: a.game, replay: log }, { game: b.game, replay: log }, options).same ? 'input' : 'rules';
  } catch (error) {
    if (error instanceof RetickError) return 'rules';
    throw error;
  }
}
