// Runs the page one callback at a time. A browser drains its promise jobs after each listener that it calls, so one
// message with many listeners takes many steps, each drained, for the price of one task.

import { real } from './real.ts';

/** Yields after each call into the game. It may yield a promise, to wait for it. */
export type Job = Generator<unknown, void, void>;

const STEPS_A_MESSAGE = 48;

export class Steps {
  /** How many have been taken. */
  count = 0;
  private readonly jobs: Job[] = [];
  private readonly channel = new real.MessageChannel();
  private readonly onError: (error: unknown) => void;
  private isBusy = false;
  private isPosted = false;

  constructor(onError: (error: unknown) => void) {
    this.onError = onError;
    for (let index = 0; index < STEPS_A_MESSAGE; index++) real.listen(this.channel.port1, 'message', () => this.step());
    real.listen(this.channel.port1, 'message', () => {
      this.isPosted = false;
      this.wake();
    });
    this.channel.port1.start();
  }

  get isIdle(): boolean {
    return this.jobs.length === 0;
  }

  /** Leaves it to the caller to `step` or `wake`. */
  push(job: Job): void {
    this.jobs.push(job);
  }

  add(job: Job): void {
    this.push(job);
    this.wake();
  }

  /** Within this task if nothing else is under way. Returns whether it was. */
  once(action: () => void, mayRunNow = true): boolean {
    const isNow = mayRunNow && this.isIdle;
    // biome-ignore lint/correctness/useYield: a job of one step
    const job = (function* (): Job {
      action();
    })();
    this.push(job);
    if (isNow) this.step();
    this.wake();
    return isNow;
  }

  readonly wake = (): void => {
    if (this.isPosted || this.isBusy || this.isIdle) return;
    this.isPosted = true;
    real.postToPort.call(this.channel.port2, 0);
  };

  readonly step = (): void => {
    if (this.isBusy || this.isIdle) return;
    this.isBusy = true;
    this.count++;
    try {
      const { done, value } = this.jobs[0]!.next();
      if (done) this.jobs.shift();
      if (value instanceof Promise) {
        void value.then(() => {
          this.isBusy = false;
          this.wake();
        });
        return;
      }
    } catch (error) {
      this.jobs.shift();
      this.onError(error);
    }
    this.isBusy = false;
  };
}
