import { RetickError } from '../base/errors.ts';
import { LIMITS } from '../base/limits.ts';
import { findMismatch } from '../base/schema.ts';
import type { CommandRules } from '../game/arguments.ts';
import { CHECKER } from '../game/game.ts';
import { maxInputs } from '../replay/bounds.ts';
import { commandsBetween, countCommands, logBetween, sizeOfCommands } from '../replay/log.ts';
import { checkpointIndex, headerOf, type Replay } from '../replay/types.ts';
import { sendLog } from './controls.ts';
import { Desyncs } from './desyncs.ts';
import { Ledger, type LedgerRequest } from './ledger.ts';
import type { DesyncReport, InputMessage, PlayerMessage, RelayMessage, ReportedChange, SeatView } from './messages.ts';
import { checkMove, type MoveSchemas } from './moves.ts';
import { readMessage } from './read-message.ts';
import type { Ruling } from './referee.ts';
import { messagesASecond, Seat } from './seat.ts';
import { type Timing, timingOf } from './timing.ts';

export interface RelayOptions {
  /** From `openMatch`, or as far as it was stored. The relay takes it as its own, and adds to it. */
  readonly replay: Replay;
  readonly moves: MoveSchemas;
  /** The match stops here if the game is not over by then. */
  readonly maxTicks?: number;
}

export type RefusalCode = 'bad_message' | 'flood' | 'wrong_cartridge' | 'desynced';

/** What a relay asks of its host. Do them in order. */
export type RelayRequest =
  | { readonly type: 'send'; readonly to: readonly number[]; readonly message: RelayMessage }
  /** Tell the player, and close their connection. The seat is disconnected already. */
  | { readonly type: 'refuse'; readonly player: number; readonly code: RefusalCode; readonly message: string }
  | { readonly type: 'desync'; readonly report: DesyncReport }
  | LedgerRequest;

export interface RelaySeat extends SeatView {
  readonly isConnected: boolean;
  /** How many of its ticks this relay has filled in, without those while it was away. */
  readonly filledInputs: number;
}

/** How long the first player who is ready waits for the others. */
const WAIT_MILLISECONDS = { atStart: 10_000, later: 3000 };
/** The clock starts this much later than it is announced, so that everyone hears of it in time. */
const LEAD_MILLISECONDS = 300;
const PRESENCE_BYTES = 100;

/**
 * The server's side of a match. It owns the inputs and the clock, and never runs the game.
 * Time and messages come in, and each method gives back what its host must do.
 */
export class Relay {
  private readonly replay: Replay;
  private readonly rules: CommandRules;
  private readonly maxTicks: number;
  private readonly timing: Timing;
  private readonly taken: readonly Seat[];
  private readonly ledger: Ledger;
  private readonly desyncs = new Desyncs();
  private requests: RelayRequest[] = [];
  private confirmedTick: number;
  private announcedTick: number;
  private storedTick: number;
  private isEndStored: boolean;
  /** That news can wait for the next ticks, which saves a write to each player. */
  private isStoredUntold = false;
  private commandBytes: number;
  /** The time at tick 0, or null while the clock stands still. */
  private origin: number | null = null;
  private waitingSince: number | undefined;
  private unstoredChunks = 0;

  constructor({ replay, moves, maxTicks = LIMITS.ticks }: RelayOptions) {
    this.replay = replay;
    this.rules = { id: replay.game, moves, commands: {}, [CHECKER]: findMismatch };
    this.maxTicks = Math.min(maxTicks, LIMITS.ticks);
    this.timing = timingOf(replay.tickRate);
    this.taken = Array.from({ length: replay.players }, (_, player) => new Seat(player, replay, this.timing));
    this.ledger = new Ledger(replay);
    this.confirmedTick = this.announcedTick = this.storedTick = replay.ticks;
    this.isEndStored = replay.ending !== undefined;
    this.commandBytes = sizeOfCommands(commandsBetween(replay, 0, replay.ticks));
  }

  /** How many ticks are confirmed. */
  get ticks(): number {
    return this.replay.ending ? this.replay.ticks : this.confirmedTick;
  }

  /** It has asked for the last chunk to be stored. */
  get isEnded(): boolean {
    return this.replay.ending !== undefined;
  }

  get seats(): readonly RelaySeat[] {
    return this.taken;
  }

  /** Takes whatever a seat's connection sent. Anything wrong with it gets that seat refused, and changes nothing else. */
  receive(player: number, message: unknown, now: number): RelayRequest[] {
    const seat = this.taken[player]!;
    try {
      const read = readMessage(message, {
        layout: this.replay,
        tickRate: this.replay.tickRate,
        toldTick: seat.toldTick,
        maxTick: this.confirmedTick + this.timing.windowTicks,
        confirmedTick: this.confirmedTick,
      });
      if (seat.messages.spend(1, now)) this.handle(seat, read, now);
      else this.refuse(seat, 'flood', `A player may send ${messagesASecond(this.replay.tickRate)} messages a second.`);
    } catch (error) {
      if (!(error instanceof RetickError)) throw error;
      this.refuse(seat, 'bad_message', error.message);
    }
    return this.advance(now);
  }

