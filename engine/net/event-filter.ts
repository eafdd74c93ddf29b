import { equal } from '../diff/equal.ts';
import type { GameEvent } from '../game/state.ts';

/** A rollback may move an event by this much, and it is still the one that was heard. */
const SHIFT_SECONDS = 0.25;
/** An event further behind the screen is no news. Nor is most of what a player skips in catching up by this much. */
const STALE_SECONDS = 1;

interface Heard {
  readonly event: GameEvent;
  /** The tick on which it now happens, or undefined if a rollback has undone it. */
  tick: number | undefined;
}

/** Hands out each event once, although a rollback plays its tick again, perhaps with other details or a little later. */
export class EventFilter {
  private readonly tickRate: number;
  private heard: Heard[] = [];
  private played: GameEvent[] = [];
  private shownTick = 0;
  private oldestTick = 0;

  constructor(tickRate: number) {
    this.tickRate = tickRate;
  }

  /** The ticks from this one on will be played again. */
  undo(tick: number): void {
    for (const heard of this.heard) if (heard.tick !== undefined && heard.tick >= tick) heard.tick = undefined;
    this.played = this.played.filter((event) => event.tick < tick);
  }

  add(events: readonly GameEvent[]): void {
    for (let index = 0; index < events.length; index++) this.played.push(events[index]!);
  }

  /** Those of the added events that are new, with `shownTick` on screen. */
  take(shownTick: number): GameEvent[] {
    const shiftTicks = Math.ceil(SHIFT_SECONDS * this.tickRate);
    const staleTicks = STALE_SECONDS * this.tickRate;
    const hasJumped = shownTick - this.shownTick > staleTicks;
    const oldestTick = Math.max(this.oldestTick, shownTick - (hasJumped ? shiftTicks : staleTicks));
    this.shownTick = shownTick;
    this.oldestTick = oldestTick;
    if (this.played.length === 0) return [];
    let fresh = this.played.filter((event) => event.tick >= oldestTick);
    this.played = [];
    this.heard = this.heard.filter(({ event }) => event.tick >= oldestTick - shiftTicks);
    const undone = this.heard.filter(({ tick }) => tick === undefined);
    const isNear = (a: GameEvent, b: GameEvent): boolean => Math.abs(a.tick - b.tick) <= shiftTicks;
    // The closest likeness comes first, so that a new event cannot take the place of one that simply came again.
    const likenesses = [
      (a: GameEvent, b: GameEvent) => a.tick === b.tick && equal(a, b),
      (a: GameEvent, b: GameEvent) => isNear(a, b) && equal({ ...a, tick: b.tick }, b),
      (a: GameEvent, b: GameEvent) => a.tick === b.tick,
      isNear,
    ];
    for (const isAlike of undone.length > 0 ? likenesses : []) {
      fresh = fresh.filter((event) => {
        const twin = undone.find(
          (heard) => heard.tick === undefined && heard.event.type === event.type && isAlike(heard.event, event),
        );
        if (twin) twin.tick = event.tick;
        return !twin;
      });
    }
    for (const event of fresh) this.heard.push({ event, tick: event.tick });
    return fresh;
  }
}
