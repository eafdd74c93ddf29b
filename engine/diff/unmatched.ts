import { entriesOf, isObject } from '../base/kinds.ts';
import { stepOf } from '../base/path.ts';
import { parseIgnored } from './ignore.ts';
import { type Side, SideRun } from './side-run.ts';

/** The ignored paths that lead to nothing on any tick of a run. It plays only until each has been seen. */
export function unmatchedPaths(side: Side, paths: readonly string[]): string[] {
  const waiting = new Map(parseIgnored(paths).map((steps, index) => [paths[index]!, steps]));
  const look = (root: unknown): void => {
    for (const [path, steps] of waiting) if (leadsSomewhere(root, steps)) waiting.delete(path);
  };
  const run = new SideRun(side);
  while (waiting.size > 0 && !run.fault) {
    look(run.comparable());
    if (run.done) {
      run.conclude();
      look({ outcome: run.outcome });
      break;
    }
    run.runTo(run.ticks + 1, run.simulation.resources !== undefined);
  }
  run.dispose();
  return [...waiting.keys()];
}

function leadsSomewhere(value: unknown, [step, ...rest]: readonly string[]): boolean {
  if (step === undefined) return value !== undefined;
  if (!isObject(value)) return false;
  // Only what a comparison visits counts, so not a list's `length`.
  for (const [key, child] of entriesOf(value))
    if ((step === '*' || step === String(stepOf(key))) && leadsSomewhere(child, rest)) return true;
  return false;
}
