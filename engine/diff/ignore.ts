import { quote, RetickError } from '../base/errors.ts';
import { type PathStep, parsePath } from '../base/path.ts';

/** The rest of each ignored path, seen from some place in the state. An empty one means "all of this". */
export type Ignored = readonly (readonly string[])[];

const ROOTS = ['world', 'resources', 'machines', 'random', 'events', 'outcome', '*'];
export const NOTHING_IGNORED: Ignored = [];

/** Reads paths such as `world.enemies[*].glow`, where `*` and `[]` stand for any key or index. `[7]` and `.7` are one step. */
export function parseIgnored(paths: readonly string[] = []): Ignored {
  return paths.map((path) => {
    const steps = parsePath(path.trim())?.map(String);
    if (steps && ROOTS.includes(steps[0]!)) return steps;
    throw new RetickError(
      'bad_usage',
      `Cannot ignore ${quote(path)}. A path begins with world, resources, machines, random, events or outcome, as in world.enemies[*].glow.`,
    );
  });
}

/** What is ignored below one step, or undefined if that step is ignored whole. */
export function descend(ignored: Ignored, step: PathStep): Ignored | undefined {
  const key = String(step);
  let below: (readonly string[])[] | undefined;
  for (const steps of ignored) {
    if (steps[0] !== key && steps[0] !== '*') continue;
    if (steps.length === 1) return undefined;
    below ??= [];
    below.push(steps.slice(1));
  }
  return below ?? NOTHING_IGNORED;
}
