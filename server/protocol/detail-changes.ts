import type { Change } from '../../engine/diff/index.ts';
import type { FrameDetail } from './page.ts';

const MAX_CHANGES_OF_A_KIND = 5;
/** How far ahead a list is searched for the item at which the two sides meet again. */
const MAX_LOOK_AHEAD = 200;

/** A change in a drawing call names the line that made it: B's, unless only A has the call. */
export type PageChange = Change & { readonly place?: string };

/** What a player would see differ between two versions of one frame. */
export function listDetailChanges(a: FrameDetail, b: FrameDetail): PageChange[] {
  const callsOf = ({ drawing }: FrameDetail) => drawing.map(({ call }) => call);
  const linesOf = ({ text }: FrameDetail) => (text ? text.split('\n') : []);
  const text = listChangesInOrder('text', linesOf(a), linesOf(b)).map(({ change }) => change);
  const drawing = listChangesInOrder('drawing', callsOf(a), callsOf(b)).map(({ change, indexA, indexB }) => {
    const place = (b.drawing[indexB] ?? a.drawing[indexA])?.place;
    return { ...change, ...(place && { place: `${place.file}:${place.line}:${place.column}` }) };
  });
  const looks = [...new Set([...Object.keys(a.looks), ...Object.keys(b.looks)])]
    .filter((path) => a.looks[path] !== b.looks[path])
    .map((path) => changeAt(path, a.looks[path], b.looks[path], 'field'));
  return [text, drawing, looks].flatMap((changes) => changes.slice(0, MAX_CHANGES_OF_A_KIND));
}

function changeAt(path: string, a: string | undefined, b: string | undefined, lone: Change['kind']): Change {
  if (a !== undefined && b !== undefined) return { path, a, b, kind: 'value' };
  return { path, a: a ?? null, b: b ?? null, kind: lone, only: a === undefined ? 'b' : 'a' };
}

/** One added item is one change, and does not shift all that follow. An index is -1 on a side that lacks the item. */
function listChangesInOrder(name: string, a: readonly string[], b: readonly string[]) {
  const found: { change: Change; indexA: number; indexB: number }[] = [];
  let atA = 0;
  let atB = 0;
  while ((atA < a.length || atB < b.length) && found.length < MAX_CHANGES_OF_A_KIND) {
    if (a[atA] === b[atB]) {
      atA += 1;
      atB += 1;
      continue;
    }
    // Where as many remain on each side, the items most likely stand for each other.
    const [skipA, skipB] = a.length - atA === b.length - atB ? [1, 1] : stepsToMeet(a, b, atA, atB);
    for (let step = 0; step < Math.max(skipA, skipB); step++) {
      const indexA = step < skipA && atA + step < a.length ? atA + step : -1;
      const indexB = step < skipB && atB + step < b.length ? atB + step : -1;
      const path = `${name}[${indexA < 0 ? indexB : indexA}]`;
      found.push({ change: changeAt(path, a[indexA], b[indexB], 'item'), indexA, indexB });
    }
    atA = Math.min(a.length, atA + skipA);
    atB = Math.min(b.length, atB + skipB);
  }
  return found;
}

function stepsToMeet(a: readonly string[], b: readonly string[], atA: number, atB: number): [number, number] {
  for (let both = 1; both <= MAX_LOOK_AHEAD; both++) {
    for (let skipA = 0; skipA <= both; skipA++) {
      const item = a[atA + skipA];
      if (item !== undefined && item === b[atB + both - skipA]) return [skipA, both - skipA];
    }
  }
  return [1, 1];
}
