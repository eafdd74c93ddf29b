export type PathStep = string | number;

const IDENTIFIER = /^[A-Za-z_$][\w$]*$/;
const STEP = /\.?([^.[\]"]+)|\[(\d+|\*|)\]|\[("(?:[^"\\]|\\.)*")\]/y;

export function appendPath(path: string, step: PathStep): string {
  if (typeof step === 'number') return `${path}[${step}]`;
  if (!IDENTIFIER.test(step)) return `${path}[${JSON.stringify(step)}]`;
  return path === '' ? step : `${path}.${step}`;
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

export function valueAt(root: unknown, steps: readonly PathStep[]): unknown {
  let value = root;
  for (const step of steps) {
    if (typeof value !== 'object' || value === null || !Object.hasOwn(value, step)) return undefined;
    value = (value as Record<PathStep, unknown>)[step];
  }
  return value;
}
