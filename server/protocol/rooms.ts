import { type Static, Type } from 'typebox';
import { CartridgeInfo } from './games.ts';
import { GameId, Id, Sha256, shape } from './schemas.ts';
import { Secret } from './server.ts';

export const NewRoom = shape(
  {
    game: GameId,
    players: Type.Integer({ description: 'How many seats it has.' }),
    seed: Type.Optional(Type.Integer({ minimum: 0, maximum: 0xffff_ffff, description: "The first match's." })),
    setup: Type.Optional(Type.Record(Type.String(), Type.Unknown())),
    cartridge: Type.Optional(Sha256),
  },
  { description: "A room to make. It plays the game's current cartridge, unless it names another." },
);
export type NewRoom = Static<typeof NewRoom>;

const LINK = {
  id: Id,
  url: Type.String({ description: 'Whoever opens it takes a seat.' }),
  replay: Type.String({ description: "The id of the latest match's replay, which exists once that match starts." }),
};

export const RoomLink = shape(LINK);
export type RoomLink = Static<typeof RoomLink>;

export const RoomInfo = shape({
  ...LINK,
  game: Type.String(),
  gameTitle: Type.String(),
  players: Type.Integer(),
  cartridge: CartridgeInfo,
});
export type RoomInfo = Static<typeof RoomInfo>;

/** A longer one is cut. */
const Name = Type.String({ maxLength: 200 });

/** What a player says to a room, besides the messages of the match itself. */
export const SEAT_MESSAGES = {
  join: shape({
    type: Type.Literal('join'),
    /** The player makes it up. It returns them to their seat. */
    token: Secret,
    cartridge: Sha256,
    /** Whose library the match goes into. */
    secret: Type.Optional(Type.String({ minLength: 16, maxLength: 1000 })),
    claim: Type.Optional(Secret),
    name: Type.Optional(Name),
    /** The one that they had. Seats are stored only with a match, so after a restart the token may be unknown. */
    seat: Type.Optional(Type.Integer()),
    bot: Type.Optional(Type.String({ pattern: '^[\\w-]{1,64}$' })),
  }),
  rename: shape({ type: Type.Literal('rename'), name: Name }),
  again: shape({
    type: Type.Literal('again'),
    isWanted: Type.Optional(Type.Boolean()),
    /** It passes over nobody. A page hears late that a player is away. */
    waitsForAll: Type.Optional(Type.Boolean()),
  }),
  leave: shape({ type: Type.Literal('leave') }),
};
export type SeatMessage = Static<(typeof SEAT_MESSAGES)[keyof typeof SEAT_MESSAGES]>;
export type JoinMessage = Static<typeof SEAT_MESSAGES.join>;

export interface SeatInfo {
  readonly name: string;
  readonly isConnected: boolean;
  /** The round trip to the server. */
  readonly pingMilliseconds: number | null;
  readonly wantsAgain: boolean;
  /** They gave the seat up during a match, which keeps it until its end. */
  readonly hasLeft: boolean;
}

/** Sent on every change, and once a second. */
export interface RoomState {
  readonly type: 'room';
  readonly phase: 'lobby' | 'playing' | 'over';
  /** The receiver's own. */
  readonly seat: number;
  readonly replay: string;
  /** Null is a free seat. */
  readonly seats: readonly (SeatInfo | null)[];
  /** Once a match is over: the names of those who played it, whose seats others may since have taken. */
  readonly players?: readonly string[] | undefined;
}

/** The last message on a socket. A browser cannot read why a handshake failed, so every refusal comes this way. */
export interface RoomRefusal {
  readonly type: 'refused';
  readonly code: string;
  readonly message: string;
  /** Whether connecting again may help. */
  readonly retry: boolean;
  /** With `room_full`: the match to watch instead. */
  readonly replay?: string;
}

/** What a room says to a player, besides the messages of the match itself. */
export type RoomMessage = RoomState | RoomRefusal;
