/** Lets something be spent at a steady rate, and in a burst of some seconds' worth. */
export class Budget {
  private readonly aSecond: number;
  private readonly burstSeconds: number;
  /** When all that was spent so far would have been, at the steady rate. */
  private paidAt = -Infinity;

  constructor(aSecond: number, burstSeconds: number) {
    this.aSecond = aSecond;
    this.burstSeconds = burstSeconds;
  }

  /** False, and nothing is spent, if the burst is used up already. */
  spend(amount: number, now: number): boolean {
    if (this.paidAt - now > this.burstSeconds * 1000) return false;
    this.paidAt = Math.max(this.paidAt, now) + (amount * 1000) / this.aSecond;
    return true;
  }
}
