import type { Game } from '../game/game.ts';
import type { GameEvent } from '../game/state.ts';
import { type Ending, entriesBetween, type MoveEntry, type ReplayHeader } from '../replay/types.ts';
import { loadIfSound, type SavedKeyframe } from '../run/saved-keyframe.ts';
import type { Simulation } from '../tick/simulation.ts';
import { ConfirmedRun } from './confirmed-run.ts';
import { receiveLog } from './controls.ts';
import { EventFilter } from './event-filter.ts';
import type { DesyncReport, PlayerMessage, RelayMessage, SeatView, Welcome } from './messages.ts';
import { PlayerClock } from './player-clock.ts';
import { Prediction } from './prediction.ts';
import { MAX_PING_MILLISECONDS } from './read-message.ts';
import { type Timing, timingOf } from './timing.ts';
import { type Turn, Unconfirmed } from './unconfirmed.ts';

export interface PlayerOptions {
  /** The hash of the rules that this player has. The relay refuses any but the match's. */
  readonly cartridge?: string | undefined;
  /** An earlier `MatchPlayer.saved`, which spares playing the match from its start. A wrong one is ignored. */
  readonly saved?: SavedKeyframe | undefined;
}

/** `waiting` is for the other players or for the ending, and `stalled` for a relay that has fallen silent. */
export type PlayerPhase = 'connecting' | 'catching-up' | 'waiting' | 'playing' | 'stalled' | 'ended';

export interface PlayerStats {
  rollbacks: number;
  /** The depths of all rollbacks together. A depth is the number of wrong ticks that were on screen. */
  rolledBackTicks: number;
  deepestRollback: number;
  /** The ticks that fell due while the prediction could go no further. */
  stalledTicks: number;
}

/** Reads the local player's next turn. It may look at the prediction, as a bot does. */
export type ReadTurn<World> = (simulation: Simulation<World>) => Turn;

/** What a welcome begins. Another replaces it. */
interface Visit<World> {
  readonly run: ConfirmedRun<World>;
  readonly unconfirmed: Unconfirmed;
}

const MAX_CATCH_UP_TICKS = 600;
/** After a jump, only the last ticks are worth a turn of their own. */
const MAX_TURNS_A_FRAME = 24;

/**
 * One player's side of a match. It keeps a confirmed and a predicted simulation, both on the fast path.
 * Time and the relay's messages come in, and `take` gives the messages to send. Dispose of it after use.
 */
export class MatchPlayer<World = unknown> {
  /** These two are known from the first welcome on. */
  seat: number | undefined;
  header: ReplayHeader | undefined;
  /** Set once the match is stored to its end. */
  ending: Ending | undefined;
  seats: readonly SeatView[] = [];
  readonly desyncs: DesyncReport[] = [];
  readonly stats: PlayerStats = { rollbacks: 0, rolledBackTicks: 0, deepestRollback: 0, stalledTicks: 0 };
  private readonly game: Game<World>;
  private readonly cartridge: string | undefined;
  private readonly timing: Timing;
  private readonly events: EventFilter;
  private readonly prediction: Prediction<World>;
  private clock: PlayerClock;
  private visit: Visit<World> | undefined;
  /** The keyframe that the latest hello named. */
  private offered: SavedKeyframe | undefined;
  /** The state of `options.saved`, until the first welcome. A view's first picture is slow, and need not wait for that. */
  private lastSeen: Simulation<World> | undefined;
  private isWelcome = false;
  /** The prediction is of an earlier visit, or of a state that was repaired. Replacing it is no rollback. */
  private isAfresh = true;
  private heardAt = 0;
  private outbox: PlayerMessage[] = [];

  /** The game must be prepared. */
  constructor(game: Game<World>, { cartridge, saved }: PlayerOptions = {}) {
    this.game = game;
    this.cartridge = cartridge;
    this.timing = timingOf(game.tickRate);
    this.events = new EventFilter(game.tickRate);
    this.prediction = new Prediction(this.events);
    this.clock = new PlayerClock(game.tickRate);
    this.lastSeen = saved && loadIfSound(game, saved, saved.hash);
    this.offered = this.lastSeen && saved;
  }

  /** What to show, for reading only. A rollback replaces it. */
  get simulation(): Simulation<World> | undefined {
    return this.prediction.simulation ?? this.confirmed ?? this.lastSeen;
  }

