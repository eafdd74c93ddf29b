import { RetickError } from '../base/errors.ts';
import { checkCommand, completeSetup } from '../game/arguments.ts';
import { engineOf } from '../game/engine.ts';
import type { Game } from '../game/game.ts';
import type { Input } from '../game/input.ts';
import { checkSeats, seatsOf } from '../game/seats.ts';
import { type Command, NO_COMMANDS } from '../game/state.ts';
import { checkInputsFit, inputOfEntry } from '../replay/entries.ts';
import { commandsBetween } from '../replay/log.ts';
import { indexAfter, isCaptured, isSealed, type ReadonlyLog, type Script } from '../replay/types.ts';

/** Refuses, before any tick runs, a log that asks for something that the game does not have. */
export function checkFits(game: Game, script: Script): void {
  if (isCaptured(script)) {
    throw new RetickError(
      'wrong_game',
      `This replay was captured from the web page of ${script.game}, so only a browser can play it. Give the page's folder as the game.`,
    );
  }
  if (script.game !== game.id)
    throw new RetickError('wrong_game', `This is a replay of ${script.game}, not of ${game.id}.`);
  if (isSealed(script) && script.tickRate !== game.tickRate) {
    throw new RetickError(
      'wrong_game',
      `This replay runs at ${script.tickRate} ticks a second, but this code of ${game.id} at ${game.tickRate}.`,
    );
  }
  completeSetup(game, script.setup, engineOf(script.engine));
  if (!isSealed(script) && script.players! > game.players) checkSeats(game, script.players);
  const players = seatsOf(game, script);
  const owner = players < game.seats.max ? `${game.id} with "players": ${players}` : game.id;
  checkInputsFit(script.inputs, game.input, players, owner);
  for (const command of commandsBetween(script, -Infinity, Infinity))
    checkCommand(game, command, command.tick, players);
}

/** Walks a log tick by tick. The log may grow while it is walked, as a live one does. */
export class Cursor {
  /** The same array for as long as no input changes. */
  inputs: readonly Input[];
  /** This tick's commands, and then its moves. */
  commands: readonly Command[] = NO_COMMANDS;
  private readonly game: Game;
  private readonly script: ReadonlyLog;
  private tick: number;
  private inputIndex: number;
  private commandIndex = 0;
  private moveIndex = 0;

  /** Stands at `tick`, where `inputs` hold. */
  constructor(game: Game, script: ReadonlyLog, tick: number, inputs: readonly Input[]) {
    this.game = game;
    this.script = script;
    this.tick = tick;
    this.inputs = inputs;
    this.inputIndex = indexAfter(script.inputs, tick);
    this.passCommands();
  }

  next(): void {
    const { inputs: entries, commands, moves } = this.script;
    const tick = ++this.tick;
    while (this.inputIndex < entries.length && entries[this.inputIndex]!.tick === tick) {
      const entry = entries[this.inputIndex++]!;
      const inputs = [...this.inputs];
      inputs[entry.player] = inputOfEntry(this.game.input, entry);
      this.inputs = inputs;
    }
    this.commands = NO_COMMANDS;
    if (commands[this.commandIndex]?.tick !== tick && moves?.[this.moveIndex]?.tick !== tick) return;
    this.commands = commandsBetween(this.script, tick - 1, tick);
    this.passCommands();
  }

  private passCommands(): void {
    const { commands, moves = [] } = this.script;
    this.commandIndex = indexAfter(commands, this.tick);
    this.moveIndex = indexAfter(moves, this.tick);
  }
}
