import { DICTIONARY, isObject, type Key, kindOf } from './kinds.ts';

export type PathStep = string | number;

const IDENTIFIER = /^[A-Za-z_$][\w$]*$/;
const STEP = /\.?([^.[\]"]+)|\[(\d+|\*|)\]|\[("(?:[^"\\]|\\.)*")\]/y;

export function appendPath(path: string, step: PathStep): string {
  if (typeof step === 'number') return `${path}[${step}]`;
  if (!IDENTIFIER.test(step)) return `${path}[${JSON.stringify(step)}]`;
  return path === '' ? step : `${path}.${step}`;
}

/** A Map may have keys that no index can stand for, such as -1 or true. A path gives those as text. */
export function stepOf(key: Key): PathStep {
  return Number.isSafeInteger(key) && (key as number) >= 0 ? (key as number) : String(key);
}

/** Writes steps as `world.enemies[3].hp`. */
export function formatPath(steps: readonly PathStep[]): string {
  return steps.reduce<string>(appendPath, '');
}

/** Reads what `formatPath` writes, with `[]` and `[*]` as the step `*`. Undefined if malformed. */
export function parsePath(path: string): PathStep[] | undefined {
  const steps: PathStep[] = [];
  for (let at = 0; at < path.length; at = STEP.lastIndex) {
    STEP.lastIndex = at;
    const match = STEP.exec(path);
    if (!match) return undefined;
    const [, name, index, quoted] = match;
    if (name !== undefined) steps.push(name);
    else if (quoted === undefined) steps.push(index && index !== '*' ? Number(index) : '*');
    else {
      try {
        steps.push(JSON.parse(quoted));
      } catch {
        return undefined;
      }
    }
  }
  return steps.length > 0 ? steps : undefined;
}

/** The steps of a JSON pointer, such as `#/$defs/cell`. */
export function pointerSteps(pointer: string): PathStep[] {
  const steps = pointer.split('/').slice(1);
  return steps.map((step) => decodeURI(step).replaceAll('~1', '/').replaceAll('~0', '~'));
}

export function valueAt(root: unknown, steps: readonly PathStep[]): unknown {
  return steps.reduce(childAt, root);
}

function childAt(value: unknown, step: PathStep): unknown {
  if (!isObject(value)) return undefined;
  const kind = kindOf(value);
  if (!kind || kind === DICTIONARY || kind.holds === 'numbers')
    return Object.hasOwn(value, step) ? (value as Record<PathStep, unknown>)[step] : undefined;
  for (const [key, child] of kind.entries(value)) if (stepOf(key) === step) return child;
  return undefined;
}
