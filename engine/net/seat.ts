import { RetickError } from '../base/errors.ts';
import { LIMITS } from '../base/limits.ts';
import { type PresenceStatus, presenceCommand, presenceOf } from '../game/presence.ts';
import { appendCommands, sizeOfCommands } from '../replay/log.ts';
import { type InputEntry, indexAfter, type Log, type MoveEntry, type Replay } from '../replay/types.ts';
import { Budget } from './budget.ts';
import { controlsOf, entryOfControls, restingControls, sameControls } from './controls.ts';
import type { Controls } from './messages.ts';
import { MAX_WAITING_MOVES } from './moves.ts';
import type { Timing } from './timing.ts';

/** Moves may take this much of a replay's room for commands, in equal shares. The rest is for presence. */
const MOVES_SHARE = 0.75;
/** A welcome is as long as the log that it carries, so it is paid for by the input. */
const WELCOMED_INPUTS_A_SECOND = 10_000;
const INPUTS_A_WELCOME = 5000;

/** A player sends at most a message a tick, and a few more a second. This allows twice that. */
export function messagesASecond(tickRate: number): number {
  return 2 * tickRate + 30;
}

/** The relay's record of one player: what they have sent, and what the log says of them. */
export class Seat {
  readonly player: number;
  isConnected = false;
  /** It has sent input since it connected, or since the clock stopped. */
  isReady = false;
  status: PresenceStatus;
  pingMilliseconds = 0;
  filledInputs = 0;
  /** All of its input up to this tick has arrived. */
  toldTick: number;
  readonly messages: Budget;
  private readonly welcomes = new Budget(WELCOMED_INPUTS_A_SECOND, 20);
  private readonly replay: Replay;
  private readonly timing: Timing;
  private readonly resting: Controls;
  private changes: { readonly tick: number; readonly controls: Controls }[] = [];
  private moves: MoveEntry[] = [];
  /** What the player holds, and what the log has. They differ while input is filled in. */
  private held: Controls;
  private logged: Controls;
  private moveCount: number;
  private moveBytes: number;
  private returnedTick = -Infinity;

  constructor(player: number, replay: Replay, timing: Timing) {
    const isOwn = (entry: { readonly player: number }): boolean => entry.player === player;
    this.player = player;
    this.messages = new Budget(messagesASecond(replay.tickRate), 4);
    this.replay = replay;
    this.timing = timing;
    this.resting = restingControls(replay);
    this.held = this.resting;
    this.logged = controlsOf(replay, replay.inputs.filter(isOwn).at(-1) ?? { held: [] });
    this.status = presenceOf(replay).filter(isOwn).at(-1)?.status ?? 'here';
    this.toldTick = this.status === 'away' ? 0 : replay.ticks;
    const moves = replay.moves?.filter(isOwn) ?? [];
    this.moveCount = moves.length;
    this.moveBytes = sizeOfCommands(moves);
  }

  /** Whether it may have the log from this tick on, which it may not ask for without end. */
  mayBeWelcomed(fromTick: number, now: number): boolean {
    const { inputs } = this.replay;
    return this.welcomes.spend(INPUTS_A_WELCOME + inputs.length - indexAfter(inputs, fromTick), now);
  }

  /** The player sends again whatever the log lacks, so nothing unconfirmed is kept. */
  connect(confirmedTick: number): void {
    this.disconnect();
    this.isConnected = true;
    this.toldTick = Math.min(this.toldTick, confirmedTick);
    this.changes = [];
    this.moves = [];
    this.held = this.resting;
  }

  disconnect(): void {
    this.isConnected = false;
    this.isReady = false;
  }

  /** Whether this tick should wait for it, until the tick's deadline. */
  holdsUp(tick: number): boolean {
    return this.isReady && this.toldTick < tick && tick - this.toldTick <= this.timing.awayTicks;
  }

  /** Most messages say only this: that its input stays as it is. */
  hearThrough(tick: number): void {
    this.isReady = true;
    this.toldTick = tick;
  }

  /** Takes checked input. Gives it back on the ticks where it will be played, since what is late is played late. */
  accept(through: number, changes: readonly (readonly number[])[], moves: readonly MoveEntry[], nextTick: number): Log {
    this.checkRoomFor(moves);
    this.hearThrough(through);
    const inputs = changes.map(([sentTick, ...controls]): InputEntry => {
      const tick = Math.max(sentTick!, nextTick);
      this.changes.push({ tick, controls });
      return entryOfControls(this.replay, controls, tick, this.player);
    });
    const timed = moves.map((move) => {
      const entry = { ...move, tick: Math.max(move.tick, nextTick, (this.moves.at(-1)?.tick ?? 0) + 1) };
      this.moves.push(entry);
      return entry;
    });
    return { inputs, commands: [], moves: timed };
  }

  /** Writes its part of a tick into the log. Gives the bytes of commands and moves that this added. */
  confirm(tick: number): number {
    const silentTicks = tick - this.toldTick;
    const due = this.takeChanges(tick);
    const controls = due ?? (silentTicks > this.timing.repeatTicks ? this.resting : this.held);
    if (!sameControls(controls, this.logged))
      this.replay.inputs.push(entryOfControls(this.replay, controls, tick, this.player));
    this.logged = controls;
    const status = this.statusAt(tick, silentTicks);
    if (silentTicks > 0 && status === 'late') this.filledInputs += 1;
    const hasMove = this.moves[0]?.tick === tick;
    if (status === this.status && !hasMove) return 0;
    const moves = hasMove ? [this.moves.shift()!] : [];
    const presence = status === this.status ? [] : [presenceCommand({ tick, player: this.player, status })];
    if (status === 'here' && this.status !== 'here') this.returnedTick = tick;
    this.status = status;
    this.moveCount += moves.length;
    this.moveBytes += sizeOfCommands(moves);
    appendCommands(this.replay, [...presence, ...moves]);
    return sizeOfCommands([...presence, ...moves]);
  }

  private statusAt(tick: number, silentTicks: number): PresenceStatus {
    if (silentTicks > this.timing.awayTicks) return 'away';
    // Or a seat that was late on every other tick could fill the replay with presence.
    const isUnsteady = this.status !== 'here' && tick - this.returnedTick < this.replay.tickRate / 2;
    return silentTicks > 0 || isUnsteady ? 'late' : 'here';
  }

  /** Late changes fall on one tick. Every button that any of them held is down on it, so that no tap is lost. */
  private takeChanges(tick: number): Controls | undefined {
    let buttons: number | undefined;
    while (this.changes[0]?.tick === tick) {
      this.held = this.changes.shift()!.controls;
      buttons = (buttons ?? 0) | this.held[0]!;
    }
    return buttons === undefined ? undefined : [buttons, ...this.held.slice(1)];
  }

  private checkRoomFor(moves: readonly MoveEntry[]): void {
    if (moves.length === 0) return;
    const waiting = [...this.moves, ...moves];
    if (waiting.length > MAX_WAITING_MOVES)
      throw new RetickError('too_large', `More than ${MAX_WAITING_MOVES} of this player's moves are waiting.`);
    const [count, bytes] = [LIMITS.commands, LIMITS.commandBytes].map((limit) =>
      Math.floor((limit * MOVES_SHARE) / this.replay.players),
    );
    if (this.moveCount + waiting.length > count! || this.moveBytes + sizeOfCommands(waiting) > bytes!)
      throw new RetickError('too_large', `In this match a player may make ${count} moves, of ${bytes} bytes in all.`);
  }
}