  /** Meets the deadlines that have passed. Call it every few ticks. */
  advance(now: number): RelayRequest[] {
    if (!this.ledger.last && !this.isEnded) {
      this.runClock(now);
      this.confirm(now);
    }
    this.fromLedger(this.ledger.settle(this.confirmedTick, this.isAwaited, now));
    for (const player of this.desyncs.overdue(now)) this.report(player, []);
    return this.take();
  }

  disconnect(player: number): void {
    this.taken[player]!.disconnect();
  }

  /** Call it for each `store` request in turn, once that is durable. */
  stored(ticks: number): RelayRequest[] {
    this.storedTick = ticks;
    this.unstoredChunks -= 1;
    this.isEndStored = this.isEnded && this.unstoredChunks === 0;
    this.isStoredUntold = !this.isEnded;
    if (this.isEnded) this.sendStored(this.connected());
    return this.take();
  }

  /** Takes the answer to a `referee` request. Without a ruling the match ends at its last sealed tick. */
  rule(ruling: Ruling | undefined, now: number): RelayRequest[] {
    this.fromLedger(this.ledger.rule(ruling));
    for (const { player, tick, state } of ruling?.findings ?? []) {
      this.desyncs.begin(player, tick, now);
      this.announce();
      const keyframe = ruling!.repair;
      if (this.taken[player]!.isConnected) this.send([player], { type: 'repair', tick, state, keyframe });
    }
    return this.advance(now);
  }

  /** Stops the match at the confirmed tick. `message` goes into the replay's ending. */
  end(message: string | undefined, now: number): RelayRequest[] {
    this.stop(message);
    return this.advance(now);
  }

  private handle(seat: Seat, message: PlayerMessage, now: number): void {
    const { player } = seat;
    if (message.type === 'hello') this.welcome(seat, message, now);
    else if (!seat.isConnected) throw new RetickError('bad_input', 'The first message must be hello.');
    else if (message.type === 'input') this.accept(seat, message);
    else if (message.type === 'report') this.report(player, message.changes);
    else if (message.type === 'ping') {
      seat.pingMilliseconds = message.pingMilliseconds;
      const seats = this.taken.map(({ status, pingMilliseconds }) => ({ status, pingMilliseconds }));
      this.send([player], { type: 'pong', sent: message.sent, time: now, seats });
    } else if (!this.desyncs.isOpen(player)) this.ledger.claim({ ...message, player });
  }

  private welcome(seat: Seat, { cartridge, saved }: Extract<PlayerMessage, { type: 'hello' }>, now: number): void {
    const { replay } = this;
    if (cartridge && replay.cartridge && cartridge !== replay.cartridge) {
      const [ours, theirs] = [replay.cartridge, cartridge].map((hash) => hash.slice(0, 12));
      this.refuse(seat, 'wrong_cartridge', `This match runs cartridge ${ours}, but this page has ${theirs}.`);
      return;
    }
    const isKnown =
      saved &&
      saved.tick <= this.storedTick &&
      replay.checkpoints[checkpointIndex(saved.tick, replay.tickRate)] === saved.hash;
    const from = isKnown ? saved.tick : 0;
    if (!seat.mayBeWelcomed(from, now)) {
      this.refuse(seat, 'flood', 'This player has joined too often. Try again in half a minute.');
      return;
    }
    seat.disconnect();
    this.announce();
    this.report(seat.player, []);
    seat.connect(this.confirmedTick);
    const [to, through, sealed] = [[seat.player], this.ticks, replay.ticks];
    const log = sendLog(replay, logBetween(replay, from, through));
    this.send(to, { type: 'welcome', seat: seat.player, header: headerOf(replay), from, through, sealed, ...log });
    this.send(to, { type: 'clock', origin: this.origin });
    if (this.ledger.last || this.isEnded) this.send(to, { type: 'last', tick: through });
    this.sendStored(to);
  }

  private accept(seat: Seat, { through, changes = [], moves = [] }: InputMessage): void {
    if (changes.length + moves.length === 0) {
      seat.hearThrough(through);
      return;
    }
    const { player } = seat;
    const entries = moves.map(({ tick, name, args }) =>
      checkMove(this.rules, { player, name, args }, tick, this.replay.players),
    );
    if (this.ledger.last || this.isEnded) return;
    const early = seat.accept(through, changes, entries, this.confirmedTick + 1);
    // A change causes a rollback, which is shorter from a later tick. Both messages go in one write.
    if (this.confirmedTick - this.announcedTick >= this.timing.reportTicks / 2) this.announce();
    const others = this.connected().filter((other) => other !== player);
    this.send(others, { type: 'early', ...sendLog(this.replay, early) });
  }

