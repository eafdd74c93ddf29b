import { encodeFrom } from '../replay/encode.ts';
import { logBetween } from '../replay/log.ts';
import { checkpointIndex, type Ending, headerOf, type Replay } from '../replay/types.ts';
import type { SavedKeyframe } from '../run/saved-keyframe.ts';
import type { Checkpoint } from './messages.ts';
import type { Dispute, PlayerClaim, Ruling } from './referee.ts';
import { wholeSecond } from './timing.ts';

export type LedgerRequest =
  /** The next chunk of the replay, which then has this many ticks. */
  | { readonly type: 'store'; readonly bytes: Uint8Array; readonly ticks: number; readonly isLast: boolean }
  /** Answer it with `Relay.rule`. There is one at a time. */
  | { readonly type: 'referee'; readonly dispute: Dispute };

/** Once two players agree, the others get this long to object. */
const OBJECTION_MILLISECONDS = 500;
/** A checkpoint that two players have not vouched for by then comes from the referee. */
const WITNESS_MILLISECONDS = 1000;
/** An older claim is not worth a referee. If it was wrong, that player's next one is too, unless it was their last. */
const MAX_CLAIM_AGE_SECONDS = 4;
const KEPT_KEYFRAMES = 4;

/**
 * Turns confirmed ticks into a replay. A second is sealed when two players agree on its checkpoint and none objects, or
 * when the referee has played it. So no player alone can put a wrong checkpoint into the file.
 */
export class Ledger {
  /** Set once no tick will follow. */
  last: { readonly tick: number; readonly message: string | undefined } | undefined;
  /** Its `ticks` and `checkpoints` are the sealed ones, while its log runs on ahead. */
  private readonly replay: Replay;
  private claims: PlayerClaim[] = [];
  private pending: Dispute | undefined;
  private keyframes: SavedKeyframe[] = [];
  /** When the next checkpoint could first have been claimed. */
  private dueSince: number | undefined;

  constructor(replay: Replay) {
    this.replay = replay;
  }

  claim(claim: PlayerClaim): void {
    const { ticks, tickRate } = this.replay;
    if (!claim.end && claim.tick < ticks - MAX_CLAIM_AGE_SECONDS * tickRate) return;
    const isReplaced = (other: PlayerClaim): boolean =>
      other.player === claim.player && this.indexOf(other) === this.indexOf(claim);
    this.claims = [...this.claims.filter((other) => !isReplaced(other)), claim];
  }

  /** Seals what it can. `isAwaited` says whether a player is likely to make a claim. */
  settle(confirmedTick: number, isAwaited: (player: number) => boolean, now: number): LedgerRequest[] {
    const { replay } = this;
    const { tickRate } = replay;
    const requests: LedgerRequest[] = [];
    let needsReferee = false;
    while (!this.pending && !replay.ending) {
      if (this.last?.tick === replay.ticks) return [...requests, this.seal([], this.quit())];
      const dueTick = Math.min(replay.ticks + tickRate, this.last?.tick ?? Infinity);
      if (confirmedTick < dueTick && this.claims.length === 0) return requests;
      const claims = this.claims.filter((claim) => this.indexOf(claim) === replay.checkpoints.length);
      const [first] = claims;
      if (confirmedTick < dueTick && !first) break;
      this.dueSince ??= now;
      const waited = now - this.dueSince;
      const haveAllSpoken = Array.from({ length: replay.players }).every(
        (_, player) => !isAwaited(player) || claims.some((claim) => claim.player === player),
      );
      const isDisputed = claims.some(
        ({ tick, hash, end }) =>
          end === 'fault' ||
          tick !== first!.tick ||
          hash !== first!.hash ||
          end !== first!.end ||
          (!end && tick !== dueTick),
      );
      if (isDisputed || claims.length < 2) {
        const isEnding = this.last !== undefined || first?.end !== undefined;
        needsReferee = isDisputed || waited >= WITNESS_MILLISECONDS || (isEnding && haveAllSpoken);
        break;
      }
      if (!haveAllSpoken && waited < OBJECTION_MILLISECONDS) break;
      const ending = first!.end ? ({ reason: 'over' } as const) : dueTick === this.last?.tick ? this.quit() : undefined;
      requests.push(this.seal([first!], ending));
    }
    if (this.pending) return requests;
    this.claims = this.claims.filter((claim) => !this.isSettled(claim));
    if (needsReferee || this.claims.some((claim) => this.indexOf(claim) < replay.checkpoints.length))
      requests.push({ type: 'referee', dispute: this.dispute(confirmedTick) });
    return requests;
  }

