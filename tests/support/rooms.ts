import { once } from 'node:events';
import { join } from 'node:path';
import { setTimeout as delay } from 'node:timers/promises';
import { WebSocket } from 'ws';
import type { Game } from '../../engine/game/index.ts';
import { isRelayMessage, MatchPlayer } from '../../engine/net/index.ts';
import { PACKAGE_ROOT } from '../../server/base/files.ts';
import { newSecret } from '../../server/protocol/ids.ts';
import { RoomClient } from '../../server/protocol/room-client.ts';
import type { JoinMessage, NewRoom, RoomInfo, RoomRefusal, RoomState } from '../../server/protocol/types.ts';
import tug from './tug.ts';

export const TUG = join(PACKAGE_ROOT, 'tests/support/tug.ts');

export async function makeRoom(origin: string, room: Partial<NewRoom> = {}): Promise<RoomInfo> {
  const client = new RoomClient({ origin });
  return client.getRoom((await client.createRoom({ game: 'tug', players: 2, ...room })).id);
}

/** Waits for a value that is truthy, and gives it. */
export async function until<Value>(read: () => Value | Promise<Value>): Promise<NonNullable<Value>> {
  for (const deadline = Date.now() + 60_000; Date.now() < deadline; await delay(20)) {
    const value = await read();
    if (value) return value;
  }
  throw new Error(`Still not so after a minute: ${read}`);
}

/** Opens a room's socket, sends these, and gives the refusal that ends it. */
export async function refusalOf(origin: string, id: string, messages: unknown[], headers = {}): Promise<RoomRefusal> {
  const socket = new WebSocket(new RoomClient({ origin }).socketUrl(id), { headers });
  let last: RoomRefusal;
  socket.on('message', (text) => (last = JSON.parse(String(text))));
  socket.on('open', () => {
    for (const message of messages)
      socket.send(typeof message === 'string' || message instanceof Uint8Array ? message : JSON.stringify(message));
  });
  await once(socket, 'close');
  return last!;
}

export function joining(room: RoomInfo, more: Partial<JoinMessage> = {}): JoinMessage {
  return { type: 'join', token: newSecret(), cartridge: room.cartridge.hash, ...more };
}

export interface GuestOptions extends Partial<JoinMessage> {
  game?: Game;
  headers?: Record<string, string>;
}

/** A bot in a room, on a real socket. It does what a page does: it plays each frame, and comes back when cut off. */
export class Guest {
  /** Where it connects next. */
  origin: string;
  room?: RoomState;
  player?: MatchPlayer;
  socket!: WebSocket;
  readonly refusals: RoomRefusal[] = [];
  readonly join: JoinMessage;
  private readonly id: string;
  private readonly options: GuestOptions;
  private readonly frames = setInterval(() => this.play(), 16);
  private isGone = false;

  constructor(origin: string, room: RoomInfo, options: GuestOptions = {}) {
    const { game: _game, headers: _headers, ...join } = options;
    this.origin = origin;
    this.id = room.id;
    this.options = options;
    this.join = joining(room, join);
    this.connect();
  }

  get ticks(): number {
    return this.player?.confirmed?.tick ?? 0;
  }

  async seated(): Promise<this> {
    await until(() => this.room);
    return this;
  }

  /** The outcome that this player saw, once the match is over. */
  async outcome() {
    await until(() => this.room?.phase === 'over' && this.player?.phase === 'ended');
    return this.player!.confirmed!.outcome();
  }

  send(message: object): void {
    if (this.socket.readyState === WebSocket.OPEN) this.socket.send(JSON.stringify(message));
  }

  leave(): void {
    this.send({ type: 'leave' });
    this.stop();
  }

  /** As when the tab is closed. */
  close(): void {
    this.stop();
    this.socket.terminate();
  }

  private stop(): void {
    this.isGone = true;
    clearInterval(this.frames);
  }

  private connect(): void {
    if (this.isGone) return;
    const { game = tug, headers } = this.options;
    let greeted: string | undefined;
    this.socket = new WebSocket(new RoomClient({ origin: this.origin }).socketUrl(this.id), { headers })
      .on('open', () => this.send({ ...this.join, seat: this.room?.seat }))
      .on('error', () => {})
      .on('close', () => {
        this.player?.disconnect();
        setTimeout(() => this.connect(), 100);
      })
      .on('message', (text) => {
        const message = JSON.parse(String(text));
        if (isRelayMessage(message)) {
          this.player!.receive(message, performance.now());
        } else if (message.type === 'refused') {
          this.refusals.push(message);
          if (!message.retry) this.stop();
        } else {
          if (message.phase !== 'lobby' && message.replay !== greeted) {
            if (!this.player || message.replay !== this.room?.replay)
              this.player = new MatchPlayer(game, { cartridge: this.join.cartridge });
            this.player.connect(performance.now());
            greeted = message.replay;
          }
          this.room = message;
        }
        this.flush();
      });
  }

  private play(): void {
    const beat = 5 + (this.room?.seat ?? 0);
    this.player?.advance(performance.now(), ({ tick }) => ({ input: { pull: Math.floor(tick / beat) % 2 === 0 } }));
    this.flush();
  }

  private flush(): void {
    for (const message of this.player?.take() ?? []) this.send(message);
  }
}
