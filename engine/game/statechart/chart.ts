import type { AnyStateMachine, AnyTransitionDefinition } from 'xstate';
import { RetickError } from '../../base/errors.ts';
import {
  allNodes,
  type MachineOutline,
  outlineState,
  outlineTransitions,
  pathOf,
  type TransitionOutline,
} from './outline.ts';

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
  readonly transitions: ReadonlyMap<AnyTransitionDefinition, TransitionOutline>;
  /** Each state's path, already split. */
  readonly paths: ReadonlyMap<string, readonly string[]>;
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
  const transitions = outlineTransitions(machine.root);
  return {
    name,
    machine,
    autostart: options.autostart ?? true,
    clock: options.clock as Chart['clock'],
    outline: { root: outlineState(machine.root), transitions: [...transitions.values()] },
    transitions,
    paths: new Map(nodes.slice(1).map((node) => [pathOf(node), node.path])),
  };
}

export function refuseChildren(name: string, what: string): string {
  return `The machine ${name} ${what}, which a replay cannot hold. Use machines.start and machines.send instead.`;
}
