import { messageOf, oneLine } from '../../../engine/base/index.ts';
import type { Game } from '../../../engine/game/index.ts';
import { isRelayMessage, MatchPlayer } from '../../../engine/net/index.ts';
import type { SavedKeyframe } from '../../../engine/run/index.ts';
import { getKeyframe } from '../../../server/protocol/client.ts';
import { MAX_NAME_LENGTH } from '../../../server/protocol/constants.ts';
import { RoomClient } from '../../../server/protocol/room-client.ts';
import type { ReplayInfo, RoomRefusal, RoomState, SeatInfo } from '../../../server/protocol/types.ts';
import { findKeyframe, type KeptKeyframe, keepKeyframe, keptKeyframe, type SeatKeys, seatKeys } from './kept-seat.ts';
import { MatchSession } from './match-session.ts';
import { RoomSocket } from './room-socket.ts';

export interface VisitOptions {
  readonly origin: string;
  readonly id: string;
  /** The hash of this page's rules. */
  readonly cartridge: string;
  /** Whose library the matches go into. */
  readonly secret: string;
  /** The page is on another site, so the viewer knows its player only by a claim. */
  readonly isElsewhere?: boolean;
  readonly name?: string | undefined;
  /** Each match gets the game's modules as new, as the verifier will have them. */
  freshGame(): Promise<Game>;
}

/** `waiting` is for the other players, or for a server that has fallen silent. */
export type RoomPhase = 'connecting' | 'lobby' | 'catching-up' | 'waiting' | 'playing' | 'ended' | 'refused';

export interface Seat extends SeatInfo {
  /** During a match: `late` while the server fills in this player's input, and then `away`. */
  readonly status: 'here' | 'late' | 'away';
}

/** A name may change with each key, and the room would take a message for each as a flood. */
const TYPING_MILLISECONDS = 300;
const FIRST_POLL_MILLISECONDS = 200;
const MAX_POLL_MILLISECONDS = 5000;

/** One player's stay in a room, from the lobby through each match. It fires `change`. */
export class RoomVisit extends EventTarget {
  readonly keys: SeatKeys;
  /** The room's latest word. */
  room: RoomState | undefined;
  /** The match that is on, or has just ended. */
  match: MatchSession | undefined;
  /** The server's word on that match, once it has checked it. */
  verdict: ReplayInfo | undefined;
  /** Why the connection is down, if the room said so. */
  refusal: Omit<RoomRefusal, 'type'> | undefined;
  private readonly options: VisitOptions;
  private readonly socket: RoomSocket;
  /** For the first match. It is made while the socket opens. */
  private prepared: ReturnType<RoomVisit['prepare']> | undefined;
  private name: string | undefined;
  private renaming: ReturnType<typeof setTimeout> | undefined;
  private isConnected = false;
  private isLeft = false;
  /** The match that this socket has said hello to, or is about to. */
  private greeted: string | undefined;
  /** The finished match on which this player has voted. Each new connection must vote again. */
  private votedOn: string | undefined;
  private kept: SavedKeyframe | undefined;
  private reported = '';

  constructor(options: VisitOptions) {
    super();
    const { origin, id, cartridge, secret, isElsewhere } = options;
    this.keys = seatKeys(id);
    const { token, claim } = this.keys;
    const join = { type: 'join', token, cartridge, secret, ...(isElsewhere && { claim }) } as const;
    this.options = options;
    this.name = options.name && oneLine(options.name, MAX_NAME_LENGTH);
    this.socket = new RoomSocket(origin, id, {
      joining: () => ({ ...join, name: this.name, seat: this.room?.seat }),
      heard: (message) => {
        // A hello that was meant for the match before may be answered by the next.
        const player = this.match?.replay === this.room?.replay ? this.match?.player : undefined;
        if (isRelayMessage(message)) player?.receive(message, performance.now());
        else if (message.type === 'room') this.hear(message);
        this.pass();
      },
      lost: (refusal) => {
        this.refusal = refusal;
        this.isConnected = false;
        this.greeted = undefined;
        this.match?.player.disconnect();
        this.pass();
      },
    });
    this.prepared = this.prepare();
    // `enter` reports a failure.
    this.prepared.catch(() => {});
  }

  get phase(): RoomPhase {
    const { room, match } = this;
    if (this.refusal?.retry === false) return 'refused';
    if (!room || !this.isConnected) return 'connecting';
    if (room.phase === 'lobby') return 'lobby';
    const phase = match?.replay === room.replay ? match.player.phase : 'connecting';
    if (phase === 'connecting' && room.phase === 'over') return 'ended';
    return phase === 'stalled' ? 'waiting' : phase;
  }

  /** Null is a free seat. */
  get seats(): (Seat | null)[] {
    const inMatch = this.room?.phase === 'playing' ? this.match?.player.seats : undefined;
    return (this.room?.seats ?? []).map(
      (seat, index) => seat && { ...seat, status: inMatch?.[index]?.status ?? 'here' },
    );
  }

