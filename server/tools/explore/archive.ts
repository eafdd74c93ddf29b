import type { Random } from '../../../engine/numbers/index.ts';
import type { Script } from '../../../engine/replay/index.ts';
import { type Feature, groupOf } from './features.ts';
import { cutAt } from './trail.ts';

/** The tick of a script on which it reached something new. */
export interface Find {
  readonly feature: Feature;
  readonly script: Script;
  readonly tick: number;
}

/** Input to go on from. */
export interface Kept {
  readonly script: Script;
  readonly promise: number;
}

/** Keeps a long search within its memory. Past it, only new branches count. */
const MAX_FEATURES = 50_000;

/** What play has reached so far, and how soon. It is plain data, so each run gets a copy. */
export interface Known {
  readonly ticks: Map<Feature, number>;
  /** How many features each group has. */
  readonly groupSizes: Map<number, number>;
}

/** Notes a feature, and says whether that is news. Reaching it in half the time is, since more is then left to play. */
export function learn({ ticks, groupSizes }: Known, feature: Feature, tick: number): boolean {
  const before = ticks.get(feature);
  if (before === undefined ? feature >= 0 && ticks.size >= MAX_FEATURES : 2 * tick >= before) return false;
  if (before === undefined) groupSizes.set(groupOf(feature), (groupSizes.get(groupOf(feature)) ?? 0) + 1);
  ticks.set(feature, tick);
  return true;
}

/** A new value of a field that has had few, such as a level, promises more than one more place of one more enemy. */
export function promiseOf({ groupSizes }: Known, feature: Feature): number {
  return 1 / groupSizes.get(groupOf(feature))!;
}

/** The inputs that are worth going on from. */
export class Archive {
  private readonly known: Known = { ticks: new Map(), groupSizes: new Map() };
  private readonly finds = new Map<Feature, Find>();
  /** How many runs have reached each feature, or have been sent to it. */
  private readonly visits = new Map<Feature, number>();

  /** A copy, since a run may be planned well before it starts. */
  snapshot(): Known {
    return { ticks: new Map(this.known.ticks), groupSizes: new Map(this.known.groupSizes) };
  }

  add(finds: readonly Find[], seen: Iterable<Feature>): void {
    for (const find of finds) if (learn(this.known, find.feature, find.tick)) this.finds.set(find.feature, find);
    for (const feature of seen) if (this.finds.has(feature)) this.visit(feature);
  }

  /** Prefers what few runs have reached, and what leaves much of a run's `ticks` to play. */
  choose(ticks: number, random: Random): Kept | undefined {
    const finds = [...this.finds.values()].filter(({ tick }) => tick > 0 && tick < ticks);
    if (finds.length === 0) return undefined;
    const weigh = ({ feature, tick }: Find): number =>
      (ticks - tick) * (promiseOf(this.known, feature) / (this.visits.get(feature) ?? 1)) ** 2;
    const { feature, script, tick } = finds[random.weighted(finds.map(weigh))]!;
    this.visit(feature);
    return { script: cutAt(script, tick), promise: promiseOf(this.known, feature) };
  }

  private visit(feature: Feature): void {
    this.visits.set(feature, (this.visits.get(feature) ?? 0) + 1);
  }
}
