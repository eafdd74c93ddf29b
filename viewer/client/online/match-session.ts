import { duplicate, RetickError } from '../../../engine/base/index.ts';
import type { Command, Game, GameEvent, Move, Outcome, State } from '../../../engine/game/index.ts';
import { completeInput } from '../../../engine/game/index.ts';
import { checkMove, MAX_WAITING_MOVES, type MatchPlayer, type Turn } from '../../../engine/net/index.ts';
import type { ShownSession } from '../frames.ts';
import { type PlayerBindings, resolveBindings } from '../input/bindings.ts';
import { InputState } from '../input/input-state.ts';
import { isRestart } from '../live-session.ts';

/** The page stays responsive while a long match is caught up with. */
const CATCH_UP_MILLISECONDS = 100;

/** One match as one player's page plays it: it turns frames and that player's devices into turns. */
export class MatchSession implements ShownSession {
  readonly game: Game;
  readonly player: MatchPlayer;
  /** The id of the match's replay. */
  readonly replay: string;
  readonly seat: number;
  /** How many seats the match has. */
  readonly players: number;
  /** Whatever the seat, this page has one set of devices, which are those of player 0. */
  readonly input: InputState;
  readonly bindings: readonly PlayerBindings[];
  readonly isIdle = false;
  onRestart: () => void = () => {};
  private readonly advanced: () => void;
  private moves: Move[] = [];
  private endedAt: number | undefined;

  /** `advanced` is called on each frame, when the player may have something to send. */
  constructor(
    game: Game,
    player: MatchPlayer,
    place: Pick<MatchSession, 'replay' | 'seat' | 'players'>,
    advanced: () => void,
  ) {
    this.game = game;
    this.player = player;
    this.replay = place.replay;
    this.seat = place.seat;
    this.players = place.players;
    this.advanced = advanced;
    this.input = new InputState(game.input, [completeInput(game.input)]);
    this.bindings = bindingsOfSeat(game.input, place.seat);
    this.input.onPress = (button) =>
      isRestart(button, performance.now() - (this.endedAt ?? Infinity)) && this.onRestart();
  }

  /** There is a state to show. */
  get hasBegun(): boolean {
    return this.player.simulation !== undefined;
  }

  get phase(): 'playing' | 'ended' {
    return this.player.phase === 'ended' ? 'ended' : 'playing';
  }

  get ticks(): number {
    return this.player.simulation?.tick ?? 0;
  }

  get state(): State {
    return duplicate(this.player.simulation!.peek());
  }

  /** Of the confirmed ticks, so that no rollback takes it back. */
  get outcome(): Outcome | undefined {
    try {
      return this.player.confirmed?.outcome();
    } catch {
      // The match ends on the same error, which `problem` then reports.
      return undefined;
    }
  }

  get problem(): { readonly kind: 'fault' | 'stopped'; readonly message: string } | undefined {
    const { reason, message } = this.player.ending ?? {};
    return message ? { kind: reason === 'fault' ? 'fault' : 'stopped', message } : undefined;
  }

  /** Plays a move as this seat's, whichever player it names. Throws, and the match goes on, if the game refuses it. */
  command(command: Command | Move): void {
    if (!('player' in command)) throw new RetickError('bad_command', 'An online match takes no debug commands.');
    if (this.phase === 'ended') return;
    if (this.moves.length >= MAX_WAITING_MOVES)
      throw new RetickError('too_large', `A player makes one move a tick, and ${MAX_WAITING_MOVES} are waiting.`);
    // The checked move is a copy, so the caller may go on using its arguments.
    const { player, name, args } = checkMove(
      this.game,
      { ...command, player: this.seat },
      this.ticks + 1,
      this.players,
    );
    this.moves.push({ player, name, args });
  }

  /** Nobody can pause the others. A hidden page lets go of its buttons, and is soon away. */
  pause(): void {
    this.input.release();
    this.input.skipToPresent();
  }

  resume(): void {}

  /** The seat stays this player's, in case the page is only being reloaded. */
  end(): void {
    this.pause();
  }

  /** The server writes the replay, and finds a view's crash when it draws the preview. */
  noteViewCrash(): void {}

  frame(
    milliseconds: number,
    stepped?: () => void,
    framed?: (events: GameEvent[], milliseconds: number) => void,
  ): void {
    const { player } = this;
    const readTurn = (): Turn => {
      stepped?.();
      return { input: this.input.take()[0]!, moves: this.moves.splice(0, 1) };
    };
    const began = performance.now();
    const events: GameEvent[] = [];
    try {
      do events.push(...player.advance(performance.now(), readTurn));
      while (player.phase === 'catching-up' && performance.now() - began < CATCH_UP_MILLISECONDS);
    } finally {
      this.advanced();
    }
    // Taps that no tick took would otherwise all be played once the match goes on.
    if (player.phase !== 'playing' && player.phase !== 'stalled') this.input.skipToPresent();
    if (this.phase === 'ended') this.endedAt ??= began;
    if (this.hasBegun && player.phase !== 'catching-up') framed?.(events, milliseconds);
  }
}

/** A seat's own keys are for sharing a keyboard. But its pointer and sticks belong to its part in the game. */
function bindingsOfSeat(input: Game['input'], seat: number): PlayerBindings[] {
  const [first] = input.bindings;
  const { pointer = first?.pointer, sticks = first?.sticks } = input.bindings[seat] ?? {};
  const bindings = [{ ...first, ...(pointer && { pointer }), ...(sticks && { sticks }) }];
  return resolveBindings({ input: { ...input, bindings }, players: 1 });
}
