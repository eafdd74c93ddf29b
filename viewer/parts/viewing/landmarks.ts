import { isTransition, type TransitionEvent } from '../../../engine/game/index.ts';
import { formatName } from '../../ui/format.ts';
import type { Mark } from '../transport/scrubber.ts';
import type { Viewing } from './viewing.ts';

/** The transitions, milestones and commands of a replay, as far as it is indexed. Fires `change` as they come. */
export class Landmarks extends EventTarget {
  readonly transitions: TransitionEvent[] = [];
  /** Replaced by a new object on each update, so that an element can tell when to draw them again. */
  milestones: readonly Mark[] = [];
  commands: readonly Mark[] = [];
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
      this.commands = this.commands.concat(
        commands.map(({ tick, name, args }) => ({
          tick,
          label: `${formatName(name)} ${args.map((argument) => JSON.stringify(argument)).join(' ')}`.slice(0, 80),
        })),
      );
      this.knownTick = until;
      this.dispatchEvent(new Event('change'));
    }
    this.isFetching = false;
  }
}
