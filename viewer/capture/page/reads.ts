import type { Entry } from '../entries.ts';

/** The key, how many times this tick had read it before, and the value, which is left out if undefined. */
type Change = readonly [key: string, earlierReads: number, value?: unknown];

/** What the page asks for. Only changes are logged, each with its exact place among the tick's reads of that key. */
export class Reads {
  /** As JSON, in a list that is empty for undefined. */
  private readonly known = new Map<string, string>();
  private readonly counts = new Map<string, number>();
  private readonly due = new Map<string, Change[]>();
  private readonly applied: Entry[] = [];
  private isAside = false;

  live<Value>(key: string, real: () => Value, log: (entry: Entry) => void): Value {
    if (this.isAside) return real();
    // A replay will not call `real`, so what that reads in turn must not count.
    const value = this.aside(real);
    const text = value === undefined ? '[]' : JSON.stringify([value]);
    const earlierReads = this.count(key);
    if (this.known.get(key) !== text) log(['read', [key, earlierReads, ...JSON.parse(text)]]);
    this.known.set(key, text);
    return JSON.parse(text)[0];
  }

  /** For the recorder's own reading, which is neither logged nor counted. */
  aside<Value>(action: () => Value): Value {
    const { isAside } = this;
    this.isAside = true;
    try {
      return action();
    } finally {
      this.isAside = isAside;
    }
  }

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

  endTick(): void {
    for (const changes of this.due.values()) for (const change of changes) this.apply(change);
    this.due.clear();
    this.counts.clear();
    this.applied.length = 0;
  }

  private apply(change: Change): void {
    const [key, , ...value] = change;
    this.applied.push(['read', change]);
    this.known.set(key, JSON.stringify(value));
  }

  private count(key: string): number {
    const count = this.counts.get(key) ?? 0;
    this.counts.set(key, count + 1);
    return count;
  }
}
