import type { Entry } from '../entries.ts';

/** What the page asks for. Only changes are logged, each with its exact place among the tick's reads of that key. */
export class Reads {
  /** As JSON, in a list that is empty for undefined. */
  protected readonly known = new Map<string, string>();
  protected readonly counts = new Map<string, number>();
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

  endTick(): void {
    this.counts.clear();
  }

  protected count(key: string): number {
    const count = this.counts.get(key) ?? 0;
    this.counts.set(key, count + 1);
    return count;
  }
}
