import type { Game } from '../../../engine/game/index.ts';
import {
  type DesyncReport,
  movesOf,
  type PlayerMessage,
  Relay,
  type RelayMessage,
  type RelayRequest,
  referee,
} from '../../../engine/net/index.ts';
import { appendChunks, decodeReplay, encodeReplay, type Replay } from '../../../engine/replay/index.ts';
import type { VirtualTime } from './virtual-time.ts';

/** The server's end of a player's connection. */
export interface Socket {
  send(message: RelayMessage): void;
  /** With `refusal`, the player stays out. */
  close(refusal?: string): void;
}

const ADVANCE_MILLISECONDS = 25;
const STORE_MILLISECONDS = 20;
const REFEREE_MILLISECONDS = 100;
/** A match in which no tick is confirmed for this long is given up. */
const PATIENCE_MILLISECONDS = 120_000;

/** Hosts a relay in virtual time, as the service does in real time. */
export class SimulatedServer {
  /** What is durable. */
  readonly stored: Replay;
  readonly desyncs: DesyncReport[] = [];
  readonly filledInputs: number[];
  private readonly time: VirtualTime;
  private readonly game: Game;
  private readonly maxTicks: number;
  private readonly sockets = new Map<number, Socket>();
  /** Undefined while the server is down. */
  private relay: Relay | undefined;
  private progress = { ticks: 0, time: 0 };

  /** `game` is the referee's. */
  constructor(time: VirtualTime, game: Game, opening: Replay, maxTicks: number) {
    this.time = time;
    this.game = game;
    this.stored = opening;
    this.maxTicks = maxTicks;
    this.filledInputs = new Array(opening.players).fill(0);
    this.start();
    time.every(ADVANCE_MILLISECONDS, () => this.advance());
  }

  get isUp(): boolean {
    return this.relay !== undefined;
  }

  get isStuck(): boolean {
    return this.time.now - this.progress.time > PATIENCE_MILLISECONDS;
  }

  start(): void {
    const { replay } = decodeReplay(encodeReplay(this.stored));
    this.relay = new Relay({ replay, moves: movesOf(this.game), maxTicks: this.maxTicks });
  }

  /** As a crash does: all is lost but what was stored. */
  stop(): void {
    this.relay?.seats.forEach((seat, player) => {
      this.filledInputs[player]! += seat.filledInputs;
    });
    this.relay = undefined;
    for (const socket of [...this.sockets.values()]) socket.close();
  }

  open(player: number, socket: Socket): void {
    this.sockets.set(player, socket);
  }

  closed(player: number): void {
    this.sockets.delete(player);
    this.relay?.disconnect(player);
  }

  receive(player: number, message: PlayerMessage): void {
    this.call((relay) => relay.receive(player, message, this.time.now));
  }

  private advance(): void {
    const { now } = this.time;
    const ticks = this.relay?.ticks ?? this.progress.ticks;
    if (ticks !== this.progress.ticks) this.progress = { ticks, time: now };
    if (this.isStuck) this.call((relay) => relay.end('No player could play on.', now));
    this.call((relay) => relay.advance(now));
  }

  private call(ask: (relay: Relay) => RelayRequest[]): void {
    const { relay } = this;
    if (!relay) return;
    const later = (milliseconds: number, answer: typeof ask): void =>
      this.time.after(milliseconds, () => this.relay === relay && this.call(answer));
    for (const request of ask(relay)) {
      if (request.type === 'send') for (const player of request.to) this.sockets.get(player)?.send(request.message);
      else if (request.type === 'refuse') this.sockets.get(request.player)?.close(request.message);
      else if (request.type === 'desync') this.desyncs.push(request.report);
      else if (request.type === 'referee')
        later(REFEREE_MILLISECONDS, () => relay.rule(referee(this.game, request.dispute), this.time.now));
      else {
        later(STORE_MILLISECONDS, () => {
          appendChunks(this.stored, request.bytes);
          return relay.stored(request.ticks);
        });
      }
    }
  }
}
