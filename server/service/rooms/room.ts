import { findMismatch, type JsonSchema, quote } from '../../../engine/base/index.ts';
import { SEAT_MESSAGES } from '../../protocol/rooms.ts';
import type { JoinMessage, RoomState, SeatMessage } from '../../protocol/types.ts';
import type { Refusal } from '../replays/refusal.ts';
import type { RoomRow } from '../store/tables.ts';
import type { Connection, Listener, Message } from './connection.ts';
import type { RoomContext } from './context.ts';
import { ROOM_LIMITS } from './limits.ts';
import { Match } from './match.ts';
import { badMessage, flood, replaced, roomFull, roomIdle, wrongCartridge } from './refusals.ts';
import { findSeat, Seat, sittersOf } from './seats.ts';
import { type StoredMatch, storeNewMatch } from './stored-match.ts';

const CHECK_MILLISECONDS = 1000;
const SCHEMAS = new Map<string, JsonSchema>(
  Object.entries(SEAT_MESSAGES).map(([type, schema]) => [type, { ...schema }]),
);

/** Who sits where, and when a match begins. It exists only in the server that holds its lease. */
export class Room implements Listener {
  readonly id: string;
  match: Match | undefined;
  private readonly context: RoomContext;
  private readonly row: RoomRow;
  private readonly onFailure: (error: unknown) => void;
  private readonly seats: readonly Seat[];
  private readonly connections = new Set<Connection>();
  /** Those that may still send messages of the match before, until they say hello to this one. */
  private readonly behind = new Set<Connection>();
  private hasPlayed: boolean;
  private starting: Promise<void> | undefined;
  private closedWith: Refusal | undefined;
  private occupiedAt = performance.now();
  private playedAt = performance.now();
  /** Its own, since a check writes to every player, and all rooms' checks at once would hold up the inputs. */
  private readonly checking: NodeJS.Timeout;

  constructor(context: RoomContext, row: RoomRow, stored: StoredMatch | undefined, onFailure: Room['onFailure']) {
    const sitters = stored?.sitters ?? sittersOf(row);
    this.id = row.id;
    this.context = context;
    this.row = row;
    this.onFailure = onFailure;
    this.seats = Array.from({ length: row.players }, (_, number) => new Seat(number, sitters[number]));
    this.hasPlayed = row.seats !== null;
    if (stored) this.play(stored);
    this.checking = setInterval(() => this.check(performance.now()), CHECK_MILLISECONDS);
  }

  get phase(): RoomState['phase'] {
    return this.match ? (this.match.isOver ? 'over' : 'playing') : 'lobby';
  }

  emptyMilliseconds(now: number): number {
    return this.connections.size > 0 ? 0 : now - this.occupiedAt;
  }

  accept(connection: Connection): void {
    if (this.closedWith) {
      connection.refuse(this.closedWith);
      return;
    }
    this.connections.add(connection);
    connection.listen(this);
    connection.ping();
  }

  async close(refusal: Refusal): Promise<void> {
    this.closedWith = refusal;
    clearInterval(this.checking);
    for (const connection of this.connections) connection.refuse(refusal);
    await this.starting;
    await this.match?.close();
  }

  onMessage(connection: Connection, message: Message): void {
    const seat = this.seats[connection.seat ?? -1];
    const schema = SCHEMAS.get(message.type);
    if (schema) {
      const mismatch = findMismatch(schema, message, message.type);
      if (mismatch) connection.refuse(badMessage(mismatch));
      else this.obey(connection, seat, message as SeatMessage);
    } else if (!seat || !this.match) {
      connection.refuse(badMessage(`${quote(message.type)} came before ${seat ? 'a match began' : '"join"'}.`));
    } else {
      if (message.type === 'hello') this.behind.delete(connection);
      if (!this.behind.has(connection)) this.match.receive(seat.number, message);
    }
  }

  onClose(connection: Connection): void {
    this.connections.delete(connection);
    this.behind.delete(connection);
    this.occupiedAt = performance.now();
    const seat = this.seats[connection.seat ?? -1];
    if (seat?.connection !== connection) return;
    seat.connection = undefined;
    this.match?.disconnect(seat.number);
    this.announce();
  }

  private get takesNewcomers(): boolean {
    return this.phase !== 'playing' && !this.starting;
  }

  private check(now: number): void {
    if (this.phase === 'playing' || this.connections.size === 0) this.playedAt = now;
    const isIdle = now - this.playedAt > ROOM_LIMITS.idleMilliseconds;
    for (const connection of this.connections) {
      if (isIdle) connection.refuse(roomIdle());
      else connection.check();
    }
    if (isIdle) this.playedAt = now;
    this.announce();
  }

