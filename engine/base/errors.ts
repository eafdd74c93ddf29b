export type ErrorCode =
  | 'bad_game'
  | 'bad_setup'
  | 'bad_command'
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
    super('rule_fault', `${game} failed at tick ${tick}: ${messageOf(cause)}`, { cause });
    this.game = game;
    this.tick = tick;
  }
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** Quotes a value for a message: short, on one line, and free of control characters. */
export function quote(value: unknown): string {
  const text = JSON.stringify(value) ?? String(value);
  return text.length > 60 ? `${text.slice(0, 57)}...` : text;
}

export function listChoices(choices: readonly unknown[]): string {
  return choices.length > 0 ? choices.join(', ') : 'none';
}
