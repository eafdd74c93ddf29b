import { RuleError } from '../base/errors.ts';
import { fromExactJson } from '../base/exact-json.ts';
import { type Packed, pack, unpack } from '../base/pack.ts';
import { abridge, cutTo } from '../base/text.ts';
import { listChanges } from '../diff/changes.ts';
import type { Game } from '../game/game.ts';
import { logBetween } from '../replay/log.ts';
import type { Log, ReplayHeader } from '../replay/types.ts';
import { Cursor } from '../run/cursor.ts';
import { loadKeyframe, type SavedKeyframe, saveKeyframe } from '../run/saved-keyframe.ts';
import { type Keyframe, Simulation } from '../tick/simulation.ts';
import { receiveLog } from './controls.ts';
import {
  type Checkpoint,
  type Claim,
  MAX_REPORTED_CHANGES,
  MAX_REPORTED_LENGTH,
  type Repair,
  type ReportedChange,
  type Welcome,
} from './messages.ts';
import { hashOfTraced, tracedState } from './trace.ts';

/** Ticks this near to the log's end are checked and claimed. Older ones are only caught up with. */
const LIVE_SECONDS = 2;
/** A report needs the player's own state at the first wrong tick, by the time the referee has found that tick. */
const HISTORY_SECONDS = 8;
const KEPT_KEYFRAMES = 8;

/** Plays the confirmed log on a player's machine. It never rolls back, but starts afresh from a keyframe if it must. */
export class ConfirmedRun<World> {
  simulation: Simulation<World>;
  /** The confirmed log after `baseTick`, up to `logTicks`. */
  log: Required<Log>;
  logTicks: number;
  /** At a tick that the relay has stored. */
  saved: SavedKeyframe | undefined;
  /** No tick follows this one, by the relay's word. */
  lastTick: number | undefined;
  isOver = false;
  private readonly game: Game<World>;
  private readonly header: ReplayHeader;
  /** Sealed before this player came. Checking those ticks again would take most of a reload's work. */
  private readonly sealedTick: number;
  private stored: Checkpoint | undefined;
  /** Those after `saved`, oldest first. */
  private keyframes: SavedKeyframe[] = [];
  private fault: RuleError | undefined;
  private mustRestart = false;
  private claims: Claim[] = [];
  private claimedTick: number;
  private trace: number[] = [];
  private readonly history = new Map<number, Packed>();

  constructor(game: Game<World>, welcome: Welcome, saved: SavedKeyframe | undefined) {
    this.game = game;
    this.header = welcome.header;
    // If nothing follows, as at the end of a match, a desync's report needs those very ticks.
    this.sealedTick = welcome.sealed < welcome.through ? welcome.sealed : 0;
    this.saved = saved;
    this.log = receiveLog(game.input, welcome);
    this.logTicks = welcome.through;
    this.claimedTick = this.baseTick;
    this.simulation = this.open(saved);
  }

  get baseTick(): number {
    return this.saved?.tick ?? 0;
  }

  /** The furthest that anyone should play, even in a prediction. */
  get endTick(): number {
    if (this.isOver) return this.simulation.tick;
    return Math.min(this.lastTick ?? Infinity, this.fault ? this.fault.tick - 1 : Infinity);
  }

  get isCaughtUp(): boolean {
    return !this.mustRestart && this.simulation.tick === Math.min(this.logTicks, this.endTick);
  }

  append({ inputs, commands, moves }: Required<Log>, through: number): void {
    for (const entry of inputs) this.log.inputs.push(entry);
    for (const entry of commands) this.log.commands.push(entry);
    for (const entry of moves) this.log.moves.push(entry);
    this.logTicks = through;
  }

  hearStored(stored: Checkpoint): void {
    this.stored = stored;
    const saved = this.keyframes.find(({ tick, hash }) => tick === stored.tick && hash === stored.hash);
    if (!saved) return;
    this.saved = saved;
    this.keyframes = this.keyframes.filter(({ tick }) => tick > saved.tick);
    // A repair's keyframe may be ahead of the simulation, which then starts afresh before it reads the log again.
    this.log = logBetween(this.log, saved.tick, Infinity) as Required<Log>;
  }

  /** Says how its state differed from the referee's, and takes the referee's keyframe to go on from. */
  repair({ tick, state, keyframe }: Repair): ReportedChange[] {
    const changes = this.compare(tick, fromExactJson(state));
    const simulation = new Simulation(this.game, fromExactJson(keyframe) as Keyframe<World>);
    const isNewer = simulation.tick > this.baseTick;
    this.keyframes = isNewer ? [saveKeyframe(simulation, simulation.checkpoint())] : [];
    simulation.dispose();
    this.claims = [];
    this.claimedTick = this.keyframes[0]?.tick ?? this.baseTick;
    this.fault = undefined;
    this.mustRestart = true;
    if (this.stored) this.hearStored(this.stored);
    return changes;
  }

