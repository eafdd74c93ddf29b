import { attempt } from './real.ts';
import type { Job } from './steps.ts';

interface Task {
  readonly dueMs: number;
  readonly depth: number;
  readonly run: () => void;
}

/** A page that waits for the clock in a loop would hang, so this many readings in one frame take a millisecond. */
const READINGS_A_MS = 1000;
/** As in a browser, a timer that timers have set this many times over waits at least `MIN_NESTED_MS`. */
const MAX_FREE_NESTING = 5;
const MIN_NESTED_MS = 4;

/** The page's time, and what waits for it. */
export class Clock {
  now = 0;
  readonly frameCallbacks = new Map<number, FrameRequestCallback>();
  private frameMs = 0;
  private readings = 0;
  private depth = 0;
  ids = 0;
  /** The soonest is last. */
  private readonly tasks: Task[] = [];

  /** The time, for the game. */
  read(): number {
    if (++this.readings % READINGS_A_MS === 0) this.now++;
    return this.now;
  }

  nextId(): number {
    return ++this.ids;
  }

  /** Returns a function that cancels it. */
  after(delayMs: number, run: () => void, maxFreeNesting = MAX_FREE_NESTING): () => void {
    const { tasks } = this;
    const dueMs = this.now + Math.max(delayMs, this.depth > maxFreeNesting ? MIN_NESTED_MS : 0);
    const task = { dueMs, depth: this.depth + 1, run };
    let index = tasks.length;
    while (index > 0 && tasks[index - 1]!.dueMs <= dueMs) index--;
    tasks.splice(index, 0, task);
    return () => {
      const at = tasks.lastIndexOf(task);
      if (at >= 0) tasks.splice(at, 1);
    };
  }

  /** Runs each timer at its own time, and then the animation frame. */
  *advance(ms: number): Job {
    const { tasks, frameCallbacks } = this;
    this.frameMs += ms;
    this.readings = 0;
    while (tasks.length > 0 && tasks.at(-1)!.dueMs <= this.frameMs) {
      const task = tasks.pop()!;
      this.now = Math.max(this.now, task.dueMs);
      this.depth = task.depth;
      attempt(task.run);
      yield;
    }
    this.depth = 0;
    this.now = Math.max(this.now, this.frameMs);
    for (const [id, callback] of [...frameCallbacks]) {
      if (!frameCallbacks.delete(id)) continue;
      attempt(() => callback(this.frameMs));
      yield;
    }
  }
}
