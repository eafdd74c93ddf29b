import { appendPath } from '../base/path.ts';
import type { Simulation } from '../tick/simulation.ts';
import type { Change } from './changes.ts';
import { descend, type Ignored } from './ignore.ts';

/**
 * The resources whose saved bytes differ, for two runs that otherwise look alike. Ignoring any part of a resource
 * leaves its bytes out, since nothing says which of them belong to that part.
 */
export function unseenChanges(one: Simulation, other: Simulation, ignored: Ignored): Change[] {
  if (!one.resources || !other.resources) return [];
  const inResources = descend(ignored, 'resources');
  const [ours, theirs] = [one.resources.describe(), other.resources.describe()];
  return Object.keys(ours)
    .filter((name) => inResources && descend(inResources, name)?.length === 0 && ours[name] !== theirs[name])
    .map((name) => ({ path: appendPath('resources', name), a: ours[name], b: theirs[name], kind: 'value' }));
}
