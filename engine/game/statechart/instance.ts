import type { AnyMachineSnapshot, AnyStateNode, AnyTransitionDefinition } from 'xstate';
import type { Chart } from './chart.ts';
import type { MachineEvent, MachineState, Timer } from './machine-state.ts';
import { pathOf } from './nodes.ts';

/** How an engine version runs a machine. */
export interface Statecharts {
  /** Throws if a run may not begin with this machine in the game. */
  admit(chart: Chart): void;
  /** The keys of the instances, as the game gets them. */
  listKeys(keys: readonly string[]): readonly string[];
  start(instance: Instance, input: unknown): void;
  send(instance: Instance, state: MachineState, event: MachineEvent): void;
}

/** What the runner lends to one instance while it starts or handles events. */
export interface Instance {
  readonly chart: Chart;
  readonly key: string;
  readonly tickRate: number;
  /** Events that are sent to it meanwhile wait here. */
  readonly mailbox: MachineEvent[];
  /** The transition whose waiting actions must run before `fromWorld` reads the world. */
  underway: { runWaiting(): void } | undefined;
  /** The machine's clock, in ticks. */
  now(): number;
  /** False once one of its actions has stopped it, or started another in its place. */
  isRunning(): boolean;
  put(state: MachineState): void;
  /** Adds a transition to the tick's events, and returns it, so that it can be completed later. */
  report(trigger: string, change: Change): Change;
  emit(event: MachineEvent): void;
}

export interface Change {
  from: MachineState['value'] | null;
  to: MachineState['value'] | null;
  taken: readonly string[];
  visited: readonly string[];
}

/** What XState reports after each step of a transition. Every `always` and every raised event is one more step. */
export interface Microstep {
  readonly snapshot: AnyMachineSnapshot;
  readonly _transitions: readonly AnyTransitionDefinition[];
}

/** Notes the way that a transition goes, for coverage and for the viewer. */
export class Trail {
  readonly taken: string[] = [];
  private readonly nodes = new Set<AnyStateNode>();

  add(chart: Chart, { snapshot, _transitions }: Microstep): void {
    for (const transition of _transitions) {
      this.taken.push(chart.transitionIds.get(transition) ?? transition.eventType);
      this.nodes.add(transition.source);
    }
    for (const node of snapshot._nodes) this.nodes.add(node);
  }

  visited(last: AnyMachineSnapshot): string[] {
    for (const node of last._nodes) this.nodes.add(node);
    return [...this.nodes].map(pathOf).filter(Boolean);
  }
}

export function withTimer(timers: readonly Timer[], timer: Timer): readonly Timer[] {
  // The sort is stable, so timers that fall due together fire in the order they were set.
  return [...timers, timer].sort((a, b) => a.due - b.due);
}

export function ticksOf(milliseconds: number, tickRate: number): number {
  return Math.max(1, Math.round((milliseconds * tickRate) / 1000));
}

export function saveHistory(
  { historyValue }: AnyMachineSnapshot,
  nameOf: (node: AnyStateNode) => string,
): MachineState['history'] {
  return Object.fromEntries(
    Object.entries<AnyStateNode[]>(historyValue).map(([id, nodes]) => [
      id,
      [...nodes].sort((a, b) => a.order - b.order).map(nameOf),
    ]),
  );
}

export function restoreHistory(
  { history }: MachineState,
  nodeOf: (name: string) => AnyStateNode,
): Record<string, AnyStateNode[]> {
  return Object.fromEntries(Object.entries(history).map(([id, names]) => [id, names.map(nodeOf)]));
}