  /** The clock starts when the players are there, and stops when none of them has played for a while. */
  private runClock(now: number): void {
    const { taken } = this;
    if (this.origin !== null) {
      if (this.clockTick(now) - this.confirmedTick <= this.timing.windowTicks + this.timing.fillTicks) return;
      for (const seat of taken) seat.isReady = false;
      this.setOrigin(null);
    }
    this.waitingSince = taken.some((seat) => seat.isReady) ? (this.waitingSince ?? now) : undefined;
    if (this.waitingSince === undefined) return;
    const hasWaited = now - this.waitingSince >= WAIT_MILLISECONDS[this.confirmedTick === 0 ? 'atStart' : 'later'];
    if (!hasWaited && !taken.every((seat) => seat.isReady || seat.status === 'away')) return;
    this.waitingSince = undefined;
    this.setOrigin(now + LEAD_MILLISECONDS - (this.confirmedTick * 1000) / this.replay.tickRate);
  }

  private confirm(now: number): void {
    const { taken, timing } = this;
    const clockTick = this.clockTick(now);
    while (this.confirmedTick < this.maxTicks) {
      const tick = this.confirmedTick + 1;
      if (tick > clockTick || !taken.some((seat) => seat.toldTick >= tick)) break;
      if (clockTick < tick + timing.fillTicks && taken.some((seat) => seat.holdsUp(tick))) break;
      if (this.isFull()) {
        this.stop('This match reached the limit of a replay.');
        return;
      }
      for (const seat of taken) this.commandBytes += seat.confirm(tick);
      this.confirmedTick = tick;
    }
    if (this.confirmedTick >= this.maxTicks) this.stop(undefined);
    else if (this.confirmedTick - this.announcedTick >= timing.announceTicks) this.announce();
  }

  private isFull(): boolean {
    const { replay } = this;
    return (
      replay.inputs.length + replay.players > maxInputs(replay.axes) ||
      countCommands(replay) + 2 * replay.players > LIMITS.commands ||
      this.commandBytes + LIMITS.tickMoveBytes + PRESENCE_BYTES * replay.players > LIMITS.commandBytes
    );
  }

  private stop(message: string | undefined): void {
    if (this.ledger.last || this.isEnded) return;
    this.ledger.last = { tick: this.confirmedTick, message };
    this.announce();
    this.send(this.connected(), { type: 'last', tick: this.confirmedTick });
  }

  private announce(): void {
    const { replay, ticks: through } = this;
    if (through <= this.announcedTick) return;
    const log = sendLog(replay, logBetween(replay, this.announcedTick, through));
    this.announcedTick = through;
    const to = this.connected();
    this.send(to, { type: 'ticks', through, ...log });
    if (this.isStoredUntold) this.sendStored(to);
    this.isStoredUntold = false;
  }

  private fromLedger(requests: readonly LedgerRequest[]): void {
    for (const request of requests) {
      this.requests.push(request);
      if (request.type !== 'store') continue;
      this.unstoredChunks += 1;
      this.announce();
    }
  }

  private sendStored(to: readonly number[]): void {
    const { checkpoints, tickRate, ending } = this.replay;
    const tick = this.storedTick;
    this.send(to, { type: 'stored', tick, hash: checkpoints[checkpointIndex(tick, tickRate)]! });
    if (this.isEndStored) this.send(to, { type: 'ended', ticks: tick, ending: ending! });
  }

  private report(player: number, changes: readonly ReportedChange[]): void {
    const report = this.desyncs.close(player, changes);
    if (!report) return;
    this.requests.push({ type: 'desync', report });
    this.send(this.connected(), { type: 'desync', report });
    const seat = this.taken[player]!;
    if (seat.isConnected && this.desyncs.isBeyondRepair(player))
      this.refuse(seat, 'desynced', `This game keeps playing differently here than on the server. ${report.message}`);
  }

  private refuse(seat: Seat, code: RefusalCode, message: string): void {
    seat.disconnect();
    this.requests.push({ type: 'refuse', player: seat.player, code, message });
  }

  private readonly isAwaited = (player: number): boolean => {
    const { isConnected, status } = this.taken[player]!;
    return isConnected && status === 'here' && !this.desyncs.isOpen(player);
  };

  private clockTick(now: number): number {
    return this.origin === null ? -Infinity : ((now - this.origin) * this.replay.tickRate) / 1000;
  }

  private setOrigin(origin: number | null): void {
    this.origin = origin;
    this.announce();
    this.send(this.connected(), { type: 'clock', origin });
  }

  private connected(): number[] {
    return this.taken.filter((seat) => seat.isConnected).map((seat) => seat.player);
  }

  private send(to: readonly number[], message: RelayMessage): void {
    if (to.length > 0) this.requests.push({ type: 'send', to, message });
  }

  private take(): RelayRequest[] {
    const { requests } = this;
    this.requests = [];
    return requests;
  }
}
