import type { GameEvent } from '../../../engine/game/index.ts';
import { isTransition } from '../../../engine/game/index.ts';

/** One milestone, and the event with which each run reached it. */
export interface Split {
  readonly a: GameEvent | undefined;
  readonly b: GameEvent | undefined;
  /** Which of its kind it is, from 1; null if there is only one. */
  readonly number: number | null;
  /** How many ticks later B got there; negative if B was sooner. Null unless both did. */
  readonly behindTicks: number | null;
  /** How much of that arose since the last split that both reached. */
  readonly lostTicks: number | null;
}

type Pair = Pick<Split, 'a' | 'b' | 'number'>;

/**
 * Pairs two runs' milestones, in the order in which they were first reached. A game that names no
 * milestones is compared by the first event of each type.
 */
export function compareSplits(
  a: readonly GameEvent[],
  b: readonly GameEvent[],
  milestones: readonly string[],
): Split[] {
  const [left, right] = [milestonesByType(a, milestones), milestonesByType(b, milestones)];
  const pairs = [...new Set([...left.keys(), ...right.keys()])]
    .flatMap((type) => pairUp(left.get(type) ?? [], right.get(type) ?? []))
    .sort((one, other) => firstTick(one) - firstTick(other));
  let before = 0;
  return pairs.map((pair) => {
    if (!pair.a || !pair.b) return { ...pair, behindTicks: null, lostTicks: null };
    const behindTicks = pair.b.tick - pair.a.tick;
    const lostTicks = behindTicks - before;
    before = behindTicks;
    return { ...pair, behindTicks, lostTicks };
  });
}

function milestonesByType(events: readonly GameEvent[], milestones: readonly string[]): Map<string, GameEvent[]> {
  const isMilestone = (event: GameEvent): boolean =>
    milestones.length > 0 ? milestones.includes(event.type) : !isTransition(event);
  const byType = groupBy(events.filter(isMilestone), ({ type }) => type);
  return milestones.length > 0 ? byType : new Map([...byType].map(([type, [first]]) => [type, [first!]]));
}

/**
 * If one run has every name that the other has, pairs by name: the same boss with the same boss.
 * Otherwise pairs in order: the first with the first, and so on.
 */
function pairUp(a: readonly GameEvent[], b: readonly GameEvent[]): Pair[] {
  const [left, right] = [groupBy(a, nameOf), groupBy(b, nameOf)];
  const names = new Set([...left.keys(), ...right.keys()]);
  if (names.size > Math.max(left.size, right.size)) return inOrder(a, b);
  return [...names].flatMap((name) => inOrder(left.get(name) ?? [], right.get(name) ?? []));
}

function inOrder(a: readonly GameEvent[], b: readonly GameEvent[]): Pair[] {
  const length = Math.max(a.length, b.length);
  return Array.from({ length }, (_, index) => ({ a: a[index], b: b[index], number: length > 1 ? index + 1 : null }));
}

/** An event's words. Its numbers are scores and clocks, which differ between runs. */
function nameOf(event: GameEvent): string {
  return JSON.stringify(
    Object.values(event)
      .filter((value) => typeof value === 'string')
      .sort(),
  );
}

function firstTick({ a, b }: Pair): number {
  return Math.min(a?.tick ?? Infinity, b?.tick ?? Infinity);
}

function groupBy(events: readonly GameEvent[], keyOf: (event: GameEvent) => string): Map<string, GameEvent[]> {
  const groups = new Map<string, GameEvent[]>();
  for (const event of events) {
    const key = keyOf(event);
    if (!groups.has(key)) groups.set(key, []);
    groups.get(key)!.push(event);
  }
  return groups;
}