  private obey(connection: Connection, seat: Seat | undefined, message: SeatMessage): void {
    if (message.type === 'join') {
      if (seat) connection.refuse(badMessage('It sent "join" twice.'));
      else this.join(connection, message);
    } else if (!seat) {
      connection.refuse(badMessage(`"${message.type}" came before "join".`));
    } else if (!seat.mayAct()) {
      connection.refuse(flood('sent too many messages'));
    } else {
      const isVote = message.type === 'again' && message.isWanted !== false && !this.behind.has(connection);
      if (message.type === 'rename') this.rename(seat, message.name);
      if (message.type === 'again') seat.wantsAgain = isVote && this.match !== undefined && !this.starting;
      if (message.type === 'leave') {
        seat.hasLeft = true;
        connection.close();
      }
      this.proceed(isVote && !message.waitsForAll);
    }
  }

  private rename(seat: Seat, name: string): void {
    seat.rename(name);
    this.namePlayer(seat);
  }

  /** A player's new name goes on the match that they played in. */
  private namePlayer(seat: Seat): void {
    const { number, sitter, player, hasNewcomer } = seat;
    if (hasNewcomer || sitter!.name === player!.name) return;
    seat.player = sitter;
    this.match?.rename(number, sitter!.name);
  }

  private join(connection: Connection, join: JoinMessage): void {
    const { cartridge, players } = this.row;
    const seat = findSeat(this.seats, join, this.takesNewcomers);
    if (join.cartridge !== cartridge) {
      connection.refuse(wrongCartridge(cartridge, join.cartridge));
    } else if (!seat) {
      connection.refuse(roomFull(players, this.match?.id));
    } else if (!seat.mayAct()) {
      connection.refuse(flood('connected too often'));
    } else {
      seat.connection?.refuse(replaced());
      seat.sit(join, connection);
      this.namePlayer(seat);
      // Whoever comes in after a match has come to play.
      if (seat.hasNewcomer && this.phase === 'over') seat.wantsAgain = true;
      this.proceed();
    }
  }

  /**
   * Ends or starts a match if the seats now call for it, and tells everyone. Only a new vote passes over those who
   * are away, so that an old one cannot end the match the moment that someone's line drops.
   */
  private proceed(passesOverAway = false): void {
    const { seats, phase, match } = this;
    if (this.closedWith) return;
    const isMissing = ({ number, hasLeft }: Seat): boolean => hasLeft || match!.isAway(number);
    const agrees = (seat: Seat): boolean => seat.wantsAgain || (passesOverAway ? isMissing(seat) : seat.hasLeft);
    if (phase === 'playing' && seats.every(agrees)) {
      // With a player missing, these were votes to stop, and say nothing of another match.
      if (seats.some(isMissing)) for (const seat of seats) seat.wantsAgain = false;
      match!.end();
    }
    if (this.takesNewcomers) {
      for (const seat of seats) if (seat.hasLeft) seat.free();
      if (seats.every(({ connection, wantsAgain }) => connection && (wantsAgain || phase === 'lobby')))
        this.starting = this.start().catch(this.onFailure);
    }
    this.announce();
  }

  private async start(): Promise<void> {
    const sitters = this.seats.map(({ sitter }) => sitter!);
    const stored = await storeNewMatch(this.context, this.row, sitters, !this.hasPlayed);
    this.context.metrics.matches.inc();
    await this.match?.close();
    for (const seat of this.seats) {
      seat.wantsAgain = false;
      seat.player = sitters[seat.number];
      if (this.match && seat.connection) this.behind.add(seat.connection);
    }
    this.hasPlayed = true;
    this.starting = undefined;
    this.play(stored);
    for (const seat of this.seats) this.namePlayer(seat);
    this.proceed();
  }

  private play(stored: StoredMatch): void {
    const listener = { onOver: () => this.proceed(), onFailure: this.onFailure };
    this.match = new Match(this.context, this.row, stored, this.seats, listener);
  }

  private announce(): void {
    if (this.closedWith) return;
    const replay = this.match?.id ?? this.row.replay;
    const seats = this.seats.map(({ info }) => info);
    const players = this.phase === 'over' ? this.seats.map(({ player }) => player!.name) : undefined;
    for (const { connection, number, hasNewcomer } of this.seats) {
      // Or their page would show someone else's result as theirs.
      const phase = hasNewcomer && this.phase === 'over' ? 'lobby' : this.phase;
      connection?.send(
        JSON.stringify({ type: 'room', phase, seat: number, replay, seats, players } satisfies RoomState),
      );
    }
  }
}
