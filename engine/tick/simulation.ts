import { RuleError } from '../base/errors.ts';
import { deepFreeze, duplicate } from '../base/json.ts';
import { type Engine, engineOf } from '../game/engine.ts';
import type { Game } from '../game/game.ts';
import type { Input } from '../game/input.ts';
import type { LiveResources } from '../game/live-resources.ts';
import { checkOutcome, checkScore, storedOutcome } from '../game/outcome.ts';
import { openResources } from '../game/ready.ts';
import type { Command, GameEvent, Outcome, State } from '../game/state.ts';
import { isTransition } from '../game/statechart/machine-state.ts';
import type { MachineReader } from '../game/statechart/machines.ts';
import { hashValue, mix } from '../numbers/hash.ts';
import { checkWorld } from './check-world.ts';
import { coveredByCheckpoints, readerOf } from './machine-views.ts';
import { type StartOptions, startUnfrozen } from './start.ts';
import type { TickApart, TickMode } from './tick-apart.ts';
import { Ticker } from './ticker.ts';
import { Watch } from './watch.ts';

/**
 * How each tick's state is checked. `none` is for a replay, whose recorder has done so. `quick` may name a tick that
 * is too late, so after a fault play again with `full`.
 */
export type TickChecks = 'none' | 'quick' | 'full';

/** All that is needed to go on from a tick and reach the same checkpoints. */
export interface Keyframe<World = unknown> {
  /** The engine version. */
  readonly engine: number;
  readonly state: State<World>;
  /** Covers the game's events since the last whole second. */
  readonly eventsHash: number;
}

/** A game in motion: the one mutable object behind recording, seeking, verifying and diffing. Dispose of it after use. */
export class Simulation<World = unknown> {
  readonly game: Game<World>;
  readonly engine: Engine;
  readonly mode: TickMode;
  readonly machines: MachineReader = readerOf(() => this.ticker.machines);
  /** Undefined for a game that has none. They stay live in both tick modes. */
  readonly resources: LiveResources | undefined;
  checks: TickChecks;
  /** The events of the current tick. Empty just after a keyframe was restored. */
  events: readonly GameEvent[] = [];
  /** Moves with the simulation: read it, but neither keep nor change it. Hand it to a game's code through `read`. */
  world: World;
  private readonly apart: TickApart | undefined;
  private ticker: Ticker;
  private eventsHash: number;
  private readonly watch = new Watch();
  /** The watch has seen the world as it now stands. */
  private isWatched = false;

  /** Takes the keyframe's world as its own, so give it one that nothing else holds. `apart` comes from `inMode`. */
  constructor(
    game: Game<World>,
    { engine, state, eventsHash }: Keyframe<World>,
    apart?: TickApart,
    resources = openResources(game, state.tick, state),
  ) {
    this.game = game;
    this.engine = engineOf(engine);
    this.apart = apart;
    this.mode = apart ? 'immer' : 'fast';
    this.checks = apart ? 'full' : 'none';
    this.world = state.world;
    deepFreeze([state.previousInputs, state.machines]);
    this.resources = resources;
    this.ticker = new Ticker(game, state, this.engine, this.resources);
    this.eventsHash = eventsHash;
  }

  static start<World>(
    game: Game<World>,
    options: StartOptions & { readonly engine?: number },
    apart?: TickApart,
  ): Simulation<World> {
    const engine = engineOf(options.engine);
    const { state, events, resources } = startUnfrozen(game, options, engine);
    const simulation = new Simulation(game, { engine: engine.version, state, eventsHash: 0 }, apart, resources);
    simulation.note(events);
    return simulation;
  }

  static restore<World>(game: Game<World>, keyframe: Keyframe<World>, apart?: TickApart): Simulation<World> {
    return new Simulation(game, duplicate(keyframe), apart);
  }

  get tick(): number {
    return this.ticker.context.tick;
  }

  get inputs(): readonly Input[] {
    return this.ticker.context.inputs;
  }

  /** The number of seats. */
  get players(): number {
    return this.inputs.length;
  }

  /** Unlike `peek`, it runs none of the game's code, so it also works after a fault. */
  get machineStates(): State['machines'] {
    return this.ticker.machines.save();
  }

  get over(): boolean {
    return Boolean(this.askOutcome(this.isStrict ? checkOutcome : (answer) => answer).over);
  }

  get score(): number {
    return this.askOutcome(checkScore).score || 0;
  }

  /** Not a copy. It throws for what `outcome()` would refuse. */
  get checkedOutcome(): Outcome {
    return this.askOutcome(checkOutcome);
  }

  /** For reading only. */
  get randomWords(): Uint32Array {
    return this.ticker.randomWords;
  }

  /** For ticks that nobody has checked under these rules. Engine 1 never did, so there it changes nothing. */
  distrust(): void {
    if (this.checks === 'none' && this.engine.isExact) this.checks = 'quick';
  }

  /** Runs one tick on complete inputs; `commands` holds its moves too. After it throws, a simulation that is fast or has resources is half way through that tick and of no more use. */
  next(inputs: readonly Input[], commands: readonly Command[]): readonly GameEvent[] {
    this.isWatched = false;
    const startsSecond = this.tick % this.game.tickRate === 0;
    const events = this.apart ? this.runApart(this.apart, inputs, commands) : this.runInPlace(inputs, commands);
    if (startsSecond) this.eventsHash = 0;
    this.note(events);
    return events;
  }

