import { cutTo, jsonOf, oneLine } from './text.ts';

export type ErrorCode =
  | 'bad_game'
  | 'bad_setup'
  | 'bad_command'
  | 'bad_move'
  | 'bad_input'
  | 'bad_replay'
  | 'bad_usage'
  | 'foreign_file'
  | 'damaged_file'
  | 'too_new'
  | 'too_large'
  | 'wrong_game'
  | 'unknown_game'
  | 'missing_cartridge'
  | 'rule_fault';

/** A failure with a known cause. Its message is one line, fit to show to a user. */
export class RetickError extends Error {
  override name = 'RetickError';
  readonly code: ErrorCode;

  constructor(code: ErrorCode, message: string, options?: ErrorOptions) {
    super(message, options);
    this.code = code;
  }
}

/** A game's own code threw, or left a state that cannot be replayed. `cause` holds what it threw. */
export class RuleError extends RetickError {
  override name = 'RuleError';
  readonly game: string;
  readonly tick: number;

  constructor(game: string, tick: number, cause: unknown) {
    super('rule_fault', `${game} failed at tick ${tick}: ${oneLine(messageOf(cause))}`, { cause });
    this.game = game;
    this.tick = tick;
  }
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** Quotes a value for a message: short, on one line, and free of control characters. */
export function quote(value: unknown): string {
  return cutTo(jsonOf(value), 60);
}

/** A name that someone chose, in quotes unless it is one plain word, so that it cannot pass for the words around it. */
export function quoteName(name: string): string {
  return /^[\w-]+$/.test(name) ? name : quote(name);
}

export function listChoices(choices: readonly unknown[]): string {
  return choices.length > 0 ? choices.join(', ') : 'none';
}