  /** Takes the referee's answer, or its failure to give one. */
  rule(ruling: Ruling | undefined): LedgerRequest[] {
    const { replay, pending } = this;
    if (!pending) return [];
    this.pending = undefined;
    const wrong = new Set(ruling?.findings.map(({ player }) => player));
    this.claims = this.claims.filter((claim) => !pending.claims.includes(claim) && !wrong.has(claim.player));
    if (ruling) this.keyframes = [...this.keyframes, ruling.saved].slice(-KEPT_KEYFRAMES);
    if (replay.ending) return [];
    if (!ruling)
      return [this.seal([], { reason: 'quit', message: 'The server could not play this match any further.' })];
    const checkpoints = ruling.checkpoints.filter(({ tick }) => tick > replay.ticks);
    const endTick = ruling.checkpoints.at(-1)?.tick ?? ruling.saved.tick;
    if (ruling.ending && endTick < replay.ticks)
      return [this.seal([], { reason: 'quit', message: `On the server this match ended at tick ${endTick}.` })];
    const ending = ruling.ending ?? (pending.isLast ? this.quit() : undefined);
    return checkpoints.length > 0 || ending ? [this.seal(checkpoints, ending)] : [];
  }

  private dispute(confirmedTick: number): Dispute {
    const { replay, claims, last } = this;
    const { tickRate } = replay;
    const firstTick = Math.min(replay.ticks, ...claims.map(({ tick }) => tick - 1));
    const [from] = this.keyframes.filter(({ tick }) => tick <= firstTick).sort((a, b) => b.tick - a.tick);
    const lastTick = replay.ending ? replay.ticks : last?.tick;
    const untilTick = lastTick ?? Math.max(wholeSecond(confirmedTick, tickRate), ...claims.map(({ tick }) => tick));
    this.pending = {
      header: headerOf(replay),
      from,
      log: logBetween(replay, from?.tick ?? 0, untilTick),
      sealedTick: replay.ticks,
      untilTick,
      isLast: lastTick !== undefined,
      claims,
    };
    return this.pending;
  }

  private seal(checkpoints: readonly Checkpoint[], ending: Ending | undefined): LedgerRequest {
    const { replay } = this;
    const written = replay.ticks;
    for (const { tick, hash } of checkpoints) {
      replay.checkpoints.push(hash);
      replay.ticks = tick;
    }
    if (ending) Object.assign(replay, logBetween(replay, 0, replay.ticks), { ending });
    this.dueSince = undefined;
    return { type: 'store', bytes: encodeFrom(replay, written), ticks: replay.ticks, isLast: ending !== undefined };
  }

  /** It matches what is sealed, or lies beyond the end of the match. */
  private isSettled(claim: PlayerClaim): boolean {
    const { checkpoints, ending, ticks } = this.replay;
    const index = this.indexOf(claim);
    if (ending && (index >= checkpoints.length || (claim.tick > ticks && ending.reason !== 'over'))) return true;
    const end = ending?.reason === 'over' && claim.tick === ticks ? 'over' : undefined;
    return checkpoints[index] === claim.hash && claim.end === end;
  }

  private indexOf({ tick }: Checkpoint): number {
    return checkpointIndex(tick, this.replay.tickRate);
  }

  private quit(): Ending {
    const message = this.last?.message;
    return { reason: 'quit', ...(message && { message }) };
  }
}
