import { messageOf, RetickError, RuleError } from '../../../engine/base/index.ts';
import { type Change, comparable, equal, type Ignored, listChanges, parseIgnored } from '../../../engine/diff/index.ts';
import type { Game, GameEvent, Outcome } from '../../../engine/game/index.ts';
import { isTransition, type MachineStates } from '../../../engine/game/index.ts';
import type { Script } from '../../../engine/replay/index.ts';
import { decodeReplay } from '../../../engine/replay/index.ts';
import { Playback, retryFault } from '../../../engine/run/index.ts';
import type { Cartridge } from '../../cartridges/cartridge.ts';
import { describeError, sharedGame } from '../../cartridges/load.ts';
import { defineTask, type Task } from '../../pool/task.ts';
import { type Assessment, changed, crashed, IDENTICAL, type Onset, skipped, statesOf } from './assessment.ts';

/** One side's run. It keeps a failure instead of throwing it, so that the other side can go on. */
class Run {
  readonly events: GameEvent[] = [];
  playback: Playback | undefined;
  failure: RetickError | undefined;
  outcome: Outcome | null = null;
  done = false;
  private readonly gameId: string;

  constructor(game: Game, replay: Script) {
    this.gameId = game.id;
    try {
      this.playback = Playback.start(game, replay);
      this.note(this.playback);
    } catch (error) {
      this.fail(error);
    }
  }

  get tick(): number {
    return this.playback?.simulation.tick ?? 0;
  }

  get failedTick(): number {
    return this.failure instanceof RuleError ? this.failure.tick : 0;
  }

  get machines(): MachineStates {
    return this.playback?.simulation.peek().machines ?? {};
  }

  next(): void {
    try {
      this.playback!.next();
      this.note(this.playback!);
    } catch (error) {
      this.fail(error);
    }
  }

  /** False, and the run has failed, unless the world is a tree of plain values. */
  isSound(): boolean {
    try {
      this.playback!.checked(() => this.playback!.simulation.check());
    } catch (error) {
      this.fail(error);
    }
    return !this.failure;
  }

  finish(): void {
    while (!this.done) this.next();
    if (this.failure) return;
    try {
      const { simulation, script } = this.playback!;
      this.outcome = simulation.outcome();
      retryFault(simulation, script);
    } catch (error) {
      this.fail(error);
    }
  }

  private note(playback: Playback): void {
    const { events } = playback.simulation;
    for (let index = 0; index < events.length; index++) {
      if (!isTransition(events[index]!)) this.events.push(events[index]!);
    }
    this.done = playback.audit();
  }

  private fail(error: unknown): void {
    this.failure = error instanceof RetickError ? error : new RuleError(this.gameId, this.tick, error);
    this.done = true;
  }
}

/**
 * Classes what new code does to one replay. It gives the answers of `diff` and `compareBehaviour`
 * together, but runs each side once where those two would run it twice.
 */
export function assess(before: Game, after: Game, replay: Script, ignore: readonly string[] = []): Assessment {
  const ignored = parseIgnored(ignore);
  const [a, b] = [new Run(before, replay), new Run(after, replay)];
  const onset = runToDivergence(a, b, ignored);
  const parting = { tick: Math.min(a.tick, b.tick), states: statesOf(a.machines) };
  a.finish();
  b.finish();

  if (a.failure && !(a.failure instanceof RuleError)) return skipped(a.failure.message);
  if (a.playback?.desync) return skipped('It does not match its checkpoints on the cartridge that the store has.');
  const failsAlike = a.failure?.message === b.failure?.message;
  if (b.failure && !failsAlike) {
    return crashed({
      tick: b.failedTick,
      onsetTick: Math.min(onset?.tick ?? Infinity, b.failedTick),
      cause: messageOf(b.failure.cause ?? b.failure),
      message: describeError(b.failure),
      states: statesOf(b.machines),
    });
  }
  const behavesAlike =
    failsAlike &&
    a.tick === b.tick &&
    equal(a.outcome, b.outcome) &&
    equal({ events: a.events }, { events: b.events }, ignored);
  if (onset) return changed(behavesAlike ? 'state' : 'behaviour', onset);
  if (behavesAlike) return IDENTICAL;
  // Every state that both sides reached is equal, so what differs is how the run ends.
  const ending: Change = failsAlike
    ? (listChanges(a.outcome, b.outcome, [], 'outcome')[0] ?? { path: 'ticks', a: a.tick, b: b.tick, kind: 'value' })
    : { path: 'fault', a: a.failure?.message, b: null, kind: 'value' };
  return changed('behaviour', { ...parting, change: ending });
}

function runToDivergence(a: Run, b: Run, ignored: Ignored): Onset | undefined {
  while (!a.failure && !b.failure) {
    const [one, other] = [comparable(a.playback!.simulation), comparable(b.playback!.simulation)];
    if (!equal(one, other, ignored)) {
      if (!a.isSound() || !b.isSound()) break;
      // The worlds move on, so the values are copied now.
      const change = JSON.parse(JSON.stringify(listChanges(one, other, ignored)[0]));
      return { tick: a.tick, change, states: statesOf(a.machines, a.playback!.simulation.events, change) };
    }
    if (a.done || b.done) break;
    a.next();
    b.next();
  }
  return undefined;
}

export interface AssessInput {
  readonly before: Cartridge;
  readonly after: Cartridge;
  readonly file: Uint8Array;
  readonly ignore: readonly string[];
}

export const assessTask: Task<AssessInput, Assessment> = defineTask(
  import.meta.url,
  'assessTask',
  ({ before, after, file, ignore }) => assess(sharedGame(before), sharedGame(after), decodeReplay(file).replay, ignore),
);
