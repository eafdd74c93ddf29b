import { isTree, messageOf, type RuleError } from '../../../engine/base/index.ts';
import { isCaptured, type Script } from '../../../engine/replay/index.ts';
import type { StoppedError } from '../../pool/pool.ts';
import type { CrashKind } from '../../protocol/types.ts';

/** A crash as it was thrown, with places in the bundled code. */
export interface Thrown {
  readonly kind: CrashKind;
  readonly tick: number;
  readonly message: string;
  /** One stack, or for a hang several that were taken while it ran. */
  readonly stacks: readonly string[];
  /** Names the build of a view that Retick bundled. */
  readonly view?: number | undefined;
}

/** A crash with its place in the author's files. */
export interface Crash extends Omit<Thrown, 'stacks'> {
  readonly group: string;
  /** As in `hurt (enemies.ts:12:5)`. */
  readonly place: string | null;
}

export const MAX_MESSAGE_LENGTH = 500;
/** As many as a page logs. */
const MAX_PAGE_CRASHES = 10;
const MAX_STACK_LENGTH = 4000;

export function thrownBy(kind: CrashKind, tick: number, error: unknown): Thrown {
  const message = error instanceof Error ? `${error.name}: ${error.message}` : messageOf(error);
  return { kind, tick, message: message.replace(/^(RetickError|StateFault): /, ''), stacks: [stackOf(error)] };
}

export function thrownByRules({ tick, cause }: RuleError): Thrown {
  return thrownBy('rules', tick, cause);
}

/** A hang, or a run that passed a limit. */
export function thrownByStop(kind: CrashKind, { tick, reason, stacks }: StoppedError): Thrown {
  return { kind, tick, message: `The game was stopped: ${reason.replace(/ around .*/, '')}.`, stacks };
}

/** What a file says went wrong in the player's browser. Anyone can write a file, so its word on the rules is not taken. */
export function reportedIn(replay: Script): Thrown[] {
  const { viewCrash, commands, ticks } = replay;
  if (!isCaptured(replay)) {
    if (!viewCrash) return [];
    const { tick, message, stack, view } = viewCrash;
    return [{ kind: 'view', tick: Math.min(tick, ticks), message, stacks: [stack], view }];
  }
  return commands
    .filter(({ name }) => name === 'crash')
    .slice(0, MAX_PAGE_CRASHES)
    .flatMap(({ tick, args: [crash] = [] }): Thrown[] => {
      if (!isTree(crash) || typeof crash.message !== 'string') return [];
      const stack = typeof crash.stack === 'string' ? crash.stack.slice(0, MAX_STACK_LENGTH) : '';
      return [{ kind: 'page', tick, message: crash.message, stacks: [stack] }];
    });
}

/** The first cause comes first, since it is nearest to the fault. */
function stackOf(error: unknown, depth = 0): string {
  return error instanceof Error && depth < 5 ? `${stackOf(error.cause, depth + 1)}\n${error.stack}` : '';
}