  /** Goes back to a keyframe if its state is of no more use. Says whether it did. */
  restartIfNeeded(): boolean {
    if (!this.mustRestart && this.simulation.tick <= (this.lastTick ?? Infinity)) return false;
    this.mustRestart = false;
    this.isOver = false;
    this.keyframes = this.keyframes.filter(({ tick }) => tick <= this.endTick);
    this.simulation.dispose();
    this.simulation = this.open(this.keyframes.at(-1) ?? this.saved);
    this.trace = [];
    return true;
  }

  /** Plays at most `maxTicks` of the log, and calls `onTick` after each. */
  play(maxTicks: number, onTick: (cursor: Cursor) => void): void {
    const { simulation, game } = this;
    const untilTick = Math.min(this.logTicks, this.endTick, simulation.tick + maxTicks);
    const firstLiveTick = Math.max(this.sealedTick, this.logTicks - LIVE_SECONDS * game.tickRate);
    const cursor = new Cursor(game, this.log, simulation.tick, simulation.inputs);
    try {
      while (simulation.tick < untilTick && !this.isOver) {
        const isLive = simulation.tick >= firstLiveTick;
        simulation.checks = isLive ? 'quick' : 'none';
        cursor.next();
        simulation.next(cursor.inputs, cursor.commands);
        this.isOver = simulation.over;
        this.note(isLive);
        onTick(cursor);
      }
      if (simulation.tick === this.lastTick && simulation.tick > this.claimedTick) this.claim(simulation.checkpoint());
    } catch (error) {
      if (!(error instanceof RuleError)) throw error;
      this.fault = error;
      this.mustRestart = true;
      const trace = this.trace.slice(0, (error.tick - 1) % game.tickRate);
      this.claims.push({ tick: error.tick, hash: 0, end: 'fault', trace: [...trace, 0] });
      this.claimedTick = error.tick;
    }
  }

  takeClaims(): Claim[] {
    return this.claims.splice(0);
  }

  dispose(): void {
    this.simulation.dispose();
  }

  private open(saved: SavedKeyframe | undefined): Simulation<World> {
    const simulation = saved ? loadKeyframe(this.game, saved) : Simulation.start(this.game, this.header);
    this.isOver = simulation.over;
    return simulation;
  }

  private note(isLive: boolean): void {
    const { simulation, history } = this;
    const { tick, game } = simulation;
    const isSecond = tick % game.tickRate === 0;
    if (this.isOver) simulation.check();
    if (isLive) {
      const state = tracedState(simulation, this.isOver);
      this.trace.push(hashOfTraced(simulation, state));
      history.set(tick, pack(state));
      if (history.size > HISTORY_SECONDS * game.tickRate) history.delete(history.keys().next().value!);
    } else if (this.trace.length > 0) this.trace = [];
    if (!isSecond && !this.isOver) return;
    const isWorthKeeping = isSecond && tick >= (this.stored?.tick ?? 0);
    if (isLive || isWorthKeeping || this.isOver) {
      const hash = simulation.checkpoint();
      if ((isLive || this.isOver) && tick > this.claimedTick) this.claim(hash);
      if (isWorthKeeping) this.keyframes = [...this.keyframes, saveKeyframe(simulation, hash)].slice(-KEPT_KEYFRAMES);
      if (this.stored) this.hearStored(this.stored);
    }
    this.trace = [];
  }

  private claim(hash: number): void {
    const { tick } = this.simulation;
    this.claims.push({ tick, hash, ...(this.isOver && { end: 'over' }), trace: [...this.trace] });
    this.claimedTick = tick;
  }

  private compare(tick: number, expected: unknown): ReportedChange[] {
    const own = this.history.get(tick);
    const changes = own ? listChanges(expected, unpack(own), undefined, '', true) : [];
    if (changes.length === 0 && this.fault)
      return [{ path: 'fault', expected: 'none', found: cutTo(this.fault.message, MAX_REPORTED_LENGTH) }];
    return changes.slice(0, MAX_REPORTED_CHANGES).map(({ path, a, b, only }) => ({
      path: cutTo(path, MAX_REPORTED_LENGTH),
      expected: only === 'b' ? 'absent' : abridge(a, MAX_REPORTED_LENGTH, b),
      found: only === 'a' ? 'absent' : abridge(b, MAX_REPORTED_LENGTH, a),
    }));
  }
}