  /** The last state that no rollback can change. */
  get confirmed(): Simulation<World> | undefined {
    return this.visit?.run.simulation;
  }

  /** A keyframe at a stored tick, to keep for a reload. It is plain data, and another one about once a second. */
  get saved(): SavedKeyframe | undefined {
    return this.visit ? this.visit.run.saved : this.offered;
  }

  /** How far the clock has come towards the next tick, from 0 to 1. */
  get fraction(): number {
    return this.phase === 'playing' ? this.clock.fraction : 1;
  }

  get phase(): PlayerPhase {
    const { visit, clock } = this;
    if (!visit || !(this.isWelcome || this.ending)) return 'connecting';
    const { run } = visit;
    const isBehind = this.isAfresh || this.ending || run.logTicks - run.simulation.tick > this.timing.windowTicks;
    if (this.isAfresh || (isBehind && !run.isCaughtUp)) return 'catching-up';
    if (this.ending) return 'ended';
    if (clock.origin === null || !clock.isSet || clock.tick < run.simulation.tick - this.timing.predictTicks)
      return 'waiting';
    if (run.simulation.tick >= run.endTick) return 'waiting';
    return clock.tick > run.logTicks + this.timing.predictTicks ? 'stalled' : 'playing';
  }

  /** Call it whenever a connection opens. */
  connect(now: number): void {
    const { cartridge, saved } = this;
    this.disconnect();
    this.offered = saved;
    this.heardAt = now;
    this.clock = new PlayerClock(this.game.tickRate);
    this.outbox.push({
      type: 'hello',
      ...(cartridge && { cartridge }),
      ...(saved && { saved: { tick: saved.tick, hash: saved.hash } }),
    });
    this.ping(now);
  }

  disconnect(): void {
    this.isWelcome = false;
    this.outbox = [];
  }

  /** A relay that is there is heard every second, as long as `advance` is called. */
  silentMilliseconds(now: number): number {
    return now - this.heardAt;
  }

  /** It plays no tick, so a hidden page can go on calling it. */
  receive(message: RelayMessage, now: number): void {
    this.heardAt = now;
    if (message.type === 'welcome') this.welcome(message);
    if (!this.isWelcome) return;
    const { run, unconfirmed } = this.visit!;
    switch (message.type) {
      case 'ticks': {
        const log = receiveLog(this.game.input, message);
        run.append(log, message.through);
        unconfirmed.hearConfirmed(log, message.through);
        break;
      }
      case 'early':
        unconfirmed.hearEarly(receiveLog(this.game.input, message));
        break;
      case 'clock':
        this.clock.origin = message.origin;
        break;
      case 'pong':
        this.clock.hearPong(message.sent, message.time, now);
        this.seats = message.seats;
        break;
      case 'stored':
        run.hearStored(message);
        break;
      case 'last':
        run.lastTick = message.tick;
        break;
      case 'repair':
        this.outbox.push({ type: 'report', changes: run.repair(message) });
        break;
      case 'desync':
        this.desyncs.push(message.report);
        break;
      case 'ended':
        run.lastTick = message.ticks;
        this.ending = message.ending;
    }
  }

