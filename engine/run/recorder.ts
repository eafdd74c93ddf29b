import { RetickError, RuleError } from '../base/errors.ts';
import { sortKeys } from '../base/json.ts';
import { LIMITS } from '../base/limits.ts';
import { completeSetup } from '../game/arguments.ts';
import type { Game } from '../game/game.ts';
import { completeInputs, type PartialInput, sameInput } from '../game/input.ts';
import { type Command, type GameEvent, NO_COMMANDS } from '../game/state.ts';
import { maxInputs } from '../replay/bounds.ts';
import type { Deflate } from '../replay/column.ts';
import { encodeChunks } from '../replay/encode.ts';
import { entryOfInput, inputOfEntry } from '../replay/entries.ts';
import { appendCommands, commandsBetween, countCommands, logBetween, sizeOfCommands } from '../replay/log.ts';
import {
  headerOf,
  type InputEntry,
  type Log,
  MAX_CRASH_TEXT_LENGTH,
  type Replay,
  type ReplayHeader,
} from '../replay/types.ts';
import { Simulation } from '../tick/simulation.ts';
import { inMode, type TickMode } from '../tick/tick-apart.ts';
import { entriesOfCommands } from './command-entries.ts';

export interface RecorderOptions
  extends Partial<Pick<ReplayHeader, 'engine' | 'setup' | 'players' | 'playedBy' | 'cartridge' | 'parent' | 'meta'>> {
  readonly seed: number;
  /** Live play begins with the default, `immer`. */
  readonly mode?: TickMode;
  /** With `fast`: false checks more cheaply, and may notice a fault some ticks late. */
  readonly checkEveryTick?: boolean;
  /** Makes what `flush` gives smaller. A server packs the whole file again when the session ends. */
  readonly deflate?: Deflate;
}

export const MAX_FAULT_MESSAGE_LENGTH = 2000;

/** Plays a game and keeps its replay. The rules see each input only as the replay stores it. */
export class Recorder<World = unknown> {
  simulation: Simulation<World>;
  /** Holds the checkpoints of whole seconds only; `replay` adds the last tick's. */
  private readonly log: Replay;
  private readonly maxInputs: number;
  private readonly deflate: Deflate | undefined;
  private commandBytes: number;
  private flushedTick: number | undefined;
  private flushedEnding = false;

  /** For a simulation that has played `past`. A new run begins with `start`. */
  constructor(simulation: Simulation<World>, options: RecorderOptions, past: Log & Pick<Replay, 'checkpoints'>) {
    const { id, version, tickRate, input, moves } = simulation.game;
    const { seed, setup = {}, playedBy = 'person', cartridge, parent, meta } = options;
    const { buttons, axes } = input;
    const header = {
      game: id,
      version,
      engine: simulation.engine.version,
      cartridge,
      seed,
      setup: sortKeys(setup),
      tickRate,
      players: simulation.players,
      buttons,
      axes,
      playedBy,
      parent,
      meta,
    };
    this.simulation = simulation;
    this.log = { ...headerOf(header), ticks: simulation.tick, ...past };
    // A live file names its format before the first move is made.
    if (Object.keys(moves).length > 0) this.log.moves ??= [];
    this.deflate = options.deflate;
    this.maxInputs = maxInputs(axes);
    this.commandBytes = sizeOfCommands(commandsBetween(past, 0, simulation.tick));
    if (simulation.over) this.log.ending = { reason: 'over' };
  }

  static start<World>(game: Game<World>, options: RecorderOptions): Recorder<World> {
    const simulation = checked(Simulation.start(game, options, inMode(options.mode ?? 'immer')), options);
    const setup = completeSetup(game, options.setup ?? {}, simulation.engine);
    try {
      return new Recorder(
        simulation,
        { ...options, setup },
        { inputs: [], commands: [], checkpoints: [simulation.checkpoint()] },
      );
    } catch (error) {
      simulation.dispose();
      throw error;
    }
  }

  get ticks(): number {
    return this.log.ticks;
  }

  get ending(): Replay['ending'] {
    return this.log.ending;
  }

  /** Another tick could pass one of the format's limits. */
  get full(): boolean {
    const { ticks, inputs, players } = this.log;
    return (
      ticks >= LIMITS.ticks || inputs.length + players > this.maxInputs || !this.hasRoomFor(1, LIMITS.tickMoveBytes)
    );
  }

  /** The replay so far. Later ticks do not change it. */
  get replay(): Replay {
    return { ...this.withLastCheckpoint(), ...logBetween(this.log, 0, this.ticks) };
  }

