import { type PathStep, parsePath, quote, RetickError, valueAt } from '../../../engine/base/index.ts';
import type { GameEvent } from '../../../engine/game/index.ts';
import { activePaths, isTransition } from '../../../engine/game/index.ts';

/** An event that a golden must reach, written `TYPE` or `TYPE:field=value,field=value`. */
export interface Reach {
  readonly text: string;
  readonly type: string;
  readonly fields: readonly { readonly path: PathStep[]; readonly value: string }[];
}

export function parseReach(text: string): Reach {
  // A type may hold a colon itself, so only the last one before the first `=` begins the fields.
  const colon = text.includes('=') ? text.lastIndexOf(':', text.indexOf('=')) : text.length;
  const type = text.slice(0, Math.max(0, colon)).trim();
  const pairs = colon < text.length ? text.slice(colon + 1).split(/,(?=[^,=]+=)/) : [];
  const fields = pairs.map((pair) => {
    const [name = '', ...value] = pair.split('=');
    return { path: parsePath(name.trim()) ?? [], value: value.join('=').trim() };
  });
  if (type !== '' && fields.every(({ path }) => path.length > 0)) return { text, type, fields };
  throw new RetickError('bad_usage', `${quote(text)} is not an event to reach. Write TYPE or TYPE:field=value.`);
}

export function reaches(event: GameEvent, { type, fields }: Reach): boolean {
  return event.type === type && fields.every(({ path, value }) => holds(event, path, value));
}

function holds(event: GameEvent, path: readonly PathStep[], value: string): boolean {
  if (isTransition(event) && (path[0] === 'to' || path[0] === 'from'))
    return activePaths(event[path[0]]).some((state) => `${state}.`.startsWith(`${value}.`));
  return [valueAt(event, path)].flat().some((found) => found === value || JSON.stringify(found) === value);
}
