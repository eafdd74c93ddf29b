// Finds the first frame on which two runs of a captured game differ, and what differed there.
import { isDeepStrictEqual } from 'node:util';
import { type Change, type Ignored, listChanges, parseIgnored } from '../../engine/diff/index.ts';
import type { Cartridge } from '../cartridges/cartridge.ts';
import { listDetailChanges, type PageChange } from '../protocol/detail-changes.ts';
import { type PageLog, type Played, playPage } from './play.ts';
import type { Browsing } from './tab.ts';

export interface PageSide {
  readonly cartridge: Cartridge;
  readonly log: PageLog;
}

export interface PageComparison {
  /** Each side, played to its end. */
  readonly a: Played;
  readonly b: Played;
  /** Undefined if the runs are the same. */
  readonly difference?: {
    readonly tick: number;
    readonly changes: readonly PageChange[];
    /** `state` means that nothing which a player sees differs, nor any event. */
    readonly kind: 'state' | 'behaviour';
    /** One run is the other cut short. */
    readonly byLength: boolean;
    readonly pictures?: Readonly<Record<'a' | 'b', Uint8Array>>;
  };
}

export interface CompareOptions {
  readonly ignore?: readonly string[] | undefined;
  readonly pictures?: boolean;
}

/** The sides play one after the other, so that a comparison holds one tab at a time. */
export async function comparePages(
  browsing: Browsing,
  one: PageSide,
  other: PageSide,
  options: CompareOptions,
): Promise<PageComparison> {
  const ignored = parseIgnored(options.ignore);
  // A fingerprint cannot leave out a part of the state, so the states themselves are compared then.
  const sampleEvery = ignored.some(([root]) => root !== 'random') ? 1 : undefined;
  const whole = { fingerprints: true, sampleEvery };
  const a = await playPage(browsing, one.cartridge, one.log, whole);
  const b = await playPage(browsing, other.cartridge, other.log, whole);
  const shared = Math.min(a.tick, b.tick);
  const tick = firstDifference(a, b, shared, ignored);
  if (tick === undefined) {
    const changes = listChanges({ ticks: a.tick }, { ticks: b.tick });
    return {
      a,
      b,
      ...(changes.length > 0 && { difference: { tick: shared + 1, changes, kind: 'behaviour', byLength: true } }),
    };
  }

  const frame = { toTick: tick, detail: true, picture: options.pictures };
  const left = await playPage(browsing, one.cartridge, one.log, frame);
  const right = await playPage(browsing, other.cartridge, other.log, frame);
  const isSeen = (aspect: 'drawing' | 'text'): boolean =>
    a.fingerprints.at(-1)?.[aspect] !== b.fingerprints.at(-1)?.[aspect];
  const isAlike = !isSeen('drawing') && !isSeen('text') && listChanges(endOf(a), endOf(b), ignored).length === 0;
  const changes = changesAt(left, right, ignored);
  const pictures = left.picture && right.picture && { a: left.picture, b: right.picture };
  return {
    a,
    b,
    difference: {
      tick,
      changes: changes.length > 0 ? changes : unnamedChanges(a, b, tick),
      kind: isAlike ? 'state' : 'behaviour',
      byLength: false,
      pictures,
    },
  };
}

function firstDifference(a: Played, b: Played, lastTick: number, ignored: Ignored): number | undefined {
  const [ours, theirs] = [a, b].map(factsByTick);
  for (let tick = 1; tick <= lastTick; tick++) {
    const [left, right] = [ours!(tick), theirs!(tick)];
    if (!isDeepStrictEqual(left, right) && listChanges(left, right, ignored).length > 0) return tick;
  }
  return undefined;
}

function factsByTick({
  fingerprints,
  samples,
  events,
  tick: lastTick,
  outcome,
}: Played): (tick: number) => object | undefined {
  if (samples.length === 0) return (tick) => fingerprints[tick - 1];
  const byTick = new Map<number, unknown[]>();
  for (const event of ownEvents(events)) byTick.set(event.tick, [...(byTick.get(event.tick) ?? []), event]);
  return (tick) => ({
    ...fingerprints[tick - 1],
    state: null,
    world: samples[tick - 1]?.state,
    events: byTick.get(tick),
    outcome: tick === lastTick ? outcome : null,
  });
}

/** Console messages and errors name lines, which an added comment moves. */
export function ownEvents(events: Played['events']): Played['events'] {
  return events.filter(({ type }) => type !== 'console' && type !== 'error');
}

function endOf({ events, outcome }: Played): object {
  return { events: ownEvents(events), outcome };
}

function changesAt(a: Played, b: Played, ignored: Ignored): PageChange[] {
  const factsOf = ({ detail, outcome, events, tick }: Played): object => ({
    world: detail!.state ?? null,
    events: ownEvents(events).filter((event) => event.tick === tick),
    outcome,
    random: detail!.random,
  });
  return [...listChanges(factsOf(a), factsOf(b), ignored), ...listDetailChanges(a.detail!, b.detail!)];
}

/** A fingerprint covers more than a frame's detail spells out, such as a large buffer's contents. */
function unnamedChanges(a: Played, b: Played, tick: number): Change[] {
  return listChanges(a.fingerprints[tick - 1], b.fingerprints[tick - 1], undefined, 'fingerprint');
}
