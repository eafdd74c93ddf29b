import { Console } from 'node:console';
import { CommanderError } from 'commander';
import { escapeUnseen, oneLine, RetickError } from '../../../engine/base/index.ts';
import { describeError } from '../../cartridges/places.ts';

export const EXIT = { done: 0, found: 1, badInput: 2 } as const;

let wantsJson = false;
let printedJson = false;

/** From here on standard output holds one JSON value, whatever a game logs. */
export function useJson(): void {
  wantsJson = true;
  globalThis.console = new Console(process.stderr);
}

/** Writes a command's result: `value` under `--json`, and otherwise the text. */
export function printResult(value: unknown, text: string | (() => string)): void {
  if (wantsJson) printJson(value);
  else print(typeof text === 'string' ? text : text());
}

/** For a command that has printed its text as it went: writes `value`, under `--json` only. */
export function printJson(value: unknown): void {
  if (!wantsJson) return;
  printedJson = true;
  process.stdout.write(`${escapeUnseen(JSON.stringify(value, null, 2))}\n`);
}

/** Writes text for a person: on standard output, or on standard error under `--json`. */
export function print(text: string): void {
  (wantsJson ? process.stderr : process.stdout).write(`${escapeUnseen(text)}\n`);
}

/** Writes a warning or progress on standard error, as one line whatever a file's name or text holds. */
export function note(text: string): void {
  process.stderr.write(`${oneLine(text)}\n`);
}

/** Says which of these options were given, although they have no effect here. */
export function noteUnused(options: Readonly<Record<string, unknown>>, reason: string): void {
  for (const [flag, value] of Object.entries(options))
    if (value !== undefined) note(`--${flag} has no effect ${reason}.`);
}

/** Sets the exit status. The gravest one stands. */
export function exitWith(status: (typeof EXIT)[keyof typeof EXIT]): void {
  process.exitCode = Math.max(Number(process.exitCode ?? 0), status);
}

/** A game's fault is a finding; every other error is bad input. */
export function statusOf(error: unknown): typeof EXIT.found | typeof EXIT.badInput {
  return error instanceof RetickError && error.code === 'rule_fault' ? EXIT.found : EXIT.badInput;
}

/** Ends a command that threw, with one line and no stack trace unless RETICK_DEBUG is set. */
export function reportFailure(error: unknown): void {
  const isUsage = error instanceof CommanderError;
  if (isUsage && error.exitCode === 0) return;
  exitWith(statusOf(error));
  if (isUsage && error.code === 'commander.help') return;
  const message = describeError(error).replace(/^error: /, '');
  note(`retick: ${message}`);
  if (process.env.RETICK_DEBUG) console.error(error);
  const code = error instanceof RetickError ? error.code : isUsage ? 'bad_usage' : 'failed';
  if (!printedJson) printJson({ code, message });
}
