import type { Game, GameEvent, StateOutline } from '../../../engine/game/index.ts';
import { isTransition } from '../../../engine/game/index.ts';
import { parseReach, type Reach, reaches } from './reach.ts';

/** For each state and transition of one machine, whether it was reached. */
export interface MachineCoverage {
  readonly states: Record<string, boolean>;
  readonly transitions: Record<string, boolean>;
}

/** By machine name. */
export type Coverage = Record<string, MachineCoverage>;

/** Takes note of what one run reaches, without keeping its events. */
export class Tally {
  readonly counts = new Map<string, number>();
  /** The first tick of each type of event, and of each event to reach. */
  readonly reachedAt = new Map<string, number>();
  readonly coverage: Coverage = {};
  private readonly wanted: readonly Reach[];

  constructor(game: Pick<Game, 'machines'>, reach: readonly string[]) {
    this.wanted = reach.map(parseReach);
    const unreached = (names: string[]) => Object.fromEntries(names.map((name) => [name, false]));
    for (const [name, { outline }] of Object.entries(game.machines)) {
      this.coverage[name] = {
        states: unreached(statesBelow(outline.root)),
        transitions: unreached(outline.transitions.map(({ id }) => id)),
      };
    }
  }

  get missing(): string[] {
    return this.wanted.map(({ text }) => text).filter((text) => !this.reachedAt.has(text));
  }

  readonly onEvents = (events: readonly GameEvent[]): void => {
    for (const event of events) {
      for (const reach of this.wanted)
        if (reaches(event, reach) && !this.reachedAt.has(reach.text)) this.reachedAt.set(reach.text, event.tick);
      if (!this.reachedAt.has(event.type)) this.reachedAt.set(event.type, event.tick);
      if (isTransition(event)) {
        const { states, transitions } = this.coverage[event.machine]!;
        for (const path of event.visited) if (path in states) states[path] = true;
        for (const id of event.taken) if (id in transitions) transitions[id] = true;
      } else this.counts.set(event.type, (this.counts.get(event.type) ?? 0) + 1);
    }
  };
}

/** A history state is never active, so it is left out. */
function statesBelow({ children }: StateOutline): string[] {
  return children.filter(({ type }) => type !== 'history').flatMap((child) => [child.path, ...statesBelow(child)]);
}
