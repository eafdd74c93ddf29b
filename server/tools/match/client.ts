import type { Game, GameEvent, Move } from '../../../engine/game/index.ts';
import {
  MatchPlayer,
  type PlayerMessage,
  type PlayerStats,
  type ReadTurn,
  type RelayMessage,
} from '../../../engine/net/index.ts';
import { createRandom, type Random } from '../../../engine/numbers/index.ts';
import { botPlayers } from '../../../engine/run/index.ts';
import type { SimulatedServer } from './server.ts';
import { type Conditions, Stream } from './stream.ts';
import type { VirtualTime } from './virtual-time.ts';

export interface ClientOptions extends Conditions {
  readonly game: Game;
  readonly seat: number;
  readonly seed: number;
  readonly bot: string;
  onEvents?(events: readonly GameEvent[], seat: number): void;
}

/** Far worse than a real clock, so that a minute of play shows what an hour would. */
const MAX_DRIFT = 0.003;
const FRAME_RATES = [60, 60, 60, 120, 144];
const RETRY_MILLISECONDS = 250;
const SILENCE_MILLISECONDS = 3000;

/** A bot at a browser in virtual time, with a clock and a screen of its own. */
export class SimulatedClient {
  player: MatchPlayer;
  /** Why the relay turned it out, if it did. */
  refusal: string | undefined;
  /** The latest that was measured. Each connection begins without one. */
  pingMilliseconds = 0;
  private readonly time: VirtualTime;
  private readonly server: SimulatedServer;
  private readonly options: ClientOptions;
  private readonly random: Random;
  private readonly clock: { readonly start: number; readonly rate: number };
  private readonly readTurn: ReadTurn<unknown>;
  private connection: { readonly up: Stream<PlayerMessage>; readonly down: Stream<RelayMessage> } | undefined;
  private offlineUntil: number;
  private hiddenUntil = 0;

  constructor(time: VirtualTime, server: SimulatedServer, options: ClientOptions) {
    const { game, seat, seed, bot } = options;
    this.time = time;
    this.server = server;
    this.options = options;
    this.random = createRandom(seed, 'network', seat);
    this.clock = { start: this.random.range(0, 1e6), rate: 1 + this.random.range(-MAX_DRIFT, MAX_DRIFT) };
    this.player = new MatchPlayer(game);
    this.offlineUntil = this.random.range(0, RETRY_MILLISECONDS);
    const play = botPlayers(game, bot, seed, seat);
    this.readTurn = (simulation) => {
      const moves: Move[] = [];
      return { input: play(simulation, moves)[0]!, moves };
    };
    time.every(1000 / this.random.pick(FRAME_RATES) / this.clock.rate, () => this.frame());
  }

  get isDone(): boolean {
    return this.refusal !== undefined || (this.player.ending !== undefined && this.player.phase === 'ended');
  }

  get stats(): PlayerStats {
    return this.player.stats;
  }

  /** A hidden tab gets messages, but no frames. */
  hide(milliseconds: number): void {
    this.hiddenUntil = this.time.now + milliseconds;
  }

  goOffline(milliseconds: number): void {
    this.offlineUntil = Math.max(this.offlineUntil, this.time.now + milliseconds);
    this.connection?.up.cut();
    this.connection?.down.cut();
    this.connection = undefined;
    this.player.disconnect();
    this.server.closed(this.options.seat);
  }

  /** Nothing outlives a reload but the saved keyframe, if that. */
  reload(milliseconds: number, keepsKeyframe: boolean): void {
    const { saved, stats } = this.player;
    this.goOffline(milliseconds);
    this.player.dispose();
    this.player = new MatchPlayer(this.options.game, { saved: keepsKeyframe ? structuredClone(saved) : undefined });
    Object.assign(this.player.stats, stats);
  }

  private get now(): number {
    return this.clock.start + this.time.now * this.clock.rate;
  }

  private frame(): void {
    const { player, now, options } = this;
    if (this.refusal || this.time.now < this.hiddenUntil) return;
    if (!this.connection) this.connect();
    const events = player.advance(now, this.readTurn);
    if (events.length > 0) options.onEvents?.(events, options.seat);
    this.flush();
    const isDead = player.silentMilliseconds(now) > SILENCE_MILLISECONDS + options.latency && !player.ending;
    if (this.connection && isDead) this.goOffline(0);
  }

  private connect(): void {
    const { time, server, options, random } = this;
    if (time.now < this.offlineUntil || !server.isUp) return;
    const up = new Stream<PlayerMessage>(time, options, random, (message) => server.receive(options.seat, message));
    const down = new Stream<RelayMessage>(time, options, random, (message) => {
      this.player.receive(message, this.now);
      this.pingMilliseconds = this.player.seats[options.seat]?.pingMilliseconds || this.pingMilliseconds;
      this.flush();
    });
    this.connection = { up, down };
    server.open(options.seat, {
      send: (message) => down.send(message),
      close: (refusal) => {
        this.refusal = refusal;
        this.goOffline(RETRY_MILLISECONDS);
      },
    });
    this.player.connect(this.now);
  }

  private flush(): void {
    for (const message of this.player.take()) this.connection?.up.send(message);
  }
}