  /** Plays one tick; `commands` holds its moves too. If a rule fails, the replay ends before that tick with the fault noted, and the error is thrown on. */
  tick(partials: readonly PartialInput[], commands: readonly Command[] = NO_COMMANDS): readonly GameEvent[] {
    const { log, simulation } = this;
    const { game } = simulation;
    if (log.ending) throw new RetickError('bad_usage', `This recording ended at tick ${log.ticks}.`);
    const tick = log.ticks + 1;
    const entries = entriesOfCommands(game, commands, tick, log.players);
    const sizeBytes = sizeOfCommands(entries);
    if (this.full || !this.hasRoomFor(entries.length, sizeBytes))
      throw new RetickError('too_large', `This recording reached the limit of a replay at tick ${log.ticks}.`);
    const inputs = completeInputs(game.input, log.players, partials);
    const changes: InputEntry[] = [];
    inputs.forEach((input, player) => {
      if (!sameInput(input, simulation.inputs[player]!)) changes.push(entryOfInput(game.input, input, tick, player));
    });
    try {
      const events = simulation.next(changes.length > 0 ? inputs : simulation.inputs, entries);
      const { over } = simulation;
      if (over) simulation.check();
      if (tick % game.tickRate === 0) log.checkpoints.push(simulation.checkpoint());
      log.inputs.push(...changes);
      appendCommands(log, entries);
      this.commandBytes += sizeBytes;
      log.ticks = tick;
      if (over) log.ending = { reason: 'over' };
      return events;
    } catch (error) {
      if (!(error instanceof RuleError)) throw error;
      const failed: Log = { inputs: changes, commands: [] };
      appendCommands(failed, entries);
      log.ending = { reason: 'fault', message: error.message.slice(0, MAX_FAULT_MESSAGE_LENGTH), ...failed };
      if (simulation.tick !== log.ticks || simulation.resources) {
        simulation.dispose();
        this.simulation = playAgain(game, log);
      }
      throw error;
    }
  }

  /** Goes on in the fast mode. The replay is the same either way. */
  takeFastPath(): void {
    const before = this.simulation;
    this.simulation = checked(Simulation.restore(before.game, before.keyframe()), {});
    before.dispose();
  }

  /** Frees the game's resources. Read `replay` or call `flush` first. */
  dispose(): void {
    this.simulation.dispose();
  }

  /** Keeps the run's first error of its view. The run goes on. */
  noteViewCrash(error: unknown, stack: string = (error as Error | undefined)?.stack ?? '', view?: number): void {
    const cut = (text: unknown): string => String(text).slice(0, MAX_CRASH_TEXT_LENGTH);
    this.log.viewCrash ??= { tick: this.log.ticks, message: cut(error), stack: cut(stack), view };
  }

  quit(): void {
    this.log.ending ??= { reason: 'quit' };
  }

  /** The bytes that are new since the last call, if any. Joined in order they are a `.retick` file. */
  flush(): Uint8Array<ArrayBuffer> | undefined {
    const { ticks, ending } = this.log;
    if (this.flushedEnding || (ticks === this.flushedTick && !ending)) return undefined;
    const bytes = encodeChunks(this.withLastCheckpoint(), this.flushedTick, this.deflate);
    this.flushedTick = ticks;
    this.flushedEnding = ending !== undefined;
    return bytes;
  }

  private hasRoomFor(commands: number, sizeBytes: number): boolean {
    return (
      countCommands(this.log) + commands <= LIMITS.commands && this.commandBytes + sizeBytes <= LIMITS.commandBytes
    );
  }

  private withLastCheckpoint(): Replay {
    const { log } = this;
    const last = log.ticks % log.tickRate === 0 ? [] : [this.simulation.checkpoint()];
    return { ...log, checkpoints: log.checkpoints.concat(last) };
  }
}

/** A fault leaves a simulation half way through its tick, so the last whole one is reached from the start. */
function playAgain<World>(game: Game<World>, log: Replay): Simulation<World> {
  const simulation = Simulation.start(game, log);
  for (let tick = 0; tick < log.ticks; tick++) {
    const inputs = [...simulation.inputs];
    for (const entry of logBetween(log, tick, tick + 1).inputs) inputs[entry.player] = inputOfEntry(game.input, entry);
    simulation.next(inputs, commandsBetween(log, tick, tick + 1));
  }
  return simulation;
}

/** Whoever plays a replay again relies on its recorder to have checked every tick. */
export function checked<World>(
  simulation: Simulation<World>,
  { checkEveryTick = true }: Partial<RecorderOptions>,
): Simulation<World> {
  if (checkEveryTick) simulation.checks = 'full';
  else simulation.distrust();
  return simulation;
}
