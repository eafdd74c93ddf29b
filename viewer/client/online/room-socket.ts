import type { PlayerMessage, RelayMessage } from '../../../engine/net/index.ts';
import { RequestError } from '../../../server/protocol/client.ts';
import { RoomClient } from '../../../server/protocol/room-client.ts';
import type { JoinMessage, RoomMessage, RoomRefusal, SeatMessage } from '../../../server/protocol/types.ts';

export interface SocketListener {
  /** The first message on each socket. */
  joining(): JoinMessage;
  heard(message: RoomMessage | RelayMessage): void;
  /** Another socket follows, unless the room has refused for good. */
  lost(refusal: RoomRefusal | undefined): void;
}

/** A room speaks at least once a second. */
const SILENCE_MILLISECONDS = 4000;
/** On a slow line a long match's log is silence too, until all of it has come. */
const MAX_SILENCE_MILLISECONDS = 32_000;
const FIRST_RETRY_MILLISECONDS = 100;
const MAX_RETRY_MILLISECONDS = 1000;

/** A socket to a room that comes back by itself, until it is closed or refused. */
export class RoomSocket {
  private readonly origin: string;
  private readonly id: string;
  private readonly listener: SocketListener;
  private socket: WebSocket | undefined;
  private timer: ReturnType<typeof setTimeout> | undefined;
  private silenceMilliseconds = SILENCE_MILLISECONDS;
  private failures = 0;
  private isClosed = false;

  constructor(origin: string, id: string, listener: SocketListener) {
    this.origin = origin;
    this.id = id;
    this.listener = listener;
    this.open();
  }

  /** What is sent while the connection is down is dropped. */
  send(message: SeatMessage | PlayerMessage): void {
    if (this.socket?.readyState === WebSocket.OPEN) this.socket.send(JSON.stringify(message));
  }

  close(): void {
    this.isClosed = true;
    this.abandon();
  }

  private open(): void {
    const socket = new WebSocket(new RoomClient({ origin: this.origin }).socketUrl(this.id));
    let heardCount = 0;
    const expectNews = (milliseconds: number): void => {
      clearTimeout(this.timer);
      this.timer = setTimeout(() => {
        if (heardCount > 0) this.silenceMilliseconds = Math.min(2 * milliseconds, MAX_SILENCE_MILLISECONDS);
        this.lose();
      }, milliseconds);
    };
    socket.onopen = () => this.send(this.listener.joining());
    socket.onclose = () => this.lose();
    socket.onmessage = ({ data }) => {
      const message: RoomMessage | RelayMessage = JSON.parse(data);
      if (message.type === 'refused') return this.lose(message);
      if (message.type === 'welcome') this.silenceMilliseconds = SILENCE_MILLISECONDS;
      heardCount += 1;
      this.failures = 0;
      expectNews(this.silenceMilliseconds);
      this.listener.heard(message);
    };
    this.socket = socket;
    expectNews(SILENCE_MILLISECONDS);
  }

  private lose(refusal?: RoomRefusal): void {
    this.abandon();
    this.isClosed ||= refusal?.retry === false;
    if (!this.isClosed) {
      const wait = Math.min(FIRST_RETRY_MILLISECONDS * 2 ** this.failures++, MAX_RETRY_MILLISECONDS);
      this.timer = setTimeout(() => this.reopen(), wait);
    }
    this.listener.lost(refusal);
  }

  /** It asks over HTTP first, because Firefox holds a socket back for up to a minute after several have failed. */
  private async reopen(): Promise<void> {
    const client = new RoomClient({ origin: this.origin, signal: AbortSignal.timeout(SILENCE_MILLISECONDS) });
    const isThere = await client.getRoom(this.id).then(
      () => true,
      (error) => error instanceof RequestError && error.status > 0 && error.status < 500,
    );
    if (this.isClosed) return;
    if (isThere) this.open();
    else this.lose();
  }

  private abandon(): void {
    clearTimeout(this.timer);
    if (this.socket) Object.assign(this.socket, { onopen: null, onclose: null, onmessage: null }).close();
    this.socket = undefined;
  }
}
