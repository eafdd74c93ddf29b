// The page's text, classes and inline styles. Nothing here asks for layout, which differs between machines.

import { mix, mixText } from './mix.ts';
import { isGames, watchInsertions } from './ownership.ts';
import { withinGame, withoutHost } from './places.ts';

const NativeObserver = MutationObserver;

/** Those that place or colour something. SVG games move things with the short ones. */
const ATTRIBUTES = 'class hidden disabled open src width height x y cx cy r d points transform fill'.split(' ');
/** Those that every browser spells alike. Shorthands and prefixed ones are written back in different ways. */
const STYLES = (
  'left top right bottom width height margin-left margin-top transform translate rotate scale opacity display ' +
  'visibility z-index color font-size background-color background-image background-position-x background-position-y'
).split(' ');

const FILE_OR_FRACTION = /url\("(.*?)"\)|-?\d*\.\d+(?:e[-+]?\d+)?/g;

/** Browsers keep different numbers of digits. */
function spelt(found: string, address?: string): string {
  if (address !== undefined) return `url(${withinGame(address)})`;
  const value = Number(found);
  return String(Math.abs(value) < 10 ? Math.round(value * 100) / 100 : Math.round(value));
}

/** The attributes and styles that count, as names and values. */
export function looksOf(element: Element): [string, string][] {
  const looks: [string, string][] = [];
  for (const name of element.getAttributeNames().sort()) {
    const given = ATTRIBUTES.includes(name) && element.getAttribute(name);
    if (given) looks.push([name, name === 'src' ? withinGame(given) : given]);
    else if (given === '' && name !== 'class') looks.push([name, '']);
    if (name !== 'style') continue;
    const { style } = element as HTMLElement;
    const written = [...(style ?? [])];
    // Chromium lists `all` in place of the properties that it sets.
    const isAllWritten = written.includes('all');
    for (const property of STYLES) {
      const value = (isAllWritten || written.includes(property)) && style.getPropertyValue(property);
      // A shorthand leaves the rest at values which each browser names in its own way.
      if (!value || /^(initial|0%|transparent|rgba\(0, 0, 0, 0\))$/.test(value)) continue;
      if (value === 'none' && property !== 'display') continue;
      looks.push([`style.${property}`, value.replace(FILE_OR_FRACTION, spelt)]);
    }
  }
  return looks;
}

/** Gives a function that hashes the body as it stands. It looks again only at what has changed. */
export function watchDom(): () => number {
  const hashes = new WeakMap<Node, number>();
  /** Without the children, so that a change to one does not read the styles of all that hold it. */
  const ownHashes = new WeakMap<Node, number>();
  const observer = new NativeObserver(forget);
  const watch = (root: Node) =>
    observer.observe(root, {
      subtree: true,
      childList: true,
      characterData: true,
      attributeFilter: [...ATTRIBUTES, 'style'],
    });
  /** These may have changed unseen, while they were out of the page. */
  let added = new WeakSet<Node>();

  const noteInsertions = watchInsertions();

  function forget(records: MutationRecord[]): void {
    noteInsertions(records);
    for (const { target, type, addedNodes } of records) {
      if (type === 'childList') for (const node of addedNodes) added.add(node);
      else ownHashes.delete(target);
      for (let node: Node | null = target; node; node = node.parentNode ?? (node as ShadowRoot).host) {
        hashes.delete(node);
      }
    }
  }

  /** Zero for a node that does not count. */
  function hashOf(node: Node, isInAdded: boolean): number {
    const isNew = isInAdded || added.has(node);
    let hash = isNew ? undefined : hashes.get(node);
    if (hash !== undefined) return hash;
    hash = 0;
    if (node instanceof Text) {
      const text = withoutHost(node.data.trim());
      if (text) hash = mixText(1, text);
    } else if (node instanceof Element && isGames(node)) {
      hash = (!isNew && ownHashes.get(node)) || mixText(2, node.localName + looksOf(node).join());
      ownHashes.set(node, hash);
      if (node.shadowRoot) watch(node.shadowRoot);
      for (const parent of [node.shadowRoot, node]) {
        for (let child = parent?.firstChild; child; child = child.nextSibling) {
          const childHash = hashOf(child, isNew);
          if (childHash) hash = mix(hash, childHash);
        }
      }
    }
    hashes.set(node, hash);
    return hash;
  }

  watch(document);
  return () => {
    forget(observer.takeRecords());
    const { body } = document;
    if (!body) return 0;
    const known = hashes.get(body);
    if (known !== undefined) return known;
    const hash = hashOf(body, false);
    added = new WeakSet();
    return hash;
  };
}
