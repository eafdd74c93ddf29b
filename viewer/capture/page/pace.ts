import { MAX_FRAME_MS } from '../header.ts';

/** How far the page's clock may stray from the real one before the length of its frames changes. */
const MAX_DRIFT_MS = 2;

/**
 * Turns the screen's times into frames of whole milliseconds. It keeps to the usual length, which takes no room in the
 * log. Failing that it keeps to one length, which is smoother and packs better.
 */
export class Pace {
  private lastMs: number | undefined;
  private behindMs = 0;
  /** Zero while the frames have their usual length. */
  private length = 0;

  next(timeMs: number, usualMs: number): number {
    const passedMs = Math.min(MAX_FRAME_MS, timeMs - (this.lastMs ?? timeMs - usualMs));
    const dueMs = this.behindMs + passedMs;
    const mustChange = !this.length || Math.abs(dueMs - this.length) > MAX_DRIFT_MS;
    if (Math.abs(dueMs - usualMs) < (mustChange ? MAX_DRIFT_MS : 0.5)) this.length = 0;
    else if (mustChange) this.length = Math.max(1, dueMs > passedMs ? Math.ceil(passedMs) : Math.floor(passedMs));
    const ms = this.length || usualMs;
    this.lastMs = timeMs;
    this.behindMs = dueMs - ms;
    return ms;
  }

  /** The time until the next frame does not count, as while the page is hidden. */
  skip(): void {
    this.lastMs = undefined;
  }
}
