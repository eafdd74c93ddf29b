import { LitElement } from 'lit';
import { property } from 'lit/decorators.js';

/** What a route shows. A new path makes a new element; a new query on the same path only sets `query`. */
export class Page<Param extends string = never> extends LitElement {
  /** The path's `:name` parts, decoded. Set before the element is connected. */
  params!: Readonly<Record<Param, string>>;
  /** Updated by links, `navigate`, Back and Forward, but not when the page itself calls `history.replaceState`. */
  @property({ attribute: false }) query = new URLSearchParams();
}

export function setTitle(title: string): void {
  document.title = title ? `${title} · Retick` : 'Retick';
}

/** Fired on `window` by `navigate`. */
export const NAVIGATED = 'rt-navigated';

/** Goes to another address of the viewer without loading the document again. A plain link does the same. */
export function navigate(url: string, { replace = false } = {}): void {
  const isHere = new URL(url, location.href).href === location.href;
  history[replace || isHere ? 'replaceState' : 'pushState'](null, '', url);
  dispatchEvent(new Event(NAVIGATED));
}
