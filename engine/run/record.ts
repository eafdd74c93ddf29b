import { quote, RetickError, RuleError } from '../base/errors.ts';
import { LIMITS } from '../base/limits.ts';
import { engineOf } from '../game/engine.ts';
import type { Game } from '../game/game.ts';
import type { PartialInput } from '../game/input.ts';
import { checkSeats } from '../game/seats.ts';
import { type GameEvent, type Move, type Outcome, type PartialMove, withMoves } from '../game/state.ts';
import { readCommands } from '../replay/entries.ts';
import type { CommandEntry, Replay, Script } from '../replay/types.ts';
import type { Simulation } from '../tick/simulation.ts';
import { botPlayers, checkBot } from './bots.ts';
import { Cursor, checkFits } from './cursor.ts';
import { Recorder, type RecorderOptions } from './recorder.ts';

export interface SealOptions extends Pick<RecorderOptions, 'cartridge' | 'checkEveryTick'> {
  /** Called with the events of each tick that has any. */
  onEvents?(events: readonly GameEvent[]): void;
}

export interface RecordOptions extends SealOptions, Pick<RecorderOptions, 'seed' | 'setup' | 'players'> {
  /** The most ticks to play; it ends early when the game is over. */
  readonly ticks: number;
  /** The bot for every player. */
  readonly bot: string;
  readonly commands?: readonly CommandEntry[];
  /** Played before the bot's own moves of the same tick. */
  readonly moves?: readonly (PartialMove & { readonly tick: number })[];
  /**
   * The engine version, for playing an old golden again.
   * @internal
   */
  readonly engine?: number;
}

export interface Recording {
  readonly replay: Replay;
  readonly outcome: Outcome;
  /** A rule failed. The replay ends just before that tick, and holds what was played on it. */
  readonly fault?: RuleError;
}

type Players = (simulation: Simulation, moves: Move[], cursor: Cursor) => readonly PartialInput[];

/**
 * Lets a bot play, through inputs and moves alone.
 *
 * @example const { replay, outcome } = record(game, { seed: 7, ticks: 3600, bot: 'random' })
 */
export function record(game: Game, options: RecordOptions): Recording {
  const { engine, seed, setup = {}, ticks, bot } = options;
  checkBot(game, bot);
  if (!Number.isInteger(ticks) || ticks < 0 || ticks > LIMITS.ticks) {
    throw new RetickError('bad_usage', `ticks must be a whole number from 0 to ${LIMITS.ticks}; got ${quote(ticks)}.`);
  }
  const script = {
    game: game.id,
    engine,
    seed,
    setup,
    players: checkSeats(game, options.players),
    ticks,
    inputs: [],
    ...readCommands(options, 1, ticks),
    playedBy: { bot },
  };
  checkFits(game, script);
  return play(game, script, options, () => botPlayers(game, bot, seed));
}

/** Plays a script, or a replay's inputs afresh, and gives it this game's checkpoints. A replay keeps its engine version. */
export function seal(game: Game, script: Script, options: SealOptions = {}): Recording {
  checkFits(game, script);
  return play(game, script, options, () => (_simulation, _moves, cursor) => cursor.inputs);
}

function play(game: Game, script: Script, options: SealOptions, makePlayers: () => Players): Recording {
  const { engine, seed, setup, players, parent, meta, playedBy = 'script' } = script;
  const { cartridge, checkEveryTick = !engineOf(engine).isExact, onEvents } = options;
  const recorder = Recorder.start(game, {
    engine,
    seed,
    setup,
    players,
    parent,
    meta,
    playedBy,
    cartridge,
    checkEveryTick,
    mode: 'fast',
  });
  try {
    const fault = playToEnd(recorder, script, makePlayers(), onEvents);
    recorder.quit();
    if (!fault || checkEveryTick)
      return { replay: recorder.replay, outcome: recorder.simulation.outcome(), ...(fault && { fault }) };
  } finally {
    recorder.dispose();
  }
  // Only a run that checks every tick knows the first bad one.
  return play(game, script, { cartridge, checkEveryTick: true }, makePlayers);
}

function playToEnd(
  recorder: Recorder,
  script: Script,
  players: Players,
  onEvents: SealOptions['onEvents'],
): RuleError | undefined {
  const cursor = new Cursor(recorder.simulation.game, script, 0, recorder.simulation.inputs);
  try {
    for (let { events } = recorder.simulation; ; ) {
      if (onEvents && events.length > 0) onEvents(events);
      if (recorder.ending || recorder.ticks >= script.ticks) break;
      cursor.next();
      const moves: Move[] = [];
      const inputs = players(recorder.simulation, moves, cursor);
      events = recorder.tick(inputs, withMoves(cursor.commands, moves));
    }
    recorder.simulation.check();
    return undefined;
  } catch (error) {
    if (error instanceof RuleError) return error;
    throw error;
  }
}
