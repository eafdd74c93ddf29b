import { LitElement } from 'lit';
import { property } from 'lit/decorators.js';
import { Follow } from '../ui/follow.ts';
import type { Comparison } from './comparison.ts';

/** A part of the comparison's page, drawn again whenever the comparison changes. */
export class Panel extends LitElement {
  @property({ attribute: false }) comparison!: Comparison;

  constructor() {
    super();
    new Follow(this, () => this.comparison, 'change');
  }
}
