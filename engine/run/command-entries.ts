import { quote, RetickError } from '../base/errors.ts';
import { sortKeys } from '../base/json.ts';
import { isObject } from '../base/kinds.ts';
import { LIMITS } from '../base/limits.ts';
import { type CommandRules, checkCommand } from '../game/arguments.ts';
import { type Command, isMove } from '../game/state.ts';
import { findKeyFault, TOO_DEEP } from '../replay/bounds.ts';
import { sizeOfCommands } from '../replay/log.ts';
import type { CommandEntry } from '../replay/types.ts';

/** An entry lies deepest in the ending of a fault, in the JSON form: `{ ending: { commands: [entry] } }`. */
const ENTRY_DEPTH = 4;

/**
 * One tick's commands and moves as a replay stores them, and in the order in which it plays them.
 * Throws if the game refuses one, or if a file that held them would not open.
 */
export function entriesOfCommands(
  game: CommandRules,
  commands: readonly Command[],
  tick: number,
  players: number = LIMITS.players,
): CommandEntry[] {
  if (commands.length === 0) return [];
  const entries = commands.map((command) => {
    checkCommand(game, command, tick, players);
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

function checkReadable(entry: CommandEntry): void {
  const cause = findUnreadable(entry, ENTRY_DEPTH);
  if (!cause) return;
  const kind = isMove(entry) ? 'move' : 'command';
  throw new RetickError(
    `bad_${kind}`,
    `A replay cannot hold the ${kind} ${quote(entry.name)} at tick ${entry.tick}: ${cause}.`,
  );
}

/** Says what `parseJson` would refuse in a value that lies this deep. */
function findUnreadable(value: unknown, depth: number): string | undefined {
  if (!isObject(value)) return undefined;
  if (depth > LIMITS.nesting) return TOO_DEEP;
  return Object.entries(value)
    .map(([key, child]) => findKeyFault(key) ?? findUnreadable(child, depth + 1))
    .find(Boolean);
}
