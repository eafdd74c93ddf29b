import { isMove } from '../game/state.ts';
import { utf8 } from './bytes.ts';
import { type CommandEntry, entriesBetween, type Log, type ReadonlyLog } from './types.ts';

/** The part of a log later than `after`, up to and including `until`. */
export function logBetween({ inputs, commands, moves }: ReadonlyLog, after: number, until: number): Log {
  return {
    inputs: entriesBetween(inputs, after, until),
    commands: entriesBetween(commands, after, until),
    ...(moves && { moves: entriesBetween(moves, after, until) }),
  };
}

/** The commands and the moves of those ticks, in the order of play: on each tick, the commands come first. */
export function commandsBetween(
  { commands, moves = [] }: Pick<ReadonlyLog, 'commands' | 'moves'>,
  after: number,
  until: number,
): CommandEntry[] {
  return [commands, moves].flatMap((list) => entriesBetween(list, after, until)).sort((a, b) => a.tick - b.tick);
}

/** Adds each command or move to the end of its own list. */
export function appendCommands(log: Omit<Log, 'inputs'>, entries: readonly CommandEntry[]): void {
  for (const entry of entries) {
    if (!isMove(entry)) log.commands.push(entry);
    else if (log.moves) log.moves.push(entry);
    else log.moves = [entry];
  }
}

export function countCommands({ commands, moves }: Pick<ReadonlyLog, 'commands' | 'moves'>): number {
  return commands.length + (moves?.length ?? 0);
}

/** What these commands and moves count towards a replay's limit. */
export function sizeOfCommands(entries: readonly unknown[]): number {
  return entries.length > 0 ? utf8(JSON.stringify(entries)).length : 0;
}
