import { isTransition, type TransitionEvent } from '../../../engine/game/index.ts';
import type { CommandEntry } from '../../../engine/replay/index.ts';
import type { Mark } from '../transport/scrubber.ts';
import type { Viewing } from './viewing.ts';

/** The transitions, milestones, commands and moves of a replay, as far as it is indexed. Fires `change` as they come. */
export class Landmarks extends EventTarget {
  readonly transitions: TransitionEvent[] = [];
  /** Replaced by a new object on each update, so that an element can tell when to draw them again. */
  milestones: readonly Mark[] = [];
  commands: readonly CommandEntry[] = [];
  knownTick = -1;
  private readonly viewing: Viewing;
  private isFetching = false;

  constructor(viewing: Viewing) {
    super();
    this.viewing = viewing;
  }

  async catchUp(): Promise<void> {
    if (this.isFetching) return;
    this.isFetching = true;
    const { viewing } = this;
    const { simulation } = viewing;
    while (this.knownTick < simulation.progress.indexedTick) {
      const until = simulation.progress.indexedTick;
      const { events, commands } = await simulation.host.landmarks(this.knownTick, until);
      const milestones: Mark[] = [];
      for (const event of events) {
        if (isTransition(event)) this.transitions.push(event);
        else milestones.push({ tick: event.tick, label: viewing.describe(event) });
      }
      if (milestones.length > 0) this.milestones = this.milestones.concat(milestones);
      if (commands.length > 0) this.commands = this.commands.concat(commands);
      this.knownTick = until;
      this.dispatchEvent(new Event('change'));
    }
    this.isFetching = false;
  }
}
