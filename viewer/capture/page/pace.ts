import { MAX_FRAME_MS } from '../header.ts';

/** How far the page's clock may stray from the real one before the length of its frames changes. */
const MAX_DRIFT_MS = 2;

/** Turns the screen's times into frames of whole milliseconds. Runs of one length are smoother, and pack better. */
export class Pace {
  private lastMs: number | undefined;
  private behindMs = 0;
  private length = 16;

  next(timeMs: number): number {
    const passedMs = Math.min(MAX_FRAME_MS, timeMs - (this.lastMs ?? timeMs - this.length));
    const dueMs = this.behindMs + passedMs;
    if (Math.abs(dueMs - this.length) > MAX_DRIFT_MS) {
      this.length = Math.max(1, dueMs > passedMs ? Math.ceil(passedMs) : Math.floor(passedMs));
    }
    this.lastMs = timeMs;
    this.behindMs = dueMs - this.length;
    return this.length;
  }

  /** The time until the next frame does not count, as while the page is hidden. */
  skip(): void {
    this.lastMs = undefined;
  }
}
