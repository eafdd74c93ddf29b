import { setTimeout as delay } from 'node:timers/promises';
import { type DesyncReport, type Dispute, Relay, type RelayRequest, type Ruling } from '../../../engine/net/index.ts';
import { Refusal } from '../replays/refusal.ts';
import { timeLimitMilliseconds } from '../replays/time-limit.ts';
import { queueVerification } from '../replays/verification.ts';
import type { StoredKeyframe } from '../store/keyframes.ts';
import type { RoomRow } from '../store/tables.ts';
import type { Message } from './connection.ts';
import type { RoomContext, Rules } from './context.ts';
import { ROOM_LIMITS } from './limits.ts';
import { MatchWriter } from './match-writer.ts';
import type { Seat } from './seats.ts';
import type { StoredMatch } from './stored-match.ts';
import { refereeTask } from './tasks.ts';

export interface MatchListener {
  /** The ending is stored. */
  onOver(): void;
  onFailure(error: unknown): void;
}

/** A player who keeps going wrong could fill the store. */
const MAX_KEPT_DESYNCS = 20;
const MAX_STORE_MILLISECONDS = 250;

/** Does what one match's relay asks for: it sends, stores, and calls the referee. */
export class Match {
  readonly id: string;
  /** Its ending is stored. */
  isOver: boolean;
  private readonly context: RoomContext;
  private readonly room: RoomRow;
  private readonly seats: readonly Seat[];
  private readonly listener: MatchListener;
  private readonly relay: Relay;
  private readonly writer: MatchWriter;
  /** Read at the start, so that the referee works while the store is away. */
  private readonly rules: Rules;
  private readonly stop = new AbortController();

  constructor(
    context: RoomContext,
    room: RoomRow,
    stored: StoredMatch,
    seats: readonly Seat[],
    listener: MatchListener,
  ) {
    const { id, replay, nextChunk, rules } = stored;
    this.id = id;
    this.isOver = replay.ending !== undefined;
    this.context = context;
    this.room = room;
    this.seats = seats;
    this.listener = listener;
    this.rules = rules;
    const maxTicks = ROOM_LIMITS.matchSeconds * replay.tickRate;
    this.relay = new Relay({ replay, moves: JSON.parse(room.moves), maxTicks });
    this.writer = new MatchWriter(context, id, nextChunk, room.sender, {
      onStored: ({ ticks, isLast }) => {
        this.run(() => this.relay.stored(ticks));
        this.isOver = isLast;
        if (isLast) listener.onOver();
      },
      onFailure: (error) => listener.onFailure(error),
    });
  }

  get unstoredChunks(): number {
    return this.writer.waitingChunks;
  }

  isAway(seat: number): boolean {
    return this.relay.seats[seat]!.status === 'away';
  }

  receive(seat: number, message: Message): void {
    this.run(() => this.relay.receive(seat, message, performance.now()));
  }

  advance(now: number): void {
    this.run(() => this.relay.advance(now));
  }

  disconnect(seat: number): void {
    this.relay.disconnect(seat);
  }

  end(): void {
    if (!this.relay.isEnded) this.run(() => this.relay.end(undefined, performance.now()));
  }

  /** Whoever comes last skips the lobby, and so gives their name only now. */
  rename(seat: number, name: string): void {
    const { store, log } = this.context.service;
    store.matches.renamePlayer(this.id, seat, name).catch((err) => log.warn({ err }, "could not keep a player's name"));
  }

  /** Leaves the match as the store has it, for any server to take up. */
  async close(): Promise<void> {
    this.stop.abort();
    await this.writer.close();
  }

  /** For a match that everyone has gone from. If they come back, it goes on all the same. */
  async verifyAsItIs(): Promise<void> {
    const { service } = this.context;
    const paused = await service.store.replays.pause(this.id);
    if (paused) await queueVerification(service, paused);
  }

  /** A fault here ends this room, and no other. */
  private run(step: () => readonly RelayRequest[]): void {
    if (this.stop.signal.aborted) return;
    try {
      for (const request of step()) this.perform(request);
    } catch (error) {
      this.listener.onFailure(error);
    }
  }

  private perform(request: RelayRequest): void {
    switch (request.type) {
      case 'send': {
        const text = JSON.stringify(request.message);
        for (const seat of request.to) this.seats[seat]!.connection?.send(text);
        break;
      }
      case 'store':
        this.writer.add(request);
        break;
      case 'referee':
        void this.askReferee(request.dispute).then((ruling) =>
          this.run(() => this.relay.rule(ruling, performance.now())),
        );
        break;
      case 'refuse':
        this.seats[request.player]!.connection?.refuse(new Refusal(400, request.code, request.message));
        break;
      case 'desync':
        this.keep(request.report);
    }
  }

  private async askReferee(dispute: Dispute): Promise<Ruling | undefined> {
    const { service } = this.context;
    const { signal } = this.stop;
    const { cartridge, turn } = this.rules;
    const limit = timeLimitMilliseconds(dispute.untilTick - (dispute.from?.tick ?? 0), dispute.header.tickRate);
    try {
      return await service.players.run(
        refereeTask,
        { cartridge, dispute, stored: dispute.from ? undefined : await this.storedKeyframe(dispute) },
        { ...turn, signal, timeLimitMilliseconds: limit },
      );
    } catch (err) {
      if (!signal.aborted) service.log.warn({ err }, "a match's referee failed");
      return undefined;
    }
  }

  /** Spares the referee's first ruling a play of the whole match. */
  private storedKeyframe({ sealedTick, claims }: Dispute): Promise<StoredKeyframe | undefined> {
    const run = { id: this.id, cartridge: this.room.cartridge };
    const tick = Math.min(sealedTick, ...claims.map((claim) => claim.tick - Math.max(1, claim.trace.length)));
    const late = delay(MAX_STORE_MILLISECONDS, undefined, { ref: false });
    return Promise.race([this.context.service.store.keyframes.latest(run, tick), late]);
  }

  private keep(report: DesyncReport): void {
    const { service, metrics } = this.context;
    metrics.desyncs.inc();
    service.log.warn({ cartridge: this.room.cartridge, tick: report.tick }, report.message);
    service.store.matches
      .addDesync(
        { replay: this.id, tick: report.tick, seat: report.player, report: JSON.stringify(report) },
        MAX_KEPT_DESYNCS,
      )
      .catch((err) => service.log.warn({ err }, 'could not keep a desync report'));
  }
}
