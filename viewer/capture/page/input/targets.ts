// Names an event's target so that a replay finds it again, though the page has a script tag more or less.

import { nativeOf, onCall, onGet } from '../patch.ts';

/** Where it starts, which is a place in `roots` or an id, and then steps: "div 2", or "" into a shadow root. */
export type Path = readonly (string | number)[];

const shadowRoots = new WeakMap<object, ShadowRoot>();
const { get: openRootOf } = nativeOf(Element.prototype, 'shadowRoot');

const roots = (): unknown[] => [
  document.body,
  window,
  document,
  document.documentElement,
  screen.orientation,
  visualViewport,
];

/** Events hide what is inside a closed root, so each is opened, and only looks closed to the game. */
export function watchShadowRoots(onRoot: (root: ShadowRoot) => void): void {
  onCall('Element', 'attachShadow', (host, call, [init]) => {
    const root = call([{ ...init, mode: 'open' }]);
    if (init.mode === 'closed') shadowRoots.set(host, root);
    onRoot(root);
    return root;
  });
  onGet('Element', 'shadowRoot', (host, get) => (shadowRoots.has(host) ? null : get()));
}

/** Null for what is not in the page. */
export function pathOf(target: unknown): Path | null {
  if (!target) return null;
  const root = roots().indexOf(target);
  if (root >= 0) return [root];
  const node = target as Element;
  if (typeof node.id === 'string' && node.id && document.getElementById(node.id) === node) return [node.id];
  const isRoot = target instanceof ShadowRoot;
  const above = pathOf(isRoot ? target.host : node.parentNode);
  if (!above || isRoot) return above && [...above, ''];
  if (!node.localName) return above;
  let index = 0;
  for (let at = node.previousElementSibling; at; at = at.previousElementSibling) {
    if (at.localName === node.localName) index++;
  }
  return [...above, `${node.localName} ${index}`];
}

export function find(path: Path | null | undefined): Element | null {
  if (!path) return null;
  const [start, ...steps] = path;
  let node = (typeof start === 'number' ? roots()[start] : document.getElementById(start!)) as Element | undefined;
  for (const step of steps) {
    const [name, index] = String(step).split(' ');
    if (!name) node = node && openRootOf.call(node);
    else node = [...(node?.children ?? [])].filter((child) => child.localName === name)[Number(index)];
  }
  return node ?? null;
}
