import type { AnyStateNode, AnyTransitionDefinition } from 'xstate';
import { labelOf, pathOf } from './nodes.ts';

export interface StateOutline {
  /** As in `playing.boss`; empty for the root. */
  readonly path: string;
  readonly key: string;
  readonly type: 'atomic' | 'compound' | 'parallel' | 'final' | 'history';
  /** The key of the child that it starts in. */
  readonly initial: string | null;
  readonly children: readonly StateOutline[];
}

export interface TransitionOutline {
  readonly id: string;
  readonly source: string;
  readonly targets: readonly string[];
  /** The event's type, `after 500`, `always` or `done`. */
  readonly label: string;
  readonly guard: string | null;
}

/** A machine as plain data, for drawing it and for measuring what goldens reach. */
export interface MachineOutline {
  readonly root: StateOutline;
  readonly transitions: readonly TransitionOutline[];
}

export function outlineMachine(root: AnyStateNode, ids: ReadonlyMap<AnyTransitionDefinition, string>): MachineOutline {
  const transitions = [...ids].map(([transition, id]) => ({
    id,
    source: pathOf(transition.source),
    targets: transition.target?.map(pathOf) ?? [],
    label: labelOf(transition),
    guard: guardName(transition.guard),
  }));
  return { root: outlineState(root), transitions };
}

function outlineState(node: AnyStateNode): StateOutline {
  return {
    path: pathOf(node),
    key: node.key,
    type: node.type,
    initial: node.type === 'compound' ? (node.initial.target[0]?.key ?? null) : null,
    children: Object.values<AnyStateNode>(node.states).map(outlineState),
  };
}

function guardName(guard: AnyTransitionDefinition['guard']): string | null {
  if (guard === undefined) return null;
  if (typeof guard === 'function') return 'guard';
  return typeof guard === 'string' ? guard : guard.type;
}
