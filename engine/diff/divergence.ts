import { RetickError, RuleError } from '../base/errors.ts';
import { copy } from '../base/json.ts';
import type { Game } from '../game/game.ts';
import { isTransition } from '../game/statechart/machine-state.ts';
import type { Script } from '../replay/types.ts';
import { checkFits } from '../run/cursor.ts';
import { Playback } from '../run/playback.ts';
import { Simulation } from '../tick/simulation.ts';
import { type Change, equal, listChanges } from './changes.ts';
import { type Ignored, parseIgnored } from './ignore.ts';
import { ticksWhereLogsPart } from './log-difference.ts';

/** A log and the rules to run it under. Give both sides the same `game` object if their rules are the same. */
export interface Side {
  readonly game: Game;
  readonly replay: Script;
}

export interface DiffOptions {
  /** Paths to leave out, as in `world.enemies[*].glow`. */
  readonly ignore?: readonly string[];
}

export interface Divergence {
  readonly same: boolean;
  /** The first tick at which the random state, the machines, the world or the game's events differ. */
  readonly tick: number | null;
  readonly changes: readonly Change[];
  /** `length` means that one run is the other cut short. */
  readonly cause: 'seed' | 'setup' | 'input' | 'rules' | 'length' | null;
  /** The first tick at which inputs or commands differ, which may be earlier than any effect. */
  readonly inputTick: number | null;
  /** A rule failed on one side at `tick`. */
  readonly fault?: { readonly side: 'a' | 'b'; readonly error: RuleError };
}

type Found = Pick<Divergence, 'changes' | 'fault'> & { readonly tick: number; readonly byLength?: boolean };

const MIN_SKIP_TICKS = 30;
const TICKS_A_SLICE = 240;

/**
 * Finds the exact first tick at which two runs differ, even if the difference heals at once.
 *
 * @example const { tick, changes } = diff({ game, replay: a }, { game, replay: b })
 */
export function diff(a: Side, b: Side, options: DiffOptions = {}): Divergence {
  const search = searchDivergence(a, b, options);
  for (;;) {
    const next = search.next();
    if (next.done) return next.value;
  }
}

/** `diff` in slices: it yields the tick reached, so that a worker can show progress and answer others. */
export function* searchDivergence(a: Side, b: Side, options: DiffOptions = {}): Generator<number, Divergence> {
  if (a.replay.game !== b.replay.game) {
    throw new RetickError('wrong_game', `These are replays of different games, ${a.replay.game} and ${b.replay.game}.`);
  }
  const ignored = parseIgnored(options.ignore);
  for (const { game, replay } of [a, b]) checkFits(game, replay);
  const partings = ticksWhereLogsPart(a.replay, b.replay);
  const inputTick = partings[0] ?? null;
  const found = yield* walk(a, b, ignored, partings);
  if (!found) return { same: true, tick: null, changes: [], cause: null, inputTick };
  const { byLength, ...difference } = found;
  return { same: false, ...difference, cause: byLength ? 'length' : causeOf(a, b, found.tick, inputTick), inputTick };
}

function* walk(a: Side, b: Side, ignored: Ignored, partings: readonly number[]): Generator<number, Found | undefined> {
  let side: 'a' | 'b' = 'a';
  let parting = 0;
  try {
    const left = Playback.start(a.game, a.replay);
    side = 'b';
    let right = Playback.start(b.game, b.replay);
    for (;;) {
      const { tick } = left.simulation;
      const [one, other] = [comparable(left.simulation), comparable(right.simulation)];
      if (!equal(one, other, ignored)) {
        // A value such as NaN differs even from itself, and is the fault of the side that stored it.
        side = 'a';
        left.checked(() => left.simulation.check());
        side = 'b';
        right.checked(() => right.simulation.check());
        return { tick, changes: copy(listChanges(one, other, ignored)) };
      }
      if (left.done || right.done) return left.done && right.done ? undefined : unequalLengths(left, right);
      if (tick % TICKS_A_SLICE === 0) yield tick;

      // Equal states under the same rules stay equal until the logs part, so one side can run for both.
      while ((partings[parting] ?? Infinity) <= tick) parting++;
      const lastSharedTick = Math.min((partings[parting] ?? Infinity) - 1, a.replay.ticks, b.replay.ticks);
      side = 'a';
      if (
        a.game === b.game &&
        lastSharedTick - tick >= MIN_SKIP_TICKS &&
        isSameKeyframe(left.simulation, right.simulation)
      ) {
        while (left.simulation.tick < lastSharedTick && !left.done)
          yield left.runTo(Math.min(lastSharedTick, left.simulation.tick + TICKS_A_SLICE)).simulation.tick;
        right = new Playback(
          Simulation.restore(
            b.game,
            left.checked(() => left.simulation.keyframe()),
          ),
          b.replay,
        );
        right.simulation.events = left.simulation.events;
        continue;
      }
      left.next();
      side = 'b';
      right.next();
    }
  } catch (error) {
    if (!(error instanceof RuleError)) throw error;
    return { tick: error.tick, changes: [], fault: { side, error } };
  }
}

/** All that a comparison looks at, good until the next tick. */
export function comparable(simulation: Simulation): unknown {
  const { random, machines, world } = simulation.peek();
  return { world, machines, events: simulation.events.filter((event) => !isTransition(event)), random };
}

/** Compared as text, because key order is state too. */
function isSameKeyframe(one: Simulation, other: Simulation): boolean {
  return equal(one.inputs, other.inputs) && JSON.stringify(one.peek()) === JSON.stringify(other.peek());
}

function unequalLengths(left: Playback, right: Playback): Found {
  const { tick } = left.simulation;
  const [a, b] = [left.simulation.over, right.simulation.over];
  if (a !== b) return { tick, changes: [{ path: 'outcome.over', a, b, kind: 'value' }] };
  return {
    tick: tick + 1,
    changes: [{ path: 'ticks', a: left.script.ticks, b: right.script.ticks, kind: 'value' }],
    byLength: true,
  };
}

function causeOf(a: Side, b: Side, tick: number, inputTick: number | null): Divergence['cause'] {
  if (a.replay.seed !== b.replay.seed) return 'seed';
  if (!equal(a.replay.setup, b.replay.setup)) return 'setup';
  if (inputTick === null || inputTick > tick) return 'rules';
  if (a.game === b.game) return 'input';
  // Both differ: blame the rules if A's own log already comes out differently under B's.
  const log = { ...a.replay, ticks: tick };
  try {
    return diff({ game: a.game, replay: log }, { game: b.game, replay: log }).same ? 'input' : 'rules';
  } catch (error) {
    if (error instanceof RetickError) return 'rules';
    throw error;
  }
}