  /** Plays what is due at this frame. Gives the new events, each once however often its tick is played. */
  advance(now: number, readTurn: ReadTurn<World>): GameEvent[] {
    const { visit, clock, prediction, timing } = this;
    if (!visit || !(this.isWelcome || this.ending)) return [];
    const { run, unconfirmed } = visit;
    const dueTicks = clock.advance(now);
    const hasPinged = !this.ending && this.ping(now);
    if (!this.playConfirmed(run)) return this.events.take(run.logTicks);

    const confirmed = run.simulation;
    const shownTick = this.isAfresh ? 0 : prediction.simulation!.tick;
    const limitTick = Math.min(run.logTicks + timing.predictTicks, run.endTick);
    const wantedTick = Math.min(Math.max(clock.tick, shownTick), limitTick);
    if (shownTick > run.endTick) prediction.distrust(run.endTick + 1);
    let ahead = unconfirmed.after(confirmed.tick);
    this.countRollback(prediction.reconcile(confirmed, ahead));
    if (limitTick < run.endTick) this.stats.stalledTicks += Math.max(0, Math.min(dueTicks, clock.tick - limitTick));

    if (confirmed.tick < run.endTick && clock.isSet) {
      // Input goes on while the picture stalls, since only the way down may be blocked.
      const lastTick = Math.min(clock.tick + timing.inputDelayTicks, run.logTicks + timing.windowTicks);
      const firstTick = 1 + Math.max(unconfirmed.tick, run.logTicks, lastTick - MAX_TURNS_A_FRAME);
      for (let tick = firstTick; tick <= lastTick; tick++) {
        prediction.runTo(Math.min(tick - timing.inputDelayTicks - 1, wantedTick), confirmed, ahead);
        const turn = readTurn(prediction.simulation!);
        unconfirmed.add(tick, turn);
        ahead = unconfirmed.after(confirmed.tick);
        // Each move gets a message of its own, which keeps a message small.
        if (unconfirmed.hasUnsentMove) this.sendInput(unconfirmed, true);
      }
      // While the relay's clock stands still, a message without news says that this player is ready.
      this.sendInput(unconfirmed, hasPinged && firstTick > lastTick);
    }
    prediction.runTo(wantedTick, confirmed, ahead);
    return this.events.take(prediction.simulation!.tick);
  }

  /** The messages to send, in order. */
  take(): PlayerMessage[] {
    return this.outbox.splice(0);
  }

  dispose(): void {
    this.prediction.dispose();
    (this.visit?.run ?? this.lastSeen)?.dispose();
  }

  /** Every visit starts from a stored tick, since a restarted relay has lost the ticks after it. */
  private welcome(message: Welcome): void {
    const { seat, header, from, through } = message;
    const run = new ConfirmedRun(this.game, message, from > 0 ? this.offered : undefined);
    const unconfirmed = new Unconfirmed(this.game, seat, header.players, through, this.movesMissingFrom(run));
    (this.visit?.run ?? this.lastSeen)?.dispose();
    this.visit = { run, unconfirmed };
    this.lastSeen = undefined;
    this.seat = seat;
    this.header = header;
    this.isWelcome = true;
    this.startAfresh(run);
    if (from === 0) this.events.add(run.simulation.events);
  }

  /** The local player's moves that were lost with a connection or a relay. They are sent again. */
  private movesMissingFrom(run: ConfirmedRun<World>): MoveEntry[] {
    if (!this.visit) return [];
    const { run: before, unconfirmed } = this.visit;
    const ownIn = ({ log }: ConfirmedRun<World>): MoveEntry[] =>
      entriesBetween(log.moves, before.baseTick, Infinity).filter(({ player }) => player === this.seat);
    return [...ownIn(before), ...unconfirmed.ownMoves].slice(ownIn(run).length);
  }

  /** Says whether it has caught up with the log. */
  private playConfirmed(run: ConfirmedRun<World>): boolean {
    if (run.restartIfNeeded()) this.startAfresh(run);
    run.play(MAX_CATCH_UP_TICKS, (played) => this.prediction.confirm(run.simulation, played));
    if (run.restartIfNeeded()) this.startAfresh(run);
    for (const claim of run.takeClaims()) if (this.isWelcome) this.outbox.push({ type: 'hash', ...claim });
    return run.isCaughtUp;
  }

  private startAfresh(run: ConfirmedRun<World>): void {
    this.isAfresh = true;
    const { tick } = run.simulation;
    this.prediction.distrust(tick === 0 ? 0 : tick + 1);
    this.events.undo(tick + 1);
  }

  private countRollback(depth: number): void {
    const { stats, isAfresh } = this;
    this.isAfresh = false;
    if (depth === 0 || isAfresh) return;
    stats.rollbacks += 1;
    stats.rolledBackTicks += depth;
    stats.deepestRollback = Math.max(stats.deepestRollback, depth);
  }

  private sendInput(unconfirmed: Unconfirmed, isUrgent: boolean): void {
    const message = unconfirmed.takeMessage(this.timing, isUrgent);
    if (message) this.outbox.push(message);
  }

  private ping(now: number): boolean {
    const pingMilliseconds = Math.min(this.clock.pingMilliseconds, MAX_PING_MILLISECONDS);
    return this.clock.pings(now) && this.outbox.push({ type: 'ping', sent: now, pingMilliseconds }) > 0;
  }
}
