import type { AnyStateMachine, AnyStateNode, AnyTransitionDefinition, UnknownAction } from 'xstate';
import { RetickError } from '../../base/errors.ts';
import { allNodes, nameTransitions, pathOf } from './nodes.ts';
import { type MachineOutline, outlineMachine } from './outline.ts';

/** A bare machine starts at tick 0, under its name as its key, and its delays run on the tick count. */
export type MachineDefinition<World = unknown, Machine = AnyStateMachine> =
  | Machine
  | {
      readonly machine: Machine;
      /** False for a machine whose instances the game starts itself, such as a boss. */
      readonly autostart?: boolean;
      /** The time in ticks that its delays run on. A clock that stands still in a pause stops them. */
      clock?(world: World): number;
    };

/** A machine made ready for the runner. */
export interface Chart {
  readonly name: string;
  readonly machine: AnyStateMachine;
  readonly autostart: boolean;
  readonly clock: ((world: unknown) => number) | undefined;
  readonly outline: MachineOutline;
  readonly transitionIds: ReadonlyMap<AnyTransitionDefinition, string>;
  /** Each state's path, already split. */
  readonly paths: ReadonlyMap<string, readonly string[]>;
  /** The name under which each state is saved: its id, unless an earlier state has the same. */
  readonly names: ReadonlyMap<AnyStateNode, string>;
  readonly nodes: ReadonlyMap<string, AnyStateNode>;
  /** The states for which XState goes by the order in which they were entered. */
  readonly orderMatters: ReadonlySet<AnyStateNode>;
  /** Why one of its actions cannot run in a game. Engine 1 threw only on reaching it, so old cartridges may have one. */
  readonly fault: string | undefined;
}

const MAX_MICROSTEPS = 1000;

export function compileChart(name: string, definition: MachineDefinition<never>): Chart {
  const options = definition && 'root' in definition ? { machine: definition } : definition;
  if (!options?.machine?.root) {
    throw new RetickError('bad_game', `machines.${name} must be an XState machine, or { machine, autostart, clock }.`);
  }
  // A private copy, because XState's default lets an `always` loop spin for ever.
  const machine = options.machine.provide({});
  machine.options = { maxIterations: MAX_MICROSTEPS };
  const nodes = allNodes(machine.root);
  const invoking = nodes.find((node) => node.invoke.length > 0);
  if (invoking)
    throw new RetickError('bad_game', refuseChildren(name, `invokes an actor in "${pathOf(invoking) || name}"`));
  const transitionIds = nameTransitions(machine.root);
  const named = new Map<string, AnyStateNode>();
  for (const node of nodes) named.set(named.has(node.id) ? `${node.id} #${named.size}` : node.id, node);
  // XState numbers states by counting ids. If two share an id, such as `a.b` and the child `b` of `a`, numbers tie.
  const hasTies = nodes.some((node, index) => node.order !== index);
  return {
    name,
    machine,
    autostart: options.autostart ?? true,
    clock: options.clock as Chart['clock'],
    outline: outlineMachine(machine.root, transitionIds),
    transitionIds,
    paths: new Map(nodes.slice(1).map((node) => [pathOf(node), node.path])),
    names: new Map([...named].map(([id, node]) => [node, id])),
    nodes: named,
    orderMatters: new Set(nodes.filter((node) => hasTies || (isLeaf(node) && isUnderAlways(node)))),
    fault: nodes.flatMap((node) => actionsOf(node).map((action) => faultOf(name, node, action))).find(Boolean),
  };
}

function isLeaf({ type }: AnyStateNode): boolean {
  return type === 'atomic' || type === 'final';
}

function isUnderAlways(node: AnyStateNode | undefined): boolean {
  return node !== undefined && (node.always !== undefined || isUnderAlways(node.parent));
}

function actionsOf(node: AnyStateNode): UnknownAction[] {
  const transitions = [...node.transitions.values(), node.always ?? [], node.type === 'compound' ? node.initial : []];
  return [...node.entry, ...node.exit, ...transitions.flat().flatMap(({ actions }) => actions)];
}

function faultOf(name: string, node: AnyStateNode, action: UnknownAction): string | undefined {
  const actionName = typeof action === 'string' ? action : (action as { type: string } | undefined)?.type;
  const found = typeof action === 'function' ? action : node.machine.implementations.actions[actionName!];
  if (!found) return refuseMissingAction(name, String(actionName));
  const { type, to } = found as { type?: string; to?: unknown };
  const sendsAway = type === 'xstate.sendTo' && typeof to === 'string' && to !== '#_internal';
  if (!sendsAway && type !== 'xstate.spawnChild') return undefined;
  return refuseChildren(
    name,
    `${sendsAway ? `sends to the actor "${to}"` : 'spawns an actor'} in "${pathOf(node) || name}"`,
  );
}

export function refuseMissingAction(name: string, action: string): string {
  return `The machine ${name} has no action "${action}". Add it to setup({ actions }).`;
}

export function refuseChildren(name: string, what: string): string {
  return `The machine ${name} ${what}, which a replay cannot hold. Use machines.start and machines.send instead.`;
}
