import { Refusal } from '../replays/refusal.ts';

/** A request that keeps some bytes in memory. */
export interface Holder {
  readonly sender: string;
  /** Bytes moved so far, or undefined while it is the server that is being waited for. */
  progress(): number | undefined;
  /** Ends its connection. */
  drop(): void;
}

export interface TransferOptions {
  /** How much all uploads and downloads together may keep in memory. */
  readonly transferBytes?: number;
  /** How often their progress is looked at. */
  readonly transferCheckMilliseconds?: number;
}

interface Held {
  bytes: number;
  progress?: number | undefined;
  stalledChecks: number;
}

interface Waiter {
  readonly bytes: number;
  checks: number;
  settle(refusal?: Refusal): void;
}

export const SMALL_BYTES: number = 64 * 1024;

const SENDER_SHARE = 1 / 4;
/** Small requests, such as live chunks, may go this far past the limits, so that large ones never keep them out. */
const SMALL_FACTOR = 1.25;
/** A client that stalls is dropped after the first of these if another needs its room, and else after the second. */
const [MIN_STALLED_CHECKS, MAX_STALLED_CHECKS] = [2, 60];
const MAX_WAITING_CHECKS = 20;

/** The memory for uploads and downloads. One address gets a share of it, and a stalled client gives way to others. */
export class TransferMemory {
  private readonly maxBytes: number;
  private readonly timer: NodeJS.Timeout;
  private readonly held = new Map<Holder, Held>();
  private readonly waiting = new Map<Holder, Waiter>();
  private readonly bytesBySender = new Map<string, number>();
  private totalBytes = 0;

  constructor({ transferBytes = 384 * 1024 * 1024, transferCheckMilliseconds = 1000 }: TransferOptions) {
    this.maxBytes = transferBytes;
    this.timer = setInterval(() => this.check(), transferCheckMilliseconds).unref();
  }

  /** Raises what a holder keeps to this many bytes. For bytes that are in memory already, and so cannot wait. */
  take(holder: Holder, bytes: number): void {
    if (!this.admit(holder, bytes)) throw busy();
  }

  /** The same, but it waits a while for room. */
  async wait(holder: Holder, bytes: number): Promise<void> {
    if (this.admit(holder, bytes)) return;
    const refusal = await new Promise((settle) => this.waiting.set(holder, { bytes, checks: 0, settle }));
    if (refusal) throw refusal;
  }

  release(holder: Holder): void {
    this.stopWaiting(holder, busy);
    if (this.forget(holder) && this.waiting.size > 0) this.admitWaiting();
  }

  close(): void {
    clearInterval(this.timer);
  }

  private admit(holder: Holder, bytes: number): boolean {
    const held = this.held.get(holder) ?? { bytes: 0, stalledChecks: 0 };
    if (bytes <= held.bytes) return true;
    const factor = bytes <= SMALL_BYTES ? SMALL_FACTOR : 1;
    // What is larger than a limit may still go when it is alone.
    const passes = (used: number, limit: number): boolean =>
      used > held.bytes && used - held.bytes + bytes > limit * factor;
    const passesShare = (): boolean => passes(this.bytesBySender.get(holder.sender) ?? 0, this.maxBytes * SENDER_SHARE);
    while (passesShare() || passes(this.totalBytes, this.maxBytes)) {
      if (!this.dropStalled(holder, passesShare() ? holder.sender : undefined)) return false;
    }
    this.count(holder, bytes - held.bytes);
    held.bytes = bytes;
    this.held.set(holder, held);
    return true;
  }

  /** The newest goes first, since the longer one has waited, the likelier its client has stalled too. */
  private admitWaiting(): void {
    for (const [holder, { bytes }] of [...this.waiting].reverse()) {
      if (this.admit(holder, bytes)) this.stopWaiting(holder);
    }
  }

  private dropStalled(needy: Holder, sender: string | undefined): boolean {
    for (const [holder, { stalledChecks }] of this.held) {
      if (holder === needy || stalledChecks < MIN_STALLED_CHECKS || holder.sender !== (sender ?? holder.sender))
        continue;
      this.forget(holder);
      holder.drop();
      return true;
    }
    return false;
  }

  private check(): void {
    for (const [holder, held] of this.held) {
      const progress = holder.progress();
      held.stalledChecks = progress !== undefined && progress === held.progress ? held.stalledChecks + 1 : 0;
      held.progress = progress;
      if (held.stalledChecks >= MAX_STALLED_CHECKS && this.forget(holder)) holder.drop();
    }
    this.admitWaiting();
    for (const [holder, waiter] of this.waiting) {
      if (++waiter.checks >= MAX_WAITING_CHECKS) this.stopWaiting(holder, busy);
    }
  }

  private stopWaiting(holder: Holder, refusal?: () => Refusal): void {
    this.waiting.get(holder)?.settle(refusal?.());
    this.waiting.delete(holder);
  }

  private forget(holder: Holder): boolean {
    const held = this.held.get(holder);
    if (held) this.count(holder, -held.bytes);
    return this.held.delete(holder);
  }

  private count({ sender }: Holder, change: number): void {
    const bytes = (this.bytesBySender.get(sender) ?? 0) + change;
    if (bytes > 0) this.bytesBySender.set(sender, bytes);
    else this.bytesBySender.delete(sender);
    this.totalBytes += change;
  }
}

function busy(): Refusal {
  return new Refusal(503, 'busy', 'The server is busy with other large uploads and downloads. Try again soon.');
}
