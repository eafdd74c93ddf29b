import { quote, RetickError } from '../base/errors.ts';
import { sortKeys } from '../base/json.ts';
import { LIMITS } from '../base/limits.ts';
import { checkCommand } from '../game/arguments.ts';
import type { Game } from '../game/game.ts';
import { type Command, isMove } from '../game/state.ts';
import { sizeOfCommands } from '../replay/log.ts';
import { parseJson } from '../replay/parse-json.ts';
import type { CommandEntry } from '../replay/types.ts';

/**
 * One tick's commands and moves as a replay stores them, and in the order in which it plays them.
 * Throws if the game refuses one, or if a file that held them would not open.
 */
export function entriesOfCommands(game: Game, commands: readonly Command[], tick: number): CommandEntry[] {
  if (commands.length === 0) return [];
  const entries = commands.map((command) => {
    checkCommand(game, command, tick);
    return {
      tick,
      ...(isMove(command) && { player: command.player }),
      name: command.name,
      args: sortKeys(command.args),
    };
  });
  const moves = entries.filter(isMove);
  const sizeBytes = sizeOfCommands(moves);
  if (sizeBytes > LIMITS.tickMoveBytes)
    throw new RetickError(
      'too_large',
      `The moves at tick ${tick} take ${sizeBytes} bytes; the limit for one tick is ${LIMITS.tickMoveBytes}.`,
    );
  for (const entry of entries) checkReadable(entry);
  return [...entries.filter((entry) => !isMove(entry)), ...moves];
}

/** An entry lies deepest in the ending of a fault, in the JSON form. */
function checkReadable(entry: CommandEntry): void {
  try {
    parseJson(JSON.stringify({ ending: { commands: [entry] } }));
  } catch (error) {
    const kind = isMove(entry) ? 'move' : 'command';
    const cause = (error as Error).message.replace(/^.*?: /, '');
    throw new RetickError(
      `bad_${kind}`,
      `A replay cannot hold the ${kind} ${quote(entry.name)} at tick ${entry.tick}: ${cause}`,
    );
  }
}
