import { RetickError } from '../base/errors.ts';
import type { Game } from '../game/game.ts';
import { completeInput, type Input, type PartialInput, sameInput } from '../game/input.ts';
import { completeMove, type PartialMove } from '../game/state.ts';
import { contentOf, entryOfInput } from '../replay/entries.ts';
import type { InputEntry, Log, MoveEntry, ReadonlyLog } from '../replay/types.ts';
import { controlsOf } from './controls.ts';
import type { InputMessage } from './messages.ts';
import { checkMove, MAX_WAITING_MOVES } from './moves.ts';
import { isReportDue, type Timing } from './timing.ts';

/** What the local player does on one tick. A move's `player` is ignored. */
export interface Turn {
  readonly input: PartialInput;
  readonly moves?: readonly PartialMove[];
}

/** What a player knows of the ticks that are not confirmed yet: their own input, and what the relay passed on early. */
export class Unconfirmed {
  /** The local player's input is known up to here. */
  tick: number;
  private readonly game: Game;
  private readonly seat: number;
  private readonly players: number;
  private latest: Input;
  /** The last of them stays until the log has it, since the relay may have filled in another input on its tick. */
  private ownInputs: InputEntry[] = [];
  /** Sent, but not yet in the log. */
  private sentMoves: MoveEntry[] = [];
  private waitingMoves: MoveEntry[];
  private earlyInputs: InputEntry[] = [];
  private earlyMoves: MoveEntry[] = [];
  private unsentInputs: InputEntry[] = [];
  private unsentMoves: MoveEntry[] = [];
  private sentTick: number;
  private guess: { readonly after: number; readonly log: ReadonlyLog } | undefined;

  /** `moves` are left over from an earlier connection. */
  constructor(game: Game, seat: number, players: number, tick: number, moves: MoveEntry[]) {
    this.game = game;
    this.seat = seat;
    this.players = players;
    this.tick = this.sentTick = tick;
    this.latest = completeInput(game.input);
    this.waitingMoves = moves;
  }

  /** The local player's moves that the log lacks, in order. */
  get ownMoves(): MoveEntry[] {
    return [...this.sentMoves, ...this.waitingMoves];
  }

  get hasUnsentMove(): boolean {
    return this.unsentMoves.length > 0;
  }

  /** Notes the local player's turn for a tick after `this.tick`. Throws, and notes nothing, if the game refuses it. */
  add(tick: number, turn: Turn): void {
    const { game, seat } = this;
    const input = completeInput(game.input, turn.input);
    const moves = (turn.moves ?? []).map((move) =>
      checkMove(game, completeMove({ ...move, player: seat }), tick, this.players),
    );
    if (this.sentMoves.length + this.waitingMoves.length + moves.length > MAX_WAITING_MOVES)
      throw new RetickError('too_large', `A player makes one move a tick, and ${MAX_WAITING_MOVES} are waiting.`);
    this.tick = tick;
    if (!sameInput(input, this.latest)) {
      const entry = entryOfInput(game.input, input, tick, seat);
      this.latest = input;
      this.ownInputs.push(entry);
      this.unsentInputs.push(entry);
      this.guess = undefined;
    }
    this.waitingMoves.push(...moves);
    const move = this.waitingMoves.shift();
    if (!move) return;
    this.sentMoves.push({ ...move, tick });
    this.unsentMoves.push({ ...move, tick });
    this.guess = undefined;
  }

  hearEarly({ inputs, moves }: Required<Log>): void {
    this.earlyInputs.push(...inputs);
    this.earlyMoves.push(...moves);
    this.guess = undefined;
  }

  hearConfirmed({ inputs, moves }: Required<Log>, through: number): void {
    const isAhead = ({ tick }: { readonly tick: number }): boolean => tick > through;
    this.sentMoves.splice(0, moves.filter(({ player }) => player === this.seat).length);
    this.earlyInputs = this.earlyInputs.filter(isAhead);
    this.earlyMoves = this.earlyMoves.filter(isAhead);
    this.ownInputs = this.ownInputs.filter((_, index, all) => !all[index + 1] || isAhead(all[index + 1]!));
    const [own] = this.ownInputs;
    const logged = inputs.filter(({ player }) => player === this.seat).at(-1);
    if (own && logged && logged.tick >= own.tick && contentOf(logged) === contentOf(own)) this.ownInputs.shift();
    this.guess = undefined;
  }

  /** The best guess at the log after a tick. It is the same object for as long as there is no news. */
  after(confirmedTick: number): ReadonlyLog {
    if (this.guess?.after !== confirmedTick) this.guess = { after: confirmedTick, log: this.guessAfter(confirmedTick) };
    return this.guess.log;
  }

  /** What the relay has not been told, if anything has changed or a report is due. */
  takeMessage(timing: Timing, isUrgent: boolean): InputMessage | undefined {
    const { unsentInputs, unsentMoves, tick } = this;
    const hasNews = unsentInputs.length + unsentMoves.length > 0;
    if (!hasNews && !isUrgent && !isReportDue(timing, this.sentTick, tick)) return undefined;
    const changes = unsentInputs.splice(0).map((entry) => [entry.tick, ...controlsOf(this.game.input, entry)]);
    const moves = unsentMoves.splice(0).map(({ player: _, ...move }) => move);
    this.sentTick = tick;
    return { type: 'input', through: tick, ...(changes.length > 0 && { changes }), ...(moves.length > 0 && { moves }) };
  }

  /** What the log still lacks of the local player comes as soon as it can, as the relay will play it. */
  private guessAfter(confirmedTick: number): ReadonlyLog {
    const byTick = (a: InputEntry | MoveEntry, b: InputEntry | MoveEntry): number =>
      a.tick - b.tick || a.player - b.player;
    const inputs = this.ownInputs.map((entry) =>
      entry.tick > confirmedTick ? entry : { ...entry, tick: confirmedTick + 1 },
    );
    let moveTick = confirmedTick;
    const moves = this.sentMoves.map((move) => {
      moveTick = Math.max(move.tick, moveTick + 1);
      return { ...move, tick: moveTick };
    });
    return {
      inputs: inputs.concat(this.earlyInputs).sort(byTick),
      commands: [],
      moves: moves.concat(this.earlyMoves).sort(byTick),
    };
  }
}
