// Tells the game's elements from those that a browser extension or Retick adds.

import { nativeOf, prototypesOf, wrapMembers } from '../patch.ts';

const UNSEEN = /^(script|style|link|meta|noscript|template|iframe|textarea)$/;
const INSERTS = /^(append|prepend|insert|replace|before|after|moveBefore|surround|setHTML|write|(inn|out)er\w+=)/;

const foreign = new WeakSet<Node>();

export function isGames(element: Element): boolean {
  const name = element.localName;
  if (UNSEEN.test(name) || foreign.has(element) || element.hasAttribute('data-retick')) return false;
  // An extension's custom elements are not defined in the page.
  return !name.includes('-') || customElements.get(name) !== undefined;
}

/**
 * An extension has its own copies of the DOM's methods. So an element that enters the body while none of the page's
 * has been called is not the game's. Gives a function that must hear of each batch of changes.
 */
export function watchInsertions(): (records: readonly MutationRecord[]) => void {
  let isParsing = true;
  let hasInserted = false;
  for (const prototype of prototypesOf(['Node', 'Element', 'HTMLElement', 'CharacterData', 'Document', 'Range'])) {
    wrapMembers(prototype, (name, native) => {
      if (!INSERTS.test(name)) return undefined;
      return function (...args) {
        hasInserted = true;
        return native.apply(this, args);
      };
    });
  }
  return (records) => {
    for (const { target, addedNodes } of isParsing || hasInserted ? [] : records) {
      if (target === document.body) for (const node of addedNodes) foreign.add(node);
    }
    hasInserted = false;
    isParsing = !hasBeenParsed();
  };
}

/** The real state, since the page is shown a logged one. */
const readyState = nativeOf(Document.prototype, 'readyState').get;
const hasBeenParsed = () => readyState.call(document) !== 'loading';
