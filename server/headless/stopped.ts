import { RetickError } from '../../engine/base/index.ts';

/** A page hung, crashed or left. */
export class PageStoppedError extends RetickError {
  readonly tick: number;

  constructor(game: string, tick: number, cause: string) {
    super('rule_fault', `${game} was stopped after tick ${tick}: ${cause}.`);
    this.tick = tick;
  }
}
