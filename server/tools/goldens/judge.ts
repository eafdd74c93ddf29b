import { RuleError } from '../../../engine/base/index.ts';
import {
  type Change,
  diff,
  findDivergence,
  listChanges,
  parseIgnored,
  type Side,
  Walker,
} from '../../../engine/diff/index.ts';
import type { GameEvent, Outcome } from '../../../engine/game/index.ts';
import { activePaths, engineOf } from '../../../engine/game/index.ts';
import type { Replay } from '../../../engine/replay/index.ts';
import { Playback, verify } from '../../../engine/run/index.ts';
import { describeDesync } from '../../base/text.ts';
import type { Cartridge } from '../../cartridges/cartridge.ts';
import { freshGame } from '../../cartridges/load.ts';
import { describeError } from '../../cartridges/places.ts';
import type { Pictures } from '../../headless/pictures.ts';
import { defineTask, type Task } from '../../pool/task.ts';
import { type Coverage, Tally } from './tally.ts';

export interface Trial {
  readonly replay: Replay;
  readonly reach: readonly string[];
  /** From the summary. No checkpoint covers the outcome's details. */
  readonly outcome: Outcome;
  readonly current: Cartridge;
  readonly frozen: Cartridge | undefined;
  readonly ignore: readonly string[];
}

export interface Pair<Value> {
  readonly expected: Value;
  readonly actual: Value;
}

/** One side's surroundings at the first tick that differs. */
export interface Moment {
  /** The active states of each machine instance. */
  readonly machines: Readonly<Record<string, readonly string[]>>;
  readonly events: readonly GameEvent[];
}

export interface Judgement {
  readonly ok: boolean;
  /** The first tick that differs. Without the frozen cartridge it is the first checkpoint that failed. */
  readonly tick: number | null;
  /** `a` is the expected value and `b` the actual one. */
  readonly changes: readonly Change[];
  /** `state` means that events, length and outcome are the same. Null if nothing differs, or if that is unknown. */
  readonly kind: 'state' | 'behaviour' | null;
  /** What went wrong, where the changes do not say it. */
  readonly problem?: string;
  /** The events to reach that did not happen. */
  readonly unreached: readonly string[];
  readonly moment?: Pair<Moment>;
  /** Where the machines first differ, if that is before `tick`. It often holds the cause. */
  readonly earlier?: { readonly tick: number; readonly changes: readonly Change[] };
  /** The first of the game's events that differs; null on a side that has no more. */
  readonly firstEvent?: Pair<GameEvent | null>;
  readonly end?: Pair<{ readonly ticks: number; readonly outcome: Outcome | null }>;
  /** For a captured game: `a` is the expected frame and `b` the actual one. */
  readonly pictures?: Pictures;
  readonly coverage: Coverage;
}

type Mismatch = Omit<Judgement, 'ok' | 'unreached' | 'coverage'>;

const NEARBY_SECONDS = 2;
const MAX_EVENTS_EACH_WAY = 3;

export const judgeTask: Task<Trial, Judgement> = defineTask(import.meta.url, 'judgeTask', judge, {
  cartridgeOf: ({ current }) => current,
  load: async () => (await import('./page.ts')).judge,
});

