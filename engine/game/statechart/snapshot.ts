import type { AnyMachineSnapshot, AnyStateNode, StateValue } from 'xstate';
import { checkTree, STORED } from '../../base/check.ts';
import { deepFreeze, duplicate, type Tree } from '../../base/json.ts';
import { appendPath } from '../../base/path.ts';
import type { Chart } from './chart.ts';
import { type Instance, restoreHistory, saveHistory } from './instance.ts';
import type { MachineState, Timer } from './machine-state.ts';

// Any snapshot, for the methods that all share. Restoring with `resolveState` would lose the order of the active states.
let methods: AnyMachineSnapshot | undefined;

/** Gives the snapshot that a live actor would hold. Its context is a copy, which the machine may change. */
export function restoreSnapshot({ machine, nodes }: Chart, state: MachineState): AnyMachineSnapshot {
  const nodeOf = (name: string): AnyStateNode => nodes.get(name)!;
  const _nodes = state.entered?.map(nodeOf) ?? activeNodes(machine.root, state.value, []);
  const tags = new Set<string>();
  for (const node of _nodes) for (const tag of node.tags) tags.add(tag);
  const historyValue = restoreHistory(state, nodeOf);
  const context = duplicate(state.context);
  methods ??= machine.resolveState({ value: state.value, context: {} });
  const { matches, hasTag, can, getMeta, toJSON } = methods;
  const { value } = state;
  const snapshot = {
    status: 'active',
    machine,
    context,
    _nodes,
    value,
    tags,
    children: {},
    historyValue,
    matches,
    hasTag,
    can,
    getMeta,
    toJSON,
  };
  return snapshot as AnyMachineSnapshot;
}

export function saveSnapshot(
  { chart, key }: Instance,
  snapshot: AnyMachineSnapshot,
  timers: readonly Timer[],
): MachineState {
  const nameOf = (node: AnyStateNode): string => chart.names.get(node)!;
  const done = snapshot.status !== 'active';
  const state = {
    machine: chart.name,
    value: snapshot.value,
    context: snapshot.context,
    history: saveHistory(snapshot, nameOf),
    done,
    timers: done ? [] : timers,
  };
  // The rest is of XState's making, and needs no check.
  checkTree({ context: state.context, timers: state.timers }, appendPath('machines', key), STORED);
  const saved = dropUndefined(duplicate(state));
  return deepFreeze(needsList(chart, snapshot) ? { ...saved, entered: snapshot._nodes.map(nameOf) } : saved);
}

function activeNodes(node: AnyStateNode, value: StateValue, found: AnyStateNode[]): AnyStateNode[] {
  found.push(node);
  if (typeof value === 'string') found.push(node.states[value]!);
  else for (const key in value) activeNodes(node.states[key]!, value[key]!, found);
  return found;
}

/**
 * Whether the value alone would restore the active states wrongly. XState tries the `always` of parallel states in the
 * order in which they were entered. And after some jumps into a parallel state, its value names states that are not active.
 */
function needsList({ machine, orderMatters }: Chart, { _nodes, value }: AnyMachineSnapshot): boolean {
  const restored = activeNodes(machine.root, value, []);
  if (restored.length !== _nodes.length || restored.some((node) => !_nodes.includes(node))) return true;
  const inOrder = restored.filter((node) => orderMatters.has(node));
  return _nodes.filter((node) => orderMatters.has(node)).some((node, index) => node !== inOrder[index]);
}

/** XState code often clears a field with `undefined`, which a state cannot hold. A missing field reads the same. */
function dropUndefined<Value>(value: Value): Value {
  if (typeof value !== 'object' || value === null) return value;
  for (const key in value) {
    if (dropUndefined(value[key]) === undefined) delete (value as Tree)[key];
  }
  return value;
}
