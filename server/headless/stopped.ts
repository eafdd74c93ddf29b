/** A page hung, crashed or left. The pool words it as it does any game that it had to stop. */
export class PageStoppedError extends Error {
  /** The first that the page is not known to have finished. */
  readonly tick: number;

  constructor(tick: number, reason: string) {
    super(reason);
    this.tick = tick;
  }
}
