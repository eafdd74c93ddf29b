/** Runs callbacks in the order of their times, without waiting. Those of one time keep their order. */
export class VirtualTime {
  /** In milliseconds. */
  now = 0;
  /** The earliest is last. */
  private readonly waiting: { readonly time: number; readonly run: () => void }[] = [];

  at(time: number, run: () => void): void {
    let index = this.waiting.length;
    while (index > 0 && this.waiting[index - 1]!.time <= time) index--;
    this.waiting.splice(index, 0, { time, run });
  }

  after(milliseconds: number, run: () => void): void {
    this.at(this.now + milliseconds, run);
  }

  every(milliseconds: number, run: () => void): void {
    this.after(milliseconds, () => {
      run();
      this.every(milliseconds, run);
    });
  }

  runUntil(isDone: () => boolean): void {
    while (this.waiting.length > 0 && !isDone()) {
      const next = this.waiting.pop()!;
      this.now = next.time;
      next.run();
    }
  }
}
