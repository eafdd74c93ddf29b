import { css, html, LitElement, type TemplateResult } from 'lit';
import { customElement, property } from 'lit/decorators.js';
import type { Inheritance, PastRun } from '../../engine/game.ts';
import { readPreference, writePreference } from '../ui/preferences.ts';
import { selectField } from '../ui/select.ts';
import { baseStyles } from '../ui/styles.ts';

const REACHES = { all: 'My earlier runs', last: 'Only my last run', none: 'Nothing' };

function chosenReach(): string {
  return readPreference('inherit') ?? 'all';
}

/** The part of a new run's setup that follows from the past runs that the player has chosen to keep. */
export function inheritedSetup(inherit: Inheritance, runs: readonly PastRun[]): Record<string, unknown> {
  const reach = chosenReach();
  return inherit.setup(reach === 'none' ? [] : runs.slice(reach === 'last' ? -1 : 0));
}

/** Chooses which past runs a new one inherits from, and says what comes of it. It fires `edit`. */
@customElement('rt-inheritance-field')
export class InheritanceField extends LitElement {
  static override styles = [baseStyles, css`p { margin-top: 2px; font-size: 0.75rem; }`];

  @property({ attribute: false }) inherit!: Inheritance;
  @property({ attribute: false }) runs: readonly PastRun[] = [];

  override render(): TemplateResult {
    const { length } = this.inherit.sources(inheritedSetup(this.inherit, this.runs));
    const choose = (reach: string): void => {
      writePreference('inherit', reach);
      this.requestUpdate();
      this.dispatchEvent(new Event('edit'));
    };
    return html`${selectField('Inherit from', Object.entries(REACHES), chosenReach(), choose)}
      <p class="muted">
        ${length === 0 ? 'A new run inherits nothing yet.' : `A new run inherits from ${length} ${length === 1 ? 'run' : 'runs'} of yours.`}
      </p>`;
  }
}