async function judge(trial: Trial): Promise<Judgement> {
  const { replay, current, frozen } = trial;
  const game = await freshGame(current);
  const tally = new Tally(game, trial.reach);
  const { ticks, outcome, desync, fault } = verify(game, replay, { onEvents: tally.onEvents });
  const end = { expected: { ticks: replay.ticks, outcome: trial.outcome }, actual: { ticks, outcome } };
  const problem = fault && describeError(fault);
  const canCompare = frozen !== undefined && frozen.hash !== current.hash;

  // Checkpoints stand a second apart, so changed code is compared on every tick: a difference may heal between two.
  let mismatch = canCompare ? await findMismatch(frozen, trial) : undefined;
  if (!mismatch && desync && !(canCompare && trial.ignore.length > 0)) {
    let cause = `its cartridge ${replay.cartridge?.slice(0, 12)} is missing, so the exact tick and fields are unknown`;
    if (frozen)
      cause =
        'the code that recorded it fails there too, so the game is not deterministic or the file was altered. Run retick doctor';
    mismatch = { tick: desync.tick, changes: [], kind: null, problem: `${describeDesync(desync)}; ${cause}.` };
  }
  if (!mismatch && fault) mismatch = { tick: fault.tick, changes: [], kind: 'behaviour' };
  const changes = listChanges({ outcome: trial.outcome }, { outcome }, parseIgnored(trial.ignore));
  if (!mismatch && changes.length > 0) mismatch = { tick: ticks, changes, kind: 'behaviour' };

  const { missing: unreached, coverage } = tally;
  if (!mismatch) return { ok: unreached.length === 0, tick: null, changes: [], kind: null, unreached, coverage };
  return { ok: false, ...mismatch, ...(problem && { problem }), unreached, end, coverage };
}

/** A difference in the world says more than one in the machines, so that is the one to report if there are both. */
async function findMismatch(frozen: Cartridge, trial: Trial): Promise<Mismatch | undefined> {
  if (!engineOf(trial.replay.engine).isExact) return compare(frozen, trial, ['machines']);
  const first = await compare(frozen, trial, []);
  const isInMachines = first?.changes.some(({ path }) => path.startsWith('machines'));
  return (isInMachines && (await compare(frozen, trial, ['machines']))) || first;
}

async function compare(expected: Cartridge, trial: Trial, hidden: readonly string[]): Promise<Mismatch | undefined> {
  const { current: actual, replay, ignore: ignored } = trial;
  const side = async (cartridge: Cartridge, ticks = replay.ticks): Promise<Side> => ({
    game: await freshGame(cartridge),
    replay: { ...replay, ticks },
  });
  const walker = new Walker(await side(expected), await side(actual), {
    ignore: [...ignored, ...hidden],
    seesStateNames: false,
  });
  const { tick, changes, fault, sequel } = walker.once(() => {
    const found = findDivergence(walker);
    return { ...found, sequel: found.tick === null ? undefined : walker.playOn(found.tick) };
  });
  if (tick === null) return undefined;
  const { alike, firstEvent } = sequel!;
  const before = (cartridge: Cartridge): Promise<Side> => side(cartridge, Math.max(0, tick - 1));
  const earlier = diff(await before(expected), await before(actual), {
    ignore: [...ignored, 'world', 'resources', 'random', 'events', 'outcome'],
  });
  return {
    tick,
    changes,
    kind: alike && !fault ? 'state' : 'behaviour',
    ...(fault && { problem: describeError(fault.error) }),
    moment: { expected: momentAt(await side(expected), tick), actual: momentAt(await side(actual), tick) },
    ...(earlier.tick !== null && earlier.tick < tick && { earlier: { tick: earlier.tick, changes: earlier.changes } }),
    ...(firstEvent && { firstEvent: { expected: firstEvent.a, actual: firstEvent.b } }),
  };
}

function momentAt({ game, replay }: Side, tick: number): Moment {
  const span = NEARBY_SECONDS * game.tickRate;
  const nearby: GameEvent[] = [];
  let machines: Moment['machines'] = {};
  try {
    Playback.start(game, replay).once((playback) => {
      for (const { simulation } = playback.runTo(tick - span); ; playback.next()) {
        nearby.push(...simulation.events);
        const reader = simulation.machines;
        if (simulation.tick <= tick)
          machines = Object.fromEntries(reader.keys().map((key) => [key, activePaths(reader.value(key))]));
        if (playback.done || simulation.tick >= tick + span) break;
      }
    });
  } catch (error) {
    // The fault is reported by itself; what led up to it still helps.
    if (!(error instanceof RuleError)) throw error;
  }
  const events = [
    ...nearby.filter((event) => event.tick < tick).slice(-MAX_EVENTS_EACH_WAY),
    ...nearby.filter((event) => event.tick >= tick).slice(0, MAX_EVENTS_EACH_WAY),
  ];
  return { machines, events };
}
