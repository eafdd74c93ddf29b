import type { AnyStateNode, AnyTransitionDefinition } from 'xstate';

export function pathOf(node: AnyStateNode): string {
  return node.path.join('.');
}

export function allNodes(node: AnyStateNode): AnyStateNode[] {
  return [node, ...Object.values<AnyStateNode>(node.states).flatMap(allNodes)];
}

/** Each transition with its id, as in `playing: hit #2`. */
export function nameTransitions(root: AnyStateNode): Map<AnyTransitionDefinition, string> {
  const ids = new Map<AnyTransitionDefinition, string>();
  for (const node of allNodes(root)) {
    for (const candidates of [...node.transitions.values(), node.always ?? []]) {
      candidates.forEach((transition, index) => {
        const place = candidates.length > 1 ? ` #${index + 1}` : '';
        ids.set(transition, `${pathOf(node) || '(root)'}: ${labelOf(transition)}${place}`);
      });
    }
  }
  return ids;
}

export function labelOf(transition: AnyTransitionDefinition): string {
  if ('delay' in transition) return `after ${transition.delay}`;
  if (transition.eventType.startsWith('xstate.done.state.')) return 'done';
  return transition.eventType || 'always';
}
