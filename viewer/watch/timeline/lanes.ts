import type { StateValue } from 'xstate';
import { activePaths, type TransitionEvent } from '../../../engine/statechart/machine-state.ts';
import type { MachineOutline, StateOutline } from '../../../engine/statechart/outline.ts';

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
  readonly machine: string;
  /** The path of the state whose children it shows. */
  readonly path: string;
  /** The states that it can show: the innermost, or a parallel state whose regions have lanes of their own. */
  readonly states: readonly string[];
  readonly spans: Span[];
}

/** Turns transitions into lanes. Of a machine's several instances, a lane shows the one that moved last. */
export class Lanes {
  readonly lanes: readonly Lane[];
  /** By machine, then by key, the latest to move last. */
  private readonly running = new Map<string, Map<string, StateValue>>();
  private seen = 0;

  constructor(machines: Readonly<Record<string, MachineOutline>>) {
    this.lanes = Object.entries(machines).flatMap(([name, { root }]) => lanesOf(name, root));
  }

  /** Takes in those that it has not seen yet. */
  catchUp(transitions: readonly TransitionEvent[]): void {
    for (; this.seen < transitions.length; this.seen++) {
      const { tick, machine, key, to } = transitions[this.seen]!;
      const instances = this.running.get(machine) ?? new Map<string, StateValue>();
      this.running.set(machine, instances);
      instances.delete(key);
      if (to !== null) instances.set(key, to);
      const [shownKey, value] = to === null ? ([...instances].at(-1) ?? []) : [key, to];
      const active = activePaths(value);
      for (const { machine: own, path, states, spans } of this.lanes) {
        if (own !== machine) continue;
        const shade = states.findIndex((state) => active.some((leaf) => `${leaf}.`.startsWith(`${state}.`)));
        const state = states[shade]?.slice(path ? path.length + 1 : 0);
        const label = state === undefined ? '' : shownKey === machine ? state : `${shownKey}: ${state}`;
        if (spans.at(-1)?.tick === tick) spans.pop();
        if (label !== (spans.at(-1)?.label ?? '')) spans.push({ tick, label, shade });
      }
    }
  }
}

function lanesOf(machine: string, top: StateOutline): Lane[] {
  if (top.type === 'parallel') return top.children.flatMap((region) => lanesOf(machine, region));
  const ends = (state: StateOutline): StateOutline[] =>
    state.type === 'compound' ? state.children.flatMap(ends) : [state];
  const states = top.children.flatMap(ends);
  if (states.length === 0) return [];
  const own = {
    name: top.path ? top.key : machine,
    machine,
    path: top.path,
    states: states.map(({ path }) => path),
    spans: [],
  };
  return [own, ...states.filter(({ type }) => type === 'parallel').flatMap((state) => lanesOf(machine, state))];
}
