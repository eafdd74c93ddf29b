import { NO_TICK, RetickError } from '../../engine/base/index.ts';
import type { Limits, Report } from './messages.ts';
import type { Death } from './runner.ts';

/** What V8 says as it aborts, for a full heap and for an array or a table that can grow no further. */
const OUT_OF_MEMORY = /out of memory|invalid (size|array length|table size)/i;

/** A game's code ended its process, or the pool stopped it from outside. */
export class StoppedError extends RetickError {
  readonly tick: number;
  /** The cause alone, as in "it passed its time limit of 60 s". */
  readonly reason: string;
  /** Of an endless loop, at several moments. */
  readonly stacks: readonly string[];

  constructor(game: string, tick: number, cause: string, stacks: readonly string[] = []) {
    super('rule_fault', `${game} was stopped ${tick === NO_TICK ? 'before it began' : `at tick ${tick}`}: ${cause}.`);
    this.tick = Math.max(0, tick);
    this.reason = cause;
    this.stacks = stacks;
  }
}

/** A process that never began its task is the machine's trouble, and not the game's. */
export function stoppedError(game: string, death: Death, limits: Limits): Error {
  const { report, status, lastWords } = death;
  if (!report?.task) return new Error(`A process for ${game} could not start (${status}). ${lastWords}`);
  return new StoppedError(game, report.tick, causeOf(report, death, limits), report.stacks);
}

function causeOf({ passed, place, tick }: Report, { status, lastWords }: Death, limits: Limits): string {
  if (passed === 'stallMilliseconds') {
    const what = tick === NO_TICK ? 'its code did not load' : 'the tick did not return';
    return `${what} within ${limits[passed] / 1000} s. Look for an endless loop${place ? ` around ${place}` : ''}`;
  }
  if (passed === 'timeLimitMilliseconds') return `it passed its time limit of ${Math.round(limits[passed] / 1000)} s`;
  if (passed || OUT_OF_MEMORY.test(lastWords)) return `it passed its memory limit of ${limits.memoryMegabytes} MB`;
  return typeof status === 'number' ? `it ended its process with status ${status}` : `its process died of ${status}`;
}
