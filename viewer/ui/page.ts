import { LitElement } from 'lit';
import { property } from 'lit/decorators.js';

/** What a route shows. A new path makes a new element; a new query on the same path only sets `query`. */
export class Page<Param extends string = never> extends LitElement {
  /** The path's `:name` parts, decoded. Set before the element is connected. */
  params!: Readonly<Record<Param, string>>;
  /** Follows links, `navigate`, Back and Forward. A page's own call of `history.replaceState` leaves it alone. */
  @property({ attribute: false }) query = new URLSearchParams();
}

export function setTitle(title: string): void {
  document.title = title ? `${title} · Retick` : 'Retick';
}
