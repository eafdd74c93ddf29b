import type { Socket } from 'node:net';
import type { WebSocket } from 'ws';
import { isTree } from '../../../engine/base/index.ts';
import { Budget, MAX_PLAYER_MESSAGE_BYTES } from '../../../engine/net/index.ts';
import type { RoomRefusal } from '../../protocol/types.ts';
import type { Refusal } from '../replays/refusal.ts';
import { ROOM_LIMITS } from './limits.ts';
import type { RoomMetrics } from './metrics.ts';
import { badMessage, flood } from './refusals.ts';

export type Message = { readonly type: string };

export interface Listener {
  onMessage(connection: Connection, message: Message): void;
  /** Called once, whichever side ended it. */
  onClose(connection: Connection): void;
}

const MAX_SILENT_SECONDS = 15;
/** Beyond the largest single message, which may be a whole match. */
const MAX_UNREAD_BYTES = 1024 * 1024;
const GOODBYE_MILLISECONDS = 1000;
/** The relay has a stricter limit for a match's own messages. This one holds for every frame, in every phase. */
const FRAMES = { aSecond: 1000, burstSeconds: 10 };
const CLOSE_CODES = { normal: 1000, refused: 1008, tryAgain: 1013 };

/** Not a Set: one that is cleared this often keeps its old tables alive, and lengthens every garbage collection. */
const corked: Socket[] = [];

/**
 * A write to the network is the dearest part of relaying, so all that one message or timer sends to a socket goes as
 * one. It waits no longer, since a busy turn of the event loop would then hold up every input that it reads.
 */
function corkBriefly(stream: Socket): void {
  if (stream.writableCorked > 0) return;
  if (corked.push(stream) === 1) process.nextTick(uncorkAll);
  stream.cork();
}

function uncorkAll(): void {
  for (const stream of corked.splice(0)) stream.uncork();
}

/** One player's socket. It hands on only JSON objects with a type, and ends a socket that misbehaves or goes silent. */
export class Connection {
  /** Undefined until it has joined. */
  seat: number | undefined;
  pingMilliseconds: number | null = null;
  private readonly socket: WebSocket;
  private readonly stream: Socket;
  private readonly metrics: RoomMetrics;
  private readonly frames = new Budget(FRAMES.aSecond, FRAMES.burstSeconds);
  private listener: Listener | undefined;
  private openSeconds = 0;
  private silentSeconds = 0;
  private pingedAt: number | undefined;
  private longestMessage = 0;
  private isClosed = false;

  constructor(socket: WebSocket, stream: Socket, metrics: RoomMetrics) {
    this.socket = socket;
    this.stream = stream;
    this.metrics = metrics;
  }

  listen(listener: Listener): void {
    this.listener = listener;
    this.socket
      .on('message', (bytes: Buffer, isBinary) => this.admitFrame() && this.read(bytes, isBinary))
      .on('ping', () => this.admitFrame())
      .on('pong', () => this.admitFrame() && this.notePong())
      .on('close', () => this.forget());
  }

  /** Call it once a second. It counts the calls and not the time, so that a pause of the server's is not blamed on a player. */
  check(): void {
    if (this.seat === undefined && ++this.openSeconds > ROOM_LIMITS.joinSeconds) {
      this.refuse(badMessage(`It sent no "join" within ${ROOM_LIMITS.joinSeconds} seconds.`));
    } else if (++this.silentSeconds > MAX_SILENT_SECONDS) {
      this.drop();
    } else if (this.pingedAt === undefined) {
      this.ping();
    }
  }

  ping(): void {
    if (this.isClosed) return;
    this.pingedAt = performance.now();
    corkBriefly(this.stream);
    this.socket.ping();
  }

  send(text: string): void {
    if (this.isClosed) return;
    this.longestMessage = Math.max(this.longestMessage, text.length);
    corkBriefly(this.stream);
    if (this.socket.bufferedAmount > MAX_UNREAD_BYTES + this.longestMessage) this.drop();
    else this.socket.send(text);
  }

  refuse({ status, code, message, details }: Refusal): void {
    if (this.isClosed) return;
    const retry = status >= 500;
    this.metrics.refusals.inc({ code });
    this.socket.send(JSON.stringify({ type: 'refused', code, message, retry, ...details } satisfies RoomRefusal));
    this.close(retry ? CLOSE_CODES.tryAgain : CLOSE_CODES.refused, code);
  }

  close(status: number = CLOSE_CODES.normal, reason?: string): void {
    this.socket.close(status, reason);
    const timer = setTimeout(() => this.socket.terminate(), GOODBYE_MILLISECONDS).unref();
    this.socket.once('close', () => clearTimeout(timer));
    this.forget();
  }

  private drop(): void {
    this.socket.terminate();
    this.forget();
  }

  private forget(): void {
    if (this.isClosed) return;
    this.isClosed = true;
    this.listener?.onClose(this);
  }

  private admitFrame(): boolean {
    if (this.frames.spend(1, performance.now())) {
      this.silentSeconds = 0;
    } else {
      this.refuse(flood('sent too many messages'));
      // Even unread, they would cost the others time until the socket has closed.
      this.socket.pause();
    }
    return !this.isClosed;
  }

  private notePong(): void {
    if (this.pingedAt !== undefined) this.pingMilliseconds = Math.round(performance.now() - this.pingedAt);
    this.pingedAt = undefined;
  }

  private read(bytes: Buffer, isBinary: boolean): void {
    const isTooLarge = bytes.length > MAX_PLAYER_MESSAGE_BYTES;
    const message = isBinary || isTooLarge ? undefined : parse(bytes);
    if (message) this.listener!.onMessage(this, message);
    else if (isTooLarge) this.refuse(badMessage(`It is larger than the limit of ${MAX_PLAYER_MESSAGE_BYTES} bytes.`));
    else this.refuse(badMessage('It must be JSON text: an object with a "type".'));
  }
}

function parse(bytes: Buffer): Message | undefined {
  try {
    const value: unknown = JSON.parse(bytes.toString());
    return isTree(value) && typeof value.type === 'string' ? (value as Message) : undefined;
  } catch {
    return undefined;
  }
}
