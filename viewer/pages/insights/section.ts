import { LitElement } from 'lit';
import { property } from 'lit/decorators.js';
import type { RunSummary } from '../../../server/protocol/types.ts';
import type { Address } from './address.ts';

/** A card of the page that asks the server a question of its own. */
export class Section extends LitElement {
  @property() game = '';
  @property({ attribute: false }) address!: Address;
  /** One for each side. */
  @property({ attribute: false }) summaries: readonly RunSummary[] = [];
}
