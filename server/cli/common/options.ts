import { InvalidArgumentError, Option } from 'commander';
import { isTree, LIMITS, messageOf, type Tree } from '../../../engine/base/index.ts';
import { parseJson } from '../../../engine/replay/index.ts';

export const DEFAULT_DATA = '.retick';

/** `printResult` acts on it; a command only has to declare it. */
export function jsonOption(): Option {
  return new Option('--json', 'print the result as one JSON value');
}

export function dataOption(): Option {
  return new Option('--data <dir>', 'the folder that holds the store').default(DEFAULT_DATA);
}

export function gameOption(): Option {
  return new Option('--game <game>', "run under this code (a shipped game's id or a path), not the replay's own");
}

export function cartridgesOption(): Option {
  return new Option(
    '--cartridges <dir>',
    "look for the replay's code in this folder too; give only one that you trust",
  );
}

export function ignoreOption(): Option {
  return new Option('--ignore <path>', 'leave out a path, as in world.enemies[*].glow; may be repeated').argParser(
    collect,
  );
}

/** A parser for an option's value, as in `.option('--port <n>', '...', wholeNumber(0, 65535))`. */
export function wholeNumber(min: number, max: number): (text: string) => number {
  return (text) => {
    const value = /^\s*\+?\d+\s*$/.test(text) ? Number(text) : Number.NaN;
    if (value >= min && value <= max) return value;
    throw new InvalidArgumentError(`Give a whole number from ${min} to ${max}, in digits alone.`);
  };
}

export const parseSeed: (text: string) => number = wholeNumber(0, 2 ** 32 - 1);
export const parsePlayers: (text: string) => number = wholeNumber(1, LIMITS.players);
export const parseTick: (text: string) => number = wholeNumber(0, LIMITS.ticks);

export function jsonObject(text: string): Tree {
  const value = jsonValue(text);
  if (isTree(value)) return value;
  throw new InvalidArgumentError('Give a JSON object, as in \'{"level": 2}\'.');
}

export function jsonList(text: string): unknown[] {
  const value = jsonValue(text);
  if (Array.isArray(value)) return value;
  throw new InvalidArgumentError('Give a JSON list, in square brackets.');
}

/** A parser for an option that may be repeated. */
export function collect(value: string, earlier: readonly string[] = []): string[] {
  return [...earlier, value];
}

function jsonValue(text: string): unknown {
  try {
    return parseJson(text);
  } catch (error) {
    throw new InvalidArgumentError(messageOf(error));
  }
}