  outcome(): Outcome {
    return this.askOutcome((answer) => storedOutcome(this.engine.checkOutcome(answer)));
  }

  /** Hands the world to code that may only read it, such as a bot. Throws, naming `reader`, if it writes. */
  read<Result>(reader: string, read: (world: World, machines: MachineReader, resources?: unknown) => Result): Result {
    if (!this.isWatched) this.watch.look(this.world as object);
    this.isWatched = false;
    const run = (resources?: unknown): Result => read(this.world, this.machines, resources);
    const result = this.resources ? this.resources.read(reader, run) : run();
    this.isWatched = !this.watch.look(this.world as object);
    if (this.isWatched) return result;
    throw new Error(`${reader} changed the world, which it may only read. Work on a copy, as in [...list].sort().`);
  }

  /** Throws a `RuleError` unless a copy of the world would be just like it. A tick in the immer mode has done so. */
  check(): void {
    if (this.mode === 'fast') checkWorld(this.game, this.tick, this.world, this.engine.worldRules);
  }

  /** Hashes the world with the tick, the random state, this second's events and, from engine 2 on, the machines, `score`, `over` and the resources. */
  checkpoint(): number {
    const { engine, ticker } = this;
    const hash = mix(mix(mix(this.tick, hashValue(ticker.random)), this.hashWorld()), this.eventsHash);
    if (!engine.isExact) return hash >>> 0;
    const { score, over } = this.askOutcome(checkScore);
    const covered = [coveredByCheckpoints(this.machineStates), score || 0, Boolean(over)];
    return mix(hash, engine.hash([...covered, ...(this.resources?.hashes() ?? [])])) >>> 0;
  }

  /** The state for showing, without a copy or the saved resources: good until the next tick, for reading only. */
  peek(): State<World> {
    const state = this.ticker.save(this.world);
    return this.resources ? { ...state, resources: this.resources.inspect() } : state;
  }

  /** A checked, frozen state that is safe to keep. */
  snapshot(): State<World> {
    this.check();
    return deepFreeze({ ...this.ticker.save(duplicate(this.world)), ...this.resources?.snapshot() });
  }

  keyframe(): Keyframe<World> {
    return { engine: this.engine.version, state: this.snapshot(), eventsHash: this.eventsHash };
  }

  /** A keyframe without a copy or a check: good until the next tick, for reading only. */
  peekKeyframe(): Keyframe<World> {
    const state = { ...this.ticker.save(this.world), ...(this.resources && { savedResources: this.resources.save() }) };
    return { engine: this.engine.version, state, eventsHash: this.eventsHash };
  }

  /** Frees the resources, if the game has any. It is then of no more use. */
  dispose(): void {
    this.resources?.dispose();
  }

  /** The outcome too is checked on every tick, and must leave the world alone. */
  private get isStrict(): boolean {
    return this.checks !== 'none' && this.engine.isExact;
  }

  /** Checks the world as it hashes it, so that a keyframe of this tick is true even in a replay that nobody checked. */
  private hashWorld(): number {
    const { hash, hashIfSound } = this.engine;
    try {
      const world = (this.mode === 'fast' ? hashIfSound : hash)(this.world);
      if (world !== undefined) return world;
    } catch {
      // The check names the cause.
    }
    this.check();
    return hash(this.world);
  }

  private runInPlace(inputs: readonly Input[], commands: readonly Command[]): readonly GameEvent[] {
    const events = this.ticker.run(this.world, inputs, commands);
    if (this.checks === 'none') return events;
    if (!this.engine.isExact) this.check();
    else {
      try {
        this.watch.check(this.world as object, this.checks === 'full' || this.tick % this.game.tickRate === 0);
      } catch (error) {
        throw new RuleError(this.game.id, this.tick, error);
      }
      this.isWatched = true;
    }
    return events;
  }

  private runApart(apart: TickApart, inputs: readonly Input[], commands: readonly Command[]): readonly GameEvent[] {
    const { state, events } = apart(
      this.engine,
      this.game,
      this.ticker.save(this.world),
      inputs,
      commands,
      this.resources,
    );
    this.world = state.world;
    this.ticker = new Ticker(this.game, state, this.engine, this.resources);
    return events;
  }

  private note(events: readonly GameEvent[]): void {
    this.events = events;
    for (let index = 0; index < events.length; index++) {
      const event = events[index]!;
      if (!isTransition(event)) this.eventsHash = mix(this.eventsHash, this.engine.hash(event));
    }
  }

  private askOutcome(finish: (answer: Outcome) => Outcome): Outcome {
    const { game } = this;
    try {
      const answer = this.isStrict
        ? this.read('outcome', (world, machines, resources) => game.outcome(world, machines, resources))
        : game.outcome(this.world, this.engine.isExact ? this.machines : this.ticker.machines, this.resources?.live);
      if (typeof answer !== 'object' || answer === null) throw new Error('outcome must return { score, over }.');
      return finish(answer);
    } catch (error) {
      if (this.resources) this.resources.hasFailed = true;
      throw new RuleError(game.id, this.tick, error);
    }
  }
}
