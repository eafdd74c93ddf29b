import type { Game, GameEvent, Outcome } from '../../../../engine/game/index.ts';

/**
 * Times a run as a race does: without the ticks that its game spent waiting in a menu. So neither side gains or loses
 * by the time that it takes over a choice.
 */
export class PlayClock {
  ticks = 0;
  outcome: Outcome;
  /** The events that splits are made of, each with this clock's tick. */
  readonly milestones: GameEvent[] = [];
  private readonly game: Game;
  private readonly seenTypes = new Set<string>();

  constructor(game: Game, outcome: Outcome) {
    this.game = game;
    this.outcome = outcome;
  }

  /** Call it after each tick, with whether the game was idle before that. */
  note(wasIdle: boolean, outcome: Outcome, events: readonly GameEvent[]): void {
    // A puzzle is idle throughout, and each of its ticks is a turn.
    if (!wasIdle || this.game.idle.length === 0 || outcome.score !== this.outcome.score) this.ticks++;
    this.outcome = outcome;
    const { milestones } = this.game;
    for (const event of events) {
      const counts = milestones.length > 0 ? milestones.includes(event.type) : !this.seenTypes.has(event.type);
      // What happens before the clock starts is the same for both.
      if (counts && this.ticks > 0) this.milestones.push({ ...event, tick: this.ticks });
      this.seenTypes.add(event.type);
    }
  }
}
