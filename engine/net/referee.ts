import { RuleError } from '../base/errors.ts';
import { toExactJson } from '../base/exact-json.ts';
import type { Game } from '../game/game.ts';
import { logBetween } from '../replay/log.ts';
import type { Ending, Log, ReplayHeader } from '../replay/types.ts';
import { Cursor } from '../run/cursor.ts';
import { MAX_FAULT_MESSAGE_LENGTH } from '../run/recorder.ts';
import { loadKeyframe, type SavedKeyframe, saveKeyframe } from '../run/saved-keyframe.ts';
import { Simulation } from '../tick/simulation.ts';
import type { Checkpoint, Claim } from './messages.ts';
import { hashOfTraced, tracedState } from './trace.ts';

export interface PlayerClaim extends Claim {
  readonly player: number;
}

/** Ticks that the players have not agreed on. It is plain data, as a ruling is. */
export interface Dispute {
  readonly header: ReplayHeader;
  /** From an earlier ruling, or from the store. Without it the referee plays from the start. */
  readonly from: SavedKeyframe | undefined;
  readonly log: Log;
  /** The ticks up to here were checked when they were first played. */
  readonly sealedTick: number;
  readonly untilTick: number;
  /** The match stops at `untilTick`. */
  readonly isLast: boolean;
  readonly claims: readonly PlayerClaim[];
}

/** A player's first wrong tick, and the right state at it. */
export interface Finding {
  readonly player: number;
  readonly tick: number;
  readonly state: unknown;
}

export interface Ruling {
  /** At each whole second that was played, and at the end of the match. */
  readonly checkpoints: readonly Checkpoint[];
  /** Set if the game is over or has failed, at the last of the checkpoints. */
  readonly ending?: Ending;
  /** At the last whole second. */
  readonly saved: SavedKeyframe;
  readonly findings: readonly Finding[];
  /** The keyframe of the last tick, if anyone was wrong. From an earlier one, they might go wrong in the same way again. */
  readonly repair?: unknown;
}

/** Plays the disputed ticks, and so finds who is wrong even among two players. */
export function referee(game: Game, dispute: Dispute): Ruling {
  try {
    return play(game, dispute, 'quick');
  } catch (error) {
    if (!(error instanceof RuleError)) throw error;
  }
  try {
    // Only a run that checks every tick in full knows the first bad one.
    return play(game, dispute, 'full');
  } catch (error) {
    if (!(error instanceof RuleError)) throw error;
    const untilTick = error.tick - 1;
    const message = error.message.slice(0, MAX_FAULT_MESSAGE_LENGTH);
    const ending = { reason: 'fault', message, ...logBetween(dispute.log, untilTick, error.tick) } as const;
    return { ...play(game, { ...dispute, untilTick, isLast: true }, 'quick'), ending };
  }
}

function play(game: Game, dispute: Dispute, checks: 'quick' | 'full'): Ruling {
  const { header, from, log, sealedTick, untilTick, isLast, claims } = dispute;
  const simulation = from ? loadKeyframe(game, from) : Simulation.start(game, header);
  try {
    const cursor = new Cursor(game, log, simulation.tick, simulation.inputs);
    const examiner = new Examiner(claims);
    const checkpoints: Checkpoint[] = [];
    let saved = from ?? saveKeyframe(simulation, simulation.checkpoint());
    let isOver = false;
    while (simulation.tick < untilTick && !isOver) {
      if (simulation.tick >= sealedTick) simulation.checks = checks;
      cursor.next();
      simulation.next(cursor.inputs, cursor.commands);
      isOver = simulation.over;
      const { tick } = simulation;
      const isSecond = tick % game.tickRate === 0;
      const isEnd = isOver || (isLast && tick === untilTick);
      if (isEnd) simulation.check();
      const hash = isSecond || isEnd ? simulation.checkpoint() : undefined;
      if (hash !== undefined) checkpoints.push({ tick, hash });
      if (isSecond && tick >= sealedTick) saved = saveKeyframe(simulation, hash!);
      examiner.examine(simulation, isOver, hash);
    }
    const { findings } = examiner;
    const repair = findings.length > 0 ? toExactJson(simulation.peekKeyframe()) : undefined;
    return { checkpoints, ...(isOver && { ending: { reason: 'over' } }), saved, findings, repair };
  } finally {
    simulation.dispose();
  }
}

/** Follows a run, and notes where each wrong claim first parts from it. */
class Examiner {
  readonly findings: Finding[] = [];
  private readonly claims: readonly PlayerClaim[];
  private readonly partings = new Map<PlayerClaim, Finding>();

  constructor(claims: readonly PlayerClaim[]) {
    this.claims = claims;
  }

  examine(simulation: Simulation, isOver: boolean, checkpoint: number | undefined): void {
    const { tick } = simulation;
    const covering = this.claims.filter(
      (claim) => tick <= claim.tick && tick > claim.tick - Math.max(1, claim.trace.length),
    );
    if (covering.length === 0) return;
    const state = tracedState(simulation, isOver);
    const hash = hashOfTraced(simulation, state);
    for (const claim of covering) {
      const { player } = claim;
      const here = (): Finding => ({ player, tick, state: toExactJson(state) });
      if (!this.partings.has(claim) && claim.trace.at(tick - claim.tick - 1) !== hash) this.partings.set(claim, here());
      if (tick < claim.tick && !isOver) continue;
      const isRight = claim.tick === tick && claim.hash === checkpoint && claim.end === (isOver ? 'over' : undefined);
      if (!isRight && !this.findings.some((finding) => finding.player === player))
        this.findings.push(this.partings.get(claim) ?? here());
    }
  }
}
