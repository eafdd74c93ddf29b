import type { Entry } from '../../entries.ts';
import { Reads } from '../reads.ts';

/** The key, how many times this tick had read it before, and the value, which is left out if undefined. */
type Change = readonly [key: string, earlierReads: number, value?: unknown];

/** Also answers from a log. It stands apart so that the recorder's script need not hold it. */
export class ReplayedReads extends Reads {
  private readonly due = new Map<string, Change[]>();
  private readonly applied: Entry[] = [];

  /** A changed game may ask for what its recording never did. It then gets the real thing. */
  replayed<Value>(key: string, real: () => Value): Value {
    const earlierReads = this.count(key);
    const due = this.due.get(key);
    while (due?.[0] && (due[0][1] <= earlierReads || !this.known.has(key))) this.apply(due.shift()!);
    const text = this.known.get(key);
    return text ? JSON.parse(text)[0] : real();
  }

  /** Takes the logged changes of the tick that begins. */
  expect(entries: readonly Entry[]): void {
    // A picture that was taken since the last tick has read things too.
    this.counts.clear();
    for (const [kind, change] of entries) {
      if (kind === 'read' && !this.due.get(change[0])?.push(change)) this.due.set(change[0], [change]);
    }
  }

  /** Live play begins. Gives the changes that the page has seen since the last whole tick, as it has at tick 0. */
  takeOver(): Entry[] {
    this.due.clear();
    return this.applied;
  }

  override endTick(): void {
    for (const changes of this.due.values()) for (const change of changes) this.apply(change);
    this.due.clear();
    super.endTick();
    this.applied.length = 0;
  }

  private apply(change: Change): void {
    const [key, , ...value] = change;
    this.applied.push(['read', change]);
    this.known.set(key, JSON.stringify(value));
  }
}
