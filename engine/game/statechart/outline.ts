import type { AnyStateNode, AnyTransitionDefinition } from 'xstate';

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

export function pathOf(node: AnyStateNode): string {
  return node.path.join('.');
}

export function allNodes(node: AnyStateNode): AnyStateNode[] {
  return [node, ...Object.values<AnyStateNode>(node.states).flatMap(allNodes)];
}

export function outlineState(node: AnyStateNode): StateOutline {
  return {
    path: pathOf(node),
    key: node.key,
    type: node.type,
    initial: node.type === 'compound' ? (node.initial.target[0]?.key ?? null) : null,
    children: Object.values<AnyStateNode>(node.states).map(outlineState),
  };
}

export function outlineTransitions(root: AnyStateNode): Map<AnyTransitionDefinition, TransitionOutline> {
  const outlines = new Map<AnyTransitionDefinition, TransitionOutline>();
  for (const node of allNodes(root)) {
    for (const candidates of [...node.transitions.values(), node.always ?? []]) {
      candidates.forEach((transition, index) => {
        const label = labelOf(transition);
        outlines.set(transition, {
          id: `${pathOf(node) || '(root)'}: ${label}${candidates.length > 1 ? ` #${index + 1}` : ''}`,
          source: pathOf(node),
          targets: transition.target?.map(pathOf) ?? [],
          label,
          guard: guardName(transition.guard),
        });
      });
    }
  }
  return outlines;
}

function labelOf(transition: AnyTransitionDefinition): string {
  if ('delay' in transition) return `after ${transition.delay}`;
  if (transition.eventType.startsWith('xstate.done.state.')) return 'done';
  return transition.eventType || 'always';
}

function guardName(guard: AnyTransitionDefinition['guard']): string | null {
  if (guard === undefined) return null;
  if (typeof guard === 'function') return 'guard';
  return typeof guard === 'string' ? guard : guard.type;
}
