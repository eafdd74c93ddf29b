import type { AnyActorScope, AnyMachineSnapshot, AnyStateNode, AnyTransitionDefinition, StateValue } from 'xstate';
import { deepFreeze } from '../../base/json.ts';
import { appendPath } from '../../base/path.ts';
import type { Engine } from '../engine.ts';
import { type Chart, refuseChildren } from './chart.ts';
import type { MachineEvent, MachineState, Timer } from './machine-state.ts';
import { pathOf } from './outline.ts';

export interface Transition {
  readonly state: MachineState;
  readonly actions: readonly (() => void)[];
  readonly taken: readonly string[];
  readonly visited: readonly string[];
}

export interface Instance {
  readonly engine: Engine;
  readonly chart: Chart;
  readonly key: string;
  /** The machine's clock, in ticks. */
  readonly now: number;
  readonly tickRate: number;
}

interface ExecutableAction {
  readonly type: string;
  readonly info: unknown;
  readonly params: { event: MachineEvent; id?: string; delay?: number; sendId?: string };
  readonly exec?: (info: unknown, params: unknown) => void;
}

interface Microstep {
  readonly snapshot: AnyMachineSnapshot;
  readonly _transitions: readonly AnyTransitionDefinition[];
}

const ACTOR_ACTIONS = ['xstate.spawnChild', 'xstate.sendTo', 'xstate.stopChild', 'xstate.emit'];

export function startMachine(instance: Instance, input: unknown): Transition {
  return capture(instance, [], (scope) => instance.chart.machine.getInitialSnapshot(scope, input));
}

/** Each call restores the snapshot from the plain state, so a live run and a restored one cannot differ. */
export function transitionMachine(instance: Instance, state: MachineState, event: MachineEvent): Transition {
  const { machine } = instance.chart;
  const history = Object.entries(state.history).map(([id, ids]) => [
    id,
    ids.map((nodeId) => machine.getStateNodeById(nodeId)),
  ]);
  const snapshot = machine.resolveState({
    value: state.value,
    context: state.context,
    historyValue: Object.fromEntries(history),
  });
  return capture(instance, state.timers, (scope) => machine.transition(snapshot, event, scope));
}

/**
 * Runs the machine's pure transition in a scope that only takes notes. XState's `transition()` wrapper
 * would make an actor for that, which runs the initial guards and delays again, random draws included.
 */
function capture(
  instance: Instance,
  timersBefore: readonly Timer[],
  run: (scope: AnyActorScope) => AnyMachineSnapshot,
): Transition {
  const { chart, key } = instance;
  const actions: (() => void)[] = [];
  const taken: string[] = [];
  const visited = new Set<AnyStateNode>();
  let timers = timersBefore;

  const actionExecutor = ({ type, info, params, exec }: ExecutableAction): void => {
    if (type === 'xstate.raise') timers = withTimer(instance, timers, params);
    else if (type === 'xstate.cancel') timers = timers.filter((timer) => timer.id !== params.sendId);
    else if (ACTOR_ACTIONS.includes(type)) throw new Error(refuseChildren(chart.name, `uses ${type}`));
    else if (!exec) throw new Error(`The machine ${chart.name} has no action "${type}". Add it to setup({ actions }).`);
    else if (type !== 'xstate.log') actions.push(() => exec(info, params));
  };
  const _sendInspectionEvent = (microstep: Microstep): void => {
    for (const transition of microstep._transitions) {
      taken.push(chart.transitions.get(transition)?.id ?? transition.eventType);
      visited.add(transition.source);
    }
    for (const node of microstep.snapshot._nodes) visited.add(node);
  };
  const system = { _sendInspectionEvent };
  const self = {
    id: key,
    // XState reads this only when it is about to make a child.
    get system(): never {
      throw new Error(refuseChildren(chart.name, 'spawns an actor'));
    },
  };
  const snapshot = run({ self, system, actionExecutor, defer: () => {} } as unknown as AnyActorScope);
  if (snapshot.status === 'error') throw snapshot.error;
  for (const node of snapshot._nodes) visited.add(node);
  return {
    state: persist(instance, snapshot, timers),
    actions,
    taken,
    visited: [...visited].map(pathOf).filter(Boolean),
  };
}

function withTimer(
  { now, tickRate }: Instance,
  timers: readonly Timer[],
  { event, id, delay }: ExecutableAction['params'],
): readonly Timer[] {
  // A raise without a delay has already been handled inside the transition.
  if (typeof delay !== 'number') return timers;
  const timer = { id: id ?? null, due: now + Math.max(1, Math.round((delay * tickRate) / 1000)), event };
  // The sort is stable, so timers that fall due together fire in the order they were set.
  return [...timers, timer].sort((a, b) => a.due - b.due);
}

function persist(
  { engine, chart, key }: Instance,
  snapshot: AnyMachineSnapshot,
  timers: readonly Timer[],
): MachineState {
  const done = snapshot.status !== 'active';
  const history = Object.entries<AnyStateNode[]>(snapshot.historyValue ?? {}).map(([id, nodes]) => [
    id,
    [...nodes].sort((a, b) => a.order - b.order).map((node) => node.id),
  ]);
  const state: MachineState = {
    machine: chart.name,
    value: inDeclaredOrder(chart.machine.root, snapshot.value),
    context: snapshot.context,
    history: Object.fromEntries(history),
    done,
    timers: done ? [] : timers,
  };
  return deepFreeze(engine.copyMessage(state, appendPath('machines', key)));
}

/** The key order of a value decides which parallel region goes first when it is restored. */
function inDeclaredOrder(node: AnyStateNode, value: StateValue): StateValue {
  if (typeof value === 'string') return value;
  const keys = Object.keys(node.states).filter((key) => key in value);
  return Object.fromEntries(keys.map((key) => [key, inDeclaredOrder(node.states[key]!, value[key]!)]));
}
