import { RuleError } from '../base/errors.ts';
import { copy, deepFreeze } from '../base/json.ts';
import { type Engine, engineOf } from '../game/engine.ts';
import type { Game } from '../game/game.ts';
import type { Input } from '../game/input.ts';
import type { Command, GameEvent, Outcome, State } from '../game/state.ts';
import { isTransition } from '../game/statechart/machine-state.ts';
import type { MachineReader } from '../game/statechart/machines.ts';
import { hashValue, mix } from '../numbers/hash.ts';
import { type StartOptions, startUnfrozen } from './start.ts';
import { stepUnder } from './step.ts';
import { Ticker } from './ticker.ts';

/** `fast` mutates a private copy; `immer` runs `step` on every tick. */
export type TickMode = 'fast' | 'immer';

/** All that is needed to go on from a tick and reach the same checkpoints. */
export interface Keyframe<World = unknown> {
  /** The engine version. */
  readonly engine: number;
  readonly state: State<World>;
  /** Covers the game's events since the last whole second. */
  readonly eventsHash: number;
}

/** A game in motion: the one mutable object behind recording, seeking, verifying and diffing. */
export class Simulation<World = unknown> {
  readonly game: Game<World>;
  readonly engine: Engine;
  readonly mode: TickMode;
  /** The events of the current tick. Empty just after a keyframe was restored. */
  events: readonly GameEvent[] = [];
  /** Moves with the simulation: read it, but neither keep nor change it. */
  world: World;
  private ticker: Ticker;
  private eventsHash: number;

  /** Takes the keyframe's world as its own, so give it one that nothing else holds. */
  constructor(game: Game<World>, { engine, state, eventsHash }: Keyframe<World>, mode: TickMode = 'fast') {
    this.game = game;
    this.engine = engineOf(engine);
    this.mode = mode;
    this.world = state.world;
    this.ticker = new Ticker(
      game,
      {
        ...state,
        previousInputs: deepFreeze(state.previousInputs),
        machines: deepFreeze(state.machines),
      },
      this.engine,
    );
    this.eventsHash = eventsHash;
  }

  static start<World>(
    game: Game<World>,
    options: StartOptions & { readonly engine?: number },
    mode: TickMode = 'fast',
  ): Simulation<World> {
    const engine = engineOf(options.engine);
    const { state, events } = startUnfrozen(game, options, engine);
    const simulation = new Simulation(game, { engine: engine.version, state, eventsHash: 0 }, mode);
    simulation.note(events);
    return simulation;
  }

  static restore<World>(game: Game<World>, keyframe: Keyframe<World>, mode: TickMode = 'fast'): Simulation<World> {
    return new Simulation(game, copy(keyframe) as Keyframe<World>, mode);
  }

  get tick(): number {
    return this.ticker.context.tick;
  }

  get inputs(): readonly Input[] {
    return this.ticker.context.inputs;
  }

  get machines(): MachineReader {
    return this.ticker.machines;
  }

  get over(): boolean {
    return Boolean(this.askOutcome().over);
  }

  /** Runs one tick on complete inputs. After it throws, a fast simulation is half way through that tick and of no more use. */
  next(inputs: readonly Input[], commands: readonly Command[]): readonly GameEvent[] {
    const startsSecond = this.tick % this.game.tickRate === 0;
    const events =
      this.mode === 'fast' ? this.ticker.run(this.world, inputs, commands) : this.stepWithImmer(inputs, commands);
    if (startsSecond) this.eventsHash = 0;
    this.note(events);
    return events;
  }

  outcome(): Outcome {
    const outcome = this.askOutcome();
    return JSON.parse(
      JSON.stringify({
        ...outcome,
        score: Number.isFinite(outcome.score) ? outcome.score : 0,
        over: Boolean(outcome.over),
      }),
    );
  }

  /** Throws a `RuleError` unless the world is a tree of plain values. `step` has done so already. */
  check(): void {
    if (this.mode === 'immer') return;
    try {
      this.engine.check(this.world, 'world');
    } catch (error) {
      throw new RuleError(this.game.id, this.tick, error);
    }
  }

  /** Checks the world, then hashes it with the tick, the random state and this second's events. */
  checkpoint(): number {
    const world = this.mode === 'immer' ? this.engine.hash(this.world) : this.engine.hashIfSound(this.world);
    if (world === undefined) this.check();
    return mix(mix(mix(this.tick, hashValue(this.ticker.random)), world!), this.eventsHash) >>> 0;
  }

  /** The state without a copy: good until the next tick, for reading only. */
  peek(): State<World> {
    return this.ticker.save(this.world);
  }

  /** A checked, frozen state that is safe to keep. */
  snapshot(): State<World> {
    this.check();
    return deepFreeze(this.ticker.save(this.mode === 'fast' ? (copy(this.world) as World) : this.world));
  }

  keyframe(): Keyframe<World> {
    return { engine: this.engine.version, state: this.snapshot(), eventsHash: this.eventsHash };
  }

  /** A keyframe without a copy or a check: good until the next tick, for reading only. */
  peekKeyframe(): Keyframe<World> {
    return { engine: this.engine.version, state: this.peek(), eventsHash: this.eventsHash };
  }

  private stepWithImmer(inputs: readonly Input[], commands: readonly Command[]): readonly GameEvent[] {
    const { state, events } = stepUnder(this.engine, this.game, this.peek(), inputs, { commands });
    this.world = state.world;
    this.ticker = new Ticker(this.game, state, this.engine);
    return events;
  }

  private note(events: readonly GameEvent[]): void {
    this.events = events;
    for (let index = 0; index < events.length; index++) {
      const event = events[index]!;
      if (!isTransition(event)) this.eventsHash = mix(this.eventsHash, this.engine.hash(event));
    }
  }

  private askOutcome(): Outcome {
    try {
      const outcome = this.game.outcome(this.world, this.ticker.machines);
      if (typeof outcome !== 'object' || outcome === null) throw new Error('outcome must return { score, over }.');
      return outcome;
    } catch (error) {
      throw new RuleError(this.game.id, this.tick, error);
    }
  }
}
