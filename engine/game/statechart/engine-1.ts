import type { AnyActorScope, AnyMachineSnapshot, AnyStateNode, StateValue } from 'xstate';
import { BLIND_JSON, checkTree } from '../../base/check.ts';
import { copy, deepFreeze } from '../../base/json.ts';
import { appendPath } from '../../base/path.ts';
import { refuseChildren, refuseMissingAction } from './chart.ts';
import {
  type Instance,
  type Microstep,
  restoreHistory,
  type Statecharts,
  saveHistory,
  Trail,
  ticksOf,
  withTimer,
} from './instance.ts';
import type { MachineEvent, MachineState } from './machine-state.ts';

interface ExecutableAction {
  readonly type: string;
  readonly info: unknown;
  readonly params: { event: MachineEvent; id?: string; delay?: number; sendId?: string };
  readonly exec?: (info: unknown, params: unknown) => void;
}

const ACTOR_ACTIONS = ['xstate.spawnChild', 'xstate.sendTo', 'xstate.stopChild', 'xstate.emit'];

/**
 * Engine 1 works out a whole transition first, and only then runs its actions. Old replays depend on that, and
 * on every other way in which it differs from an XState actor, so nothing here may change.
 */
export const STATECHARTS_1: Statecharts = {
  admit() {},
  listKeys: (keys) => keys,
  start(instance, input) {
    take(instance, undefined, 'start', (scope) => instance.chart.machine.getInitialSnapshot(scope, input));
  },
  send(instance, state, event) {
    const { machine } = instance.chart;
    const historyValue = restoreHistory(state, (id) => machine.getStateNodeById(id));
    const snapshot = machine.resolveState({ value: state.value, context: state.context, historyValue });
    take(instance, state, event.type, (scope) => machine.transition(snapshot, event, scope));
  },
};

function take(
  instance: Instance,
  before: MachineState | undefined,
  trigger: string,
  run: (scope: AnyActorScope) => AnyMachineSnapshot,
): void {
  const { chart, key, tickRate } = instance;
  const now = instance.now();
  const actions: (() => void)[] = [];
  const trail = new Trail();
  let timers = before?.timers ?? [];

  const actionExecutor = ({ type, info, params, exec }: ExecutableAction): void => {
    if (type === 'xstate.raise') {
      const { event, id = null, delay } = params;
      // A raise without a delay has already been handled inside the transition.
      if (typeof delay === 'number') timers = withTimer(timers, { id, due: now + ticksOf(delay, tickRate), event });
    } else if (type === 'xstate.cancel') timers = timers.filter((timer) => timer.id !== params.sendId);
    else if (ACTOR_ACTIONS.includes(type)) throw new Error(refuseChildren(chart.name, `uses ${type}`));
    else if (!exec) throw new Error(refuseMissingAction(chart.name, type));
    else if (type !== 'xstate.log') actions.push(() => exec(info, params));
  };
  const system = { _sendInspectionEvent: (microstep: Microstep) => trail.add(chart, microstep) };
  const self = {
    id: key,
    // XState reads this only when it is about to make a child.
    get system(): never {
      throw new Error(refuseChildren(chart.name, 'spawns an actor'));
    },
  };
  const snapshot = run({ self, system, actionExecutor, defer: () => {} } as unknown as AnyActorScope);
  if (snapshot.status === 'error') throw snapshot.error;
  const done = snapshot.status !== 'active';
  const state: MachineState = copy({
    machine: chart.name,
    value: inDeclaredOrder(chart.machine.root, snapshot.value),
    context: snapshot.context,
    history: saveHistory(snapshot, (node) => node.id),
    done,
    timers: done ? [] : timers,
  });
  checkTree(state, appendPath('machines', key), BLIND_JSON);
  deepFreeze(state);
  const { taken } = trail;
  if (before && taken.length === 0) return;
  instance.put(state);
  instance.report(trigger, { from: before?.value ?? null, to: state.value, taken, visited: trail.visited(snapshot) });
  for (const action of actions) action();
}

/** The key order of a value decides which parallel region goes first when it is restored. */
function inDeclaredOrder(node: AnyStateNode, value: StateValue): StateValue {
  if (typeof value === 'string') return value;
  const keys = Object.keys(node.states).filter((key) => key in value);
  return Object.fromEntries(keys.map((key) => [key, inDeclaredOrder(node.states[key]!, value[key]!)]));
}