  /** Of whoever played in that seat, even if it has since been taken by another. */
  nameOf(player: number): string | undefined {
    return this.room?.players?.[player] ?? this.room?.seats[player]?.name;
  }

  /** A vote. The next match starts when everyone has voted, which also ends one that is on. */
  again(isWanted = true, { waitsForAll = false } = {}): void {
    this.votedOn = isWanted && this.room?.phase === 'over' ? this.room.replay : undefined;
    this.socket.send({ type: 'again', isWanted, waitsForAll });
  }

  rename(wanted: string): void {
    const name = oneLine(wanted, MAX_NAME_LENGTH);
    this.name = name;
    clearTimeout(this.renaming);
    this.renaming = setTimeout(() => this.socket.send({ type: 'rename', name }), TYPING_MILLISECONDS);
  }

  /** Gives the seat up. During a match it stays this player's, and they can come back. */
  leave(): void {
    this.socket.send({ type: 'leave' });
    this.close();
  }

  /** Goes without a word, as a lost connection does. So it is no vote to end the match. */
  close(): void {
    if (this.isLeft) return;
    this.isLeft = true;
    this.socket.close();
    this.match?.player.dispose();
  }

  private hear(room: RoomState): void {
    const hasEnded = room.phase === 'over' && (this.room?.phase !== 'over' || this.room.replay !== room.replay);
    if (!this.isConnected && room.phase === 'over' && room.replay === this.votedOn) this.again();
    if (room.replay !== this.room?.replay) this.verdict = undefined;
    this.room = room;
    this.refusal = undefined;
    this.isConnected = true;
    if (hasEnded) void this.awaitVerdict(room.replay);
    if (room.phase === 'lobby') this.forgetMatch();
    if (room.phase === 'lobby' || room.replay === this.greeted) return;
    this.greeted = room.replay;
    if (this.match?.replay === room.replay) this.match.player.connect(performance.now());
    else this.enter(room).catch((error) => this.fail(error));
  }

  /** The player has come back to another seat than they played in, or the match was deleted. */
  private forgetMatch(): void {
    this.match?.player.dispose();
    this.match = undefined;
    this.verdict = undefined;
  }

  private async prepare(): Promise<{ game: Game; kept: KeptKeyframe | undefined }> {
    const game = await this.options.freshGame();
    return { game, kept: await keptKeyframe(game.id) };
  }

  private async enter({ replay, seat, seats }: RoomState): Promise<void> {
    const preparing = this.prepared ?? this.prepare();
    this.prepared = undefined;
    const { game, kept } = await preparing;
    const saved = await findKeyframe(kept, replay, (signal) => getKeyframe(this.client(signal), replay));
    if (this.isLeft || this.greeted !== replay || this.match?.replay === replay) return;
    const player = new MatchPlayer(game, { cartridge: this.options.cartridge, saved });
    const previous = this.match;
    this.match = new MatchSession(game, player, { replay, seat, players: seats.length }, () => this.pass());
    player.connect(performance.now());
    this.pass();
    previous?.player.dispose();
  }

  private fail(error: unknown): void {
    this.socket.close();
    this.refusal = { code: 'bad_game', message: messageOf(error), retry: false };
    this.pass();
  }

  /** Passes on what is new: to the room, to the browser's storage and to the page. */
  private pass(): void {
    const { match } = this;
    for (const message of match?.player.take() ?? []) this.socket.send(message);
    const saved = match?.player.saved;
    if (saved && saved !== this.kept) void keepKeyframe(match.game.id, match.replay, saved);
    this.kept = saved;
    const facts = [
      match?.replay,
      match?.hasBegun,
      match?.player.desyncs.length,
      this.room?.phase,
      this.room?.players,
      this.verdict?.status,
    ];
    const report = JSON.stringify([this.phase, this.seats, this.refusal, facts]);
    if (report === this.reported || this.isLeft) return;
    this.reported = report;
    this.dispatchEvent(new Event('change'));
  }

  private client(signal?: AbortSignal): RoomClient {
    const { origin, secret, isElsewhere } = this.options;
    return new RoomClient({ origin, secret, signal, proxyLogin: isElsewhere ? undefined : 'browser' });
  }

  private async awaitVerdict(replay: string): Promise<void> {
    const isWanted = (): boolean => !this.isLeft && this.room?.replay === replay && !this.verdict;
    for (let wait = FIRST_POLL_MILLISECONDS; isWanted(); wait = Math.min(wait * 1.5, MAX_POLL_MILLISECONDS)) {
      await new Promise((resolve) => setTimeout(resolve, wait));
      const info = await this.client()
        .getReplay(replay)
        .catch(() => undefined);
      if (isWanted() && info && info.status !== 'recording' && info.status !== 'pending') this.verdict = info;
    }
    this.pass();
  }
}
