import { oneLine } from '../../../engine/base/index.ts';
import { Budget } from '../../../engine/net/index.ts';
import type { JoinMessage, SeatInfo } from '../../protocol/types.ts';
import { hashOfSecret } from '../replays/caller.ts';
import type { RoomRow } from '../store/tables.ts';
import type { Connection } from './connection.ts';
import { ROOM_LIMITS } from './limits.ts';

/** Who has a seat. It is stored with the room, so its secrets are hashes. */
export interface Sitter {
  readonly token: string;
  readonly owner: string | null;
  readonly claim: string | null;
  readonly name: string;
  readonly bot: string | null;
}

/** As they were when the room's latest match began. */
export function sittersOf({ seats }: RoomRow): Sitter[] {
  return JSON.parse(seats ?? '[]');
}

/** Each return makes the relay send the match so far, and each lobby message goes to everyone. */
const ACTIONS = { aSecond: 2, burstSeconds: 15 };

export class Seat {
  readonly number: number;
  /** It belongs to the seat, so that connecting again does not renew it. */
  private readonly actions = new Budget(ACTIONS.aSecond, ACTIONS.burstSeconds);
  sitter: Sitter | undefined;
  connection: Connection | undefined;
  wantsAgain = false;
  /** They said so during a match. The seat stays theirs until that ends. */
  hasLeft = false;
  /** Who sat here when the room's latest match began. */
  player: Sitter | undefined;

  constructor(number: number, sitter: Sitter | undefined) {
    this.number = number;
    this.sitter = sitter;
    this.player = sitter;
  }

  get info(): SeatInfo | null {
    const { sitter, connection, wantsAgain, hasLeft } = this;
    if (!sitter) return null;
    const pingMilliseconds = connection?.pingMilliseconds ?? null;
    return { name: sitter.name, isConnected: connection !== undefined, pingMilliseconds, wantsAgain, hasLeft };
  }

  /** Someone else played here in the latest match. */
  get hasNewcomer(): boolean {
    const { sitter, player } = this;
    return sitter?.token !== player?.token && !(sitter?.owner && sitter.owner === player?.owner);
  }

  mayAct(): boolean {
    return this.actions.spend(1, performance.now());
  }

  isHeldBy({ token }: JoinMessage): boolean {
    return this.sitter?.token === hashOfSecret(token);
  }

  isOwnedBy({ secret }: JoinMessage): boolean {
    return secret !== undefined && this.sitter?.owner === hashOfSecret(secret);
  }

  sit(join: JoinMessage, connection: Connection): void {
    const { token, secret, claim, name, bot = null } = join;
    // A withdrawal may have been lost with the connection, so whoever still wants it must vote again.
    this.wantsAgain = false;
    this.sitter = {
      token: hashOfSecret(token),
      owner: secret === undefined ? null : hashOfSecret(secret),
      claim: claim === undefined ? null : hashOfSecret(claim),
      name: this.nameOf(name ?? (this.isHeldBy(join) || this.isOwnedBy(join) ? this.sitter!.name : '')),
      bot,
    };
    this.connection = connection;
    this.hasLeft = false;
    connection.seat = this.number;
  }

  rename(name: string): void {
    this.sitter &&= { ...this.sitter, name: this.nameOf(name) };
  }

  free(): void {
    this.sitter = undefined;
    this.wantsAgain = false;
    this.hasLeft = false;
  }

  private nameOf(wanted: string): string {
    return oneLine(wanted, ROOM_LIMITS.nameLength) || `Player ${this.number + 1}`;
  }
}

/**
 * A token returns to its seat. So does a secret, to a seat that nobody is in: its tab was closed, and the token with it.
 * Between matches, a newcomer takes a free seat, or else that of someone who is not there.
 */
export function findSeat(seats: readonly Seat[], join: JoinMessage, takesNewcomers: boolean): Seat | undefined {
  const unused = seats.filter(({ connection }) => !connection);
  const own = seats.find((seat) => seat.isHeldBy(join)) ?? unused.find((seat) => seat.isOwnedBy(join));
  if (own || !takesNewcomers) return own;
  const free = unused.filter(({ sitter }) => !sitter);
  const offered = free.length > 0 ? free : unused;
  return offered.find(({ number }) => number === join.seat) ?? offered[0];
}
