import { math } from '../../../engine/numbers/index.ts';

export type FindingKind =
  | 'random'
  | 'clock'
  | 'approximated_math'
  | 'engine_dependent'
  | 'module_state'
  | 'module_constant'
  | 'shared_object'
  | 'lossy_value'
  | 'lossy_resource'
  | 'key_order'
  | 'step_differs'
  | 'exception'
  // Of a captured game.
  | 'leak'
  | 'desync'
  | 'recording_stopped';

export interface Finding {
  readonly kind: FindingKind;
  /** What is wrong and how to fix it. */
  readonly message: string;
  /** The author's `file:line:column`. */
  readonly place?: string;
  /** Set only if it was found by playing, not by reading the code. */
  readonly tick?: number;
}

export const APPROXIMATED_MATH: readonly string[] =
  'sin cos tan asin acos atan atan2 sinh cosh tanh asinh acosh atanh pow exp expm1 log log2 log10 log1p hypot cbrt'.split(
    ' ',
  );

const RANDOM = ['Math.random', 'crypto.getRandomValues', 'crypto.randomUUID'];
const CLOCKS = ['Date.now', 'new Date()', 'performance.now', 'setTimeout', 'setInterval', 'requestAnimationFrame'];
const LOCALE = /^(Intl\.\w+|localeCompare|toLocale\w+)$/;

/** What is wrong with using the named global, method or operator in rules, if anything is. */
export function hazardOf(name: string): Finding | undefined {
  if (RANDOM.includes(name))
    return { kind: 'random', message: `${name} differs on every run. Use the tick's random, as in random.float().` };
  if (CLOCKS.includes(name))
    return { kind: 'clock', message: `${name} depends on the real time. Count ticks, or use a machine's after.` };
  if (LOCALE.test(name))
    return {
      kind: 'engine_dependent',
      message: `${name} depends on the player's language and browser. Compare with < and >, and format in the view.`,
    };
  const mathName = name === '**' ? 'pow' : /^Math\.(\w+)$/.exec(name)?.[1];
  if (!mathName || !APPROXIMATED_MATH.includes(mathName)) return undefined;
  const cure = mathName in math ? `Use math.${mathName} from retick` : 'Build it from math.exp and math.log of retick';
  return {
    kind: 'approximated_math',
    message: `${name} differs in its last bits between JavaScript runtimes. ${cure}.`,
  };
}

/** Its message, after the place and the tick where it was found. */
export function describeFinding({ message, place, tick }: Finding): string {
  const where = [place, tick === undefined ? undefined : `tick ${tick}`].filter(Boolean).join(', ');
  return where ? `${where}: ${message}` : message;
}
