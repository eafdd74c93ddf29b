import type { GameEvent } from '../../../engine/game/index.ts';
import { isTransition } from '../../../engine/game/index.ts';
import { formatName } from '../../ui/format.ts';
import { findPlaces } from './places.ts';

/** One milestone, and the event with which each run reached it. */
export interface Split {
  readonly a: GameEvent | undefined;
  readonly b: GameEvent | undefined;
  /** Which of its kind it is in its place, from 1; null if there is only one. */
  readonly number: number | null;
  /** As in "level 2". Empty if the event names none. */
  readonly place: string;
  /** Whether getting there sooner is better. It is not for a death. */
  readonly isProgress: boolean;
  /** How many ticks later B got there; negative if B was sooner. Null unless both did. */
  readonly behindTicks: number | null;
  /** How much of that arose since the last progress that both made. Null too unless this is progress. */
  readonly lostTicks: number | null;
}

export interface SplitRun {
  readonly events: readonly GameEvent[];
  /** The tick on which the game was over, if it was. */
  readonly overTick?: number | undefined;
}

type Pair = Pick<Split, 'a' | 'b' | 'number'>;

const SETBACK = /\b(die[ds]?|dead|death|los[et]|loss|miss(ed)?|fail(ed|ure)?|hurt|damaged?|crash(ed)?|game over)\b/i;
const SUCCESS = /\b(victory|w[io]n|clear(ed)?|completed?|finish(ed)?|escaped?|defeated|passed|reached|solved)\b/i;

/**
 * Pairs two runs' milestones, in the order in which A reached them. A game that names no
 * milestones is compared by the first event of each type.
 */
export function compareSplits(a: SplitRun, b: SplitRun, milestones: readonly string[]): Split[] {
  const [left, right] = [milestonesOf(a, milestones), milestonesOf(b, milestones)];
  const setbacks = findSetbacks([a, b], [...left, ...right]);
  const places = milestones.length > 0 ? findPlaces(left, right) : [];
  // Two deaths are worth comparing wherever they happened.
  const placeOf = (event: GameEvent): string =>
    places
      .filter((field) => field in event && !setbacks.has(event.type))
      .map((field) => `${formatName(field).toLowerCase()} ${event[field]}`)
      .join(', ');
  const kindOf = (event: GameEvent): string => `${event.type}\n${placeOf(event)}`;
  const [leftKinds, rightKinds] = [groupBy(left, kindOf), groupBy(right, kindOf)];
  const pairs = [...new Set([...leftKinds.keys(), ...rightKinds.keys()])].flatMap((kind) =>
    pairUp(leftKinds.get(kind) ?? [], rightKinds.get(kind) ?? []),
  );
  let before = 0;
  return inOrderOfA(pairs).map((pair) => {
    const event = (pair.a ?? pair.b)!;
    const isProgress = !setbacks.has(event.type);
    const behindTicks = pair.a && pair.b ? pair.b.tick - pair.a.tick : null;
    const lostTicks = behindTicks !== null && isProgress ? behindTicks - before : null;
    before += lostTicks ?? 0;
    return { ...pair, place: placeOf(event), isProgress, behindTicks, lostTicks };
  });
}

function milestonesOf({ events }: SplitRun, milestones: readonly string[]): GameEvent[] {
  if (milestones.length > 0) return events.filter(({ type }) => milestones.includes(type));
  const emitted = events.filter((event) => !isTransition(event));
  return [...groupBy(emitted, ({ type }) => type).values()].map(([first]) => first!);
}

/** The types that are named like a setback, and those that end the game without being named like a success. */
function findSetbacks(runs: readonly SplitRun[], milestones: readonly GameEvent[]): Set<string> {
  const endsGame = (type: string): boolean =>
    runs.every(({ events, overTick }) => events.every((event) => event.type !== type || event.tick === overTick));
  const types = [...new Set(milestones.map(({ type }) => type))];
  return new Set(
    types.filter((type) => {
      const words = formatName(type);
      return SETBACK.test(words) || (endsGame(type) && !SUCCESS.test(words));
    }),
  );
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

/** What only B reached follows the last milestone that B shared before it. By the clock alone, levels would mingle. */
function inOrderOfA(pairs: readonly Pair[]): Pair[] {
  const byB = pairs.filter(({ b }) => b).sort((one, other) => one.b!.tick - other.b!.tick);
  const ticksOfA = new Map<Pair, number>();
  let latest = 0;
  for (const pair of byB) {
    latest = pair.a?.tick ?? latest;
    ticksOfA.set(pair, latest);
  }
  const tickOf = (pair: Pair): number => pair.a?.tick ?? ticksOfA.get(pair)!;
  return [...byB, ...pairs.filter(({ b }) => !b)].sort((one, other) => tickOf(one) - tickOf(other));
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
