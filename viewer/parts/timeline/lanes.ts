import type { MachineOutline, StateOutline } from '../../../engine/game/index.ts';
import { activePaths, type TransitionEvent } from '../../../engine/game/index.ts';

/** Holds from its tick until the next span's. */
export interface Span {
  readonly tick: number;
  /** Empty while nothing runs. */
  readonly label: string;
  /** The state's place in its machine, which picks its colour. */
  readonly shade: number;
}

/** One machine, or one region of a parallel state, over time. */
export interface Lane {
  readonly name: string;
  /** It details a state of the lane above. */
  readonly isNested: boolean;
  readonly spans: Span[];
}

/** The part of a machine that one lane shows. */
interface Region {
  readonly top: StateOutline;
  readonly isNested: boolean;
  /** The innermost states, and the parallel ones, whose regions have lanes of their own. */
  readonly states: readonly string[];
}

/** Instances whose keys differ only in a closing number, such as `boss-1` and `boss-2`. */
interface Family {
  /** Each running instance's latest transition, by key, the latest of all last. */
  readonly running: Map<string, TransitionEvent>;
  /** By the region's path. */
  readonly lanes: Map<string, Lane>;
}

const NUMBERED = /^(\D*\p{L})[-_:. ]?\d+$/u;

/** Turns transitions into lanes. A family shares its lanes, which show the instance that moved last. */
export class Lanes {
  private readonly regions: ReadonlyMap<string, readonly Region[]>;
  private readonly families = new Map<string, Family>();
  private seen = 0;

  constructor(machines: Readonly<Record<string, MachineOutline>>) {
    this.regions = new Map(Object.entries(machines).map(([name, { root }]) => [name, regionsOf(root, false)]));
  }

  get lanes(): Lane[] {
    return [...this.families.values()].flatMap(({ lanes }) =>
      [...lanes.values()].filter(({ spans }) => spans.length > 0),
    );
  }

  /** Takes in those that it has not seen yet. */
  catchUp(transitions: readonly TransitionEvent[]): void {
    for (; this.seen < transitions.length; this.seen++) this.add(transitions[this.seen]!);
  }

  private add(transition: TransitionEvent): void {
    const { tick, key, machine, to } = transition;
    // A key without a closing number joins its machine's family, so that the lanes stay few.
    const name = (key === machine ? undefined : NUMBERED.exec(key)?.[1]) ?? machine;
    if (!this.families.has(name)) this.families.set(name, { running: new Map(), lanes: new Map() });
    const { running, lanes } = this.families.get(name)!;
    running.delete(key);
    if (to !== null) running.set(key, transition);
    const shown = to === null ? [...running.values()].at(-1) : transition;
    const regions = shown ? this.regions.get(shown.machine)! : [];
    for (const { top, isNested } of regions)
      if (!lanes.has(top.path)) lanes.set(top.path, { name: top.path ? top.key : name, isNested, spans: [] });
    const active = activePaths(shown?.to);
    for (const [path, { spans, isNested }] of lanes) {
      const states = regions.find(({ top }) => top.path === path)?.states ?? [];
      const shade = states.findIndex((state) => active.some((leaf) => `${leaf}.`.startsWith(`${state}.`)));
      const state = states[shade]?.slice(path ? path.length + 1 : 0);
      const label = state === undefined ? '' : isNested || shown!.key === name ? state : `${shown!.key}: ${state}`;
      if (spans.at(-1)?.tick === tick) spans.pop();
      if (label !== (spans.at(-1)?.label ?? '')) spans.push({ tick, label, shade });
    }
  }
}

function regionsOf(top: StateOutline, isNested: boolean): Region[] {
  if (top.type === 'parallel') return top.children.flatMap((region) => regionsOf(region, isNested));
  const ends = (state: StateOutline): StateOutline[] =>
    state.type === 'compound' ? state.children.flatMap(ends) : [state];
  const states = top.children.flatMap(ends);
  if (states.length === 0) return [];
  const inner = states.filter(({ type }) => type === 'parallel').flatMap((state) => regionsOf(state, true));
  return [{ top, isNested, states: states.map(({ path }) => path) }, ...inner];
}
