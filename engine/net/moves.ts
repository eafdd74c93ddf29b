import { RetickError } from '../base/errors.ts';
import { LIMITS } from '../base/limits.ts';
import type { JsonSchema } from '../base/schema.ts';
import type { CommandRules } from '../game/arguments.ts';
import type { Game } from '../game/game.ts';
import type { Move } from '../game/state.ts';
import { sizeOfCommands } from '../replay/log.ts';
import type { MoveEntry } from '../replay/types.ts';
import { entriesOfCommands } from '../run/command-entries.ts';

/** The arguments of a game's moves as JSON, for a relay, which has none of the game's code. */
export type MoveSchemas = Readonly<Record<string, { readonly args?: readonly JsonSchema[] }>>;

/** A seat plays one move a tick, so more wait their turn. */
export const MAX_WAITING_MOVES = 256;

export function movesOf(game: Game): MoveSchemas {
  return Object.fromEntries(Object.entries(game.moves).map(([name, { args }]) => [name, args ? { args } : {}]));
}

/** The move as a replay stores it. Throws if the game refuses it, or if it takes more than one seat's share of a tick. */
export function checkMove(rules: CommandRules, move: Move, tick: number, players: number): MoveEntry {
  const entry = entriesOfCommands(rules, [move], tick, players)[0] as MoveEntry;
  // A late move is played on a later tick, which may have more digits.
  const sizeBytes = sizeOfCommands([{ ...entry, tick: LIMITS.ticks }]);
  const limit = Math.floor(LIMITS.tickMoveBytes / players);
  if (sizeBytes <= limit) return entry;
  throw new RetickError(
    'too_large',
    `The move at tick ${tick} takes ${sizeBytes} bytes; with ${players} players the limit is ${limit}.`,
  );
}
