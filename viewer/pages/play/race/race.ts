import type { Outcome, State } from '../../../../engine/game/index.ts';
import type { Script } from '../../../../engine/replay/index.ts';
import type { LiveSession } from '../../../client/live-session.ts';
import { type LabelledSplit, labelSplits } from '../../../parts/splits/split-labels.ts';
import { compareSplits, type SplitRun } from '../../../parts/splits/splits.ts';
import type { Picture } from '../../../stage/picture.ts';
import type { Ghost } from './ghost.ts';
import { PlayClock } from './play-clock.ts';

/** The run to beat. It serves each try of a visit. */
export interface Rival {
  readonly id: string;
  readonly name: string;
  readonly replay: Script;
  /** The server's, if it has one. */
  readonly outcome: Outcome | null;
  /** Plays ahead of the race, so that a split is known the moment that the player reaches it. */
  readonly scout: Ghost;
}

/** Of each frame. Keeping up comes first, and looking ahead is mostly done while the player is not playing. */
const KEEP_UP_MILLISECONDS = 8;
const SCOUT_MILLISECONDS = { inPlay: 0.5, atRest: 6 };

/** One run against a rival. */
export class Race {
  readonly rival: Rival;
  readonly session: LiveSession;
  readonly clock: PlayClock;
  /** The one in the picture, if the view draws one. */
  private readonly ghost: Ghost | undefined;
  private readonly picture: Picture | null;
  private notedTicks = 0;
  private wasIdle: boolean;
  private paired = { counts: '', splits: [] as LabelledSplit[] };

  constructor(rival: Rival, session: LiveSession, picture: Picture | null, ghost: Ghost | undefined) {
    this.rival = rival;
    this.session = session;
    this.picture = picture;
    this.ghost = ghost;
    this.clock = new PlayClock(session.game, session.outcome ?? { score: 0, over: false });
    this.wasIdle = session.isIdle;
  }

  /** The rival's run ended before this moment of the race. */
  get isRivalDone(): boolean {
    const { scout } = this.rival;
    return scout.isDone && this.clock.ticks > scout.clock.ticks;
  }

  /** At this moment of the race. */
  get rivalScore(): number {
    const { scores } = this.rival.scout;
    return scores[this.clock.ticks] ?? scores.at(-1)!;
  }

  /** How the rival's run ended. Undefined until that is known. */
  get rivalOutcome(): Outcome | undefined {
    const { scout, outcome } = this.rival;
    return scout.isDone && !scout.isBroken ? scout.clock.outcome : (outcome ?? undefined);
  }

  get ghostState(): State | undefined {
    return this.isRivalDone || this.ghost?.isBroken ? undefined : this.ghost?.state;
  }

  /** The rival is A, and the player B. */
  get splits(): readonly LabelledSplit[] {
    const clocks = [this.rival.scout.clock, this.clock];
    const counts = clocks.map(({ milestones }) => milestones.length).join();
    if (counts === this.paired.counts) return this.paired.splits;
    const [a, b] = clocks.map(
      ({ milestones, outcome, ticks }): SplitRun => ({
        events: milestones,
        overTick: outcome.over ? ticks : undefined,
      }),
    );
    this.paired = { counts, splits: labelSplits(this.picture, compareSplits(a!, b!, this.session.game.milestones)) };
    return this.paired.splits;
  }

  /** Call it after each tick that falls due. */
  stepped(): void {
    const { session, clock } = this;
    if (session.ticks === this.notedTicks) return;
    this.notedTicks = session.ticks;
    clock.note(this.wasIdle, session.outcome ?? clock.outcome, session.recorder.simulation.events);
    this.wasIdle = session.isIdle;
  }

  /** Call it on each frame, before drawing. True if more of the rival's run is known. */
  framed(): boolean {
    const { scout } = this.rival;
    const { ticks } = this.clock;
    const wasDone = scout.isDone;
    const isInPlay = this.session.phase === 'playing' && !this.wasIdle;
    this.ghost?.runTo(ticks, KEEP_UP_MILLISECONDS);
    scout.runTo(ticks, KEEP_UP_MILLISECONDS);
    scout.runTo(Infinity, SCOUT_MILLISECONDS[isInPlay ? 'inPlay' : 'atRest']);
    return !wasDone;
  }

  dispose(): void {
    this.ghost?.dispose();
  }
}
