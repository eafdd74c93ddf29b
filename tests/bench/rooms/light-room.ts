import { WebSocket } from 'ws';
import { KEPT_SAMPLES, PING_MILLISECONDS } from '../../../engine/net/player-clock.ts';
import { isReportDue, timingOf } from '../../../engine/net/timing.ts';
import { Simulation } from '../../../engine/tick/index.ts';
import { RoomClient } from '../../../server/protocol/room-client.ts';
import type { RoomInfo } from '../../../server/protocol/types.ts';
import { joining } from '../../support/rooms.ts';
import tug from '../../support/tug.ts';

export const SEATS = 4;

const TICK_MILLISECONDS = 1000 / 60;
const TIMING = timingOf(60);

interface Player {
  readonly socket: WebSocket;
  seat?: number;
  isWelcome: boolean;
  toldTick: number;
  bits: number;
  frameAt: number;
  pingAt: number;
  pings: number;
  /** When it sent each change of input, and how many of each other seat's it has heard. */
  readonly sentAt: number[];
  readonly heard: number[];
}

/**
 * Four players who send what pages would, but share one simulation and predict nothing. Real ones would take the
 * processor from the server. `onDelay` gets the time from each change of input being sent to another player having it.
 */
export class LightRoom {
  readonly replay: string;
  readonly refusals: unknown[] = [];
  private readonly players: Player[];
  private readonly changesASecond: number;
  private readonly onDelay: (milliseconds: number) => void;
  private simulation?: Simulation;
  /** The soonest of the players' next frames. */
  private frameAt = 0;
  private origin: number | null = null;
  /** The server's time less ours, by the quickest ping. */
  private clock = { offset: Number.NaN, roundTrip: Infinity };

  constructor(url: string, room: RoomInfo, changesASecond: number, onDelay: LightRoom['onDelay']) {
    this.replay = room.replay;
    this.changesASecond = changesASecond;
    this.onDelay = onDelay;
    this.players = Array.from({ length: SEATS }, () => {
      const socket = new WebSocket(new RoomClient({ origin: url }).socketUrl(room.id));
      const frameAt = performance.now() + Math.random() * TICK_MILLISECONDS;
      const player = {
        socket,
        isWelcome: false,
        toldTick: 0,
        bits: 0,
        frameAt,
        pingAt: 0,
        pings: 0,
        sentAt: [],
        heard: Array(SEATS).fill(0),
      };
      socket.on('open', () => send(player, joining(room, { bot: 'light' })));
      socket.on('message', (bytes) => {
        const text = String(bytes);
        if (player.seat === 0 || !text.startsWith('{"type":"ticks"')) this.hear(player, JSON.parse(text));
      });
      return player;
    });
  }

  get ticks(): number {
    return this.simulation?.tick ?? 0;
  }

  play(now: number): void {
    if (now < this.frameAt) return;
    for (const player of this.players) {
      if (now < player.frameAt) continue;
      player.frameAt += TICK_MILLISECONDS * Math.ceil((now - player.frameAt) / TICK_MILLISECONDS);
      if (player.isWelcome) this.playFrame(player, now);
    }
    this.frameAt = Math.min(...this.players.map(({ frameAt }) => frameAt));
  }

  leave(): void {
    for (const player of this.players) send(player, { type: 'leave' });
  }

  private playFrame(player: Player, now: number): void {
    const pings = now >= player.pingAt;
    if (pings) {
      player.pingAt = now + PING_MILLISECONDS[++player.pings > KEPT_SAMPLES ? 'playing' : 'setting'];
      send(player, { type: 'ping', sent: performance.now(), pingMilliseconds: 0 });
    }
    const clockTick = Math.floor((now + this.clock.offset - (this.origin ?? Number.NaN)) / TICK_MILLISECONDS);
    const through = Math.min(clockTick + TIMING.inputDelayTicks, this.ticks + TIMING.windowTicks);
    if (!(through > player.toldTick)) {
      if (pings) send(player, { type: 'input', through: player.toldTick });
      return;
    }
    const changes = Math.random() < this.changesASecond / 60;
    if (!changes && !isReportDue(TIMING, player.toldTick, through)) return;
    player.toldTick = through;
    if (changes) {
      player.bits ^= 1;
      player.sentAt.push(performance.now());
    }
    send(player, { type: 'input', through, ...(changes && { changes: [[through, player.bits]] }) });
  }

  private hear(player: Player, message): void {
    const now = performance.now();
    if (message.type === 'early') {
      const [[, seat]] = message.inputs;
      this.onDelay(now - this.players.find((other) => other.seat === seat)!.sentAt[player.heard[seat]!++]!);
    } else if (message.type === 'ticks') {
      this.confirm(message);
    } else if (message.type === 'pong') {
      const roundTrip = now - message.sent;
      if (roundTrip < this.clock.roundTrip) this.clock = { roundTrip, offset: message.time - now + roundTrip / 2 };
    } else if (message.type === 'room' && message.phase === 'playing' && player.seat === undefined) {
      player.seat = message.seat;
      send(player, { type: 'hello' });
    } else if (message.type === 'welcome') {
      player.isWelcome = true;
      this.simulation ??= Simulation.start(tug, message.header);
    } else if (message.type === 'clock') {
      this.origin = message.origin;
    } else if (message.type === 'refused') {
      this.refusals.push(message);
    }
  }

  private confirm({ through, inputs = [], commands = [] }): void {
    const simulation = this.simulation!;
    for (let tick = simulation.tick + 1; tick <= through; tick++) {
      const held = [...simulation.inputs];
      for (const [at, seat, bits] of inputs) if (at === tick) held[seat] = { pull: bits === 1 };
      simulation.next(
        held,
        commands.filter((command) => command.tick === tick),
      );
      if (tick % 60 !== 0) continue;
      const hash = simulation.checkpoint();
      for (const player of this.players) send(player, { type: 'hash', tick, hash, trace: Array(60).fill(hash) });
    }
  }
}

function send({ socket }: Player, message: object): void {
  socket.send(JSON.stringify(message));
}
