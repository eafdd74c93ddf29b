import type { Random } from '../../../engine/numbers/index.ts';
import type { VirtualTime } from './virtual-time.ts';

export interface Conditions {
  /** A round trip, in milliseconds. */
  readonly latency: number;
  /** Each packet takes up to this many milliseconds longer. */
  readonly jitter: number;
  /** The percentage of packets that are lost, in each direction. */
  readonly loss: number;
}

/** A match sends a packet at least this often, and the next one is what shows up a loss. */
const PACKET_GAP_MILLISECONDS = 33;
const QUICK_RESENDS = 2;
const MIN_TIMEOUT_MILLISECONDS = 200;

/**
 * One direction of a TCP connection. Nothing is dropped or overtaken: a lost packet is sent again, and holds up all
 * behind it. As in RACK (RFC 8985), that happens a round trip and a quarter after the next packet. A packet that
 * is lost a third time waits for a timeout, which doubles.
 */
export class Stream<Message> {
  private readonly time: VirtualTime;
  private readonly conditions: Conditions;
  private readonly random: Random;
  private deliver: ((message: Message) => void) | undefined;
  private sentAt = -1;
  private arrivesAt = 0;

  constructor(time: VirtualTime, conditions: Conditions, random: Random, deliver: (message: Message) => void) {
    this.time = time;
    this.conditions = conditions;
    this.random = random;
    this.deliver = deliver;
  }

  /** Messages of the same moment share a packet. Each travels as JSON, as it would on a socket. */
  send(message: Message): void {
    const { now } = this.time;
    if (now !== this.sentAt) this.arrivesAt = Math.max(this.arrivesAt, now + this.delay());
    this.sentAt = now;
    const text = JSON.stringify(message);
    this.time.at(this.arrivesAt, () => this.deliver?.(JSON.parse(text)));
  }

  /** What is still under way is lost. */
  cut(): void {
    this.deliver = undefined;
  }

  private delay(): number {
    const { latency, jitter, loss } = this.conditions;
    const roundTrip = latency + jitter;
    let delay = latency / 2 + this.random.range(0, jitter);
    for (let losses = 0; this.random.chance(loss / 100); losses++) {
      delay +=
        losses < QUICK_RESENDS
          ? PACKET_GAP_MILLISECONDS + 1.25 * roundTrip
          : (roundTrip + MIN_TIMEOUT_MILLISECONDS) * 2 ** (losses - QUICK_RESENDS);
    }
    return delay;
  }
}
