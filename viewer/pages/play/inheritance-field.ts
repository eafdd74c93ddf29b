import { css, html, LitElement, type TemplateResult } from 'lit';
import { customElement, property } from 'lit/decorators.js';
import type { Inheritance } from '../../../engine/game/index.ts';
import { readPreference, writePreference } from '../../client/preferences.ts';
import { selectField } from '../../ui/select.ts';
import { baseStyles } from '../../ui/styles.ts';
import type { OwnRun } from './past-runs.ts';

const REACHES = { ranked: 'My ranked runs', all: 'All my runs', last: 'Only my last run', none: 'Nothing' };

function chosenReach(): string {
  return readPreference('inherit') ?? 'ranked';
}

const isOwn = (run: OwnRun): boolean => run.linkedTitle === undefined;

/** The part of a new run's setup that follows from the past runs that the player has chosen to keep, or to link. */
export function inheritedSetup(inherit: Inheritance, runs: readonly OwnRun[]): Record<string, unknown> {
  const reach = chosenReach();
  const isChosen = (run: OwnRun): boolean =>
    reach === 'ranked' ? run.ranked : reach === 'last' ? run === runs.findLast(isOwn) : reach !== 'none';
  return inherit.setup(runs.filter((run) => !isOwn(run) || isChosen(run)));
}

/** Chooses which past runs a new one inherits from, and says what comes of it. It fires `edit`. */
@customElement('rt-inheritance-field')
export class InheritanceField extends LitElement {
  static override styles = [baseStyles, css`p { margin-top: 2px; font-size: 0.75rem; }`];

  @property({ attribute: false }) inherit!: Inheritance;
  @property({ attribute: false }) runs: readonly OwnRun[] = [];

  override render(): TemplateResult {
    const sources = this.inherit.sources(inheritedSetup(this.inherit, this.runs));
    const linked = this.runs.find((run) => !isOwn(run) && sources.includes(run.replay));
    const length = sources.length - (linked ? 1 : 0);
    const unranked = this.runs.filter(({ ranked }) => !ranked);
    const from = [
      linked && `“${linked.linkedTitle}”`,
      length > 0 && `${length} ${length === 1 ? 'run' : 'runs'} of yours`,
    ].filter(Boolean);
    const choose = (reach: string): void => {
      writePreference('inherit', reach);
      this.requestUpdate();
      this.dispatchEvent(new Event('edit'));
    };
    return html`${selectField('Inherit from', Object.entries(REACHES), chosenReach(), choose)}
      <p class="muted">
        ${from.length === 0 ? 'A new run inherits nothing yet.' : `A new run inherits from ${from.join(' and ')}.`}
        ${unranked.some(({ replay }) => sources.includes(replay)) ? 'It will be unranked, as an ancestor is.' : ''}
        ${unranked.some(isOwn) && chosenReach() === 'ranked' ? 'Your unranked runs are left out.' : ''}
      </p>`;
  }
}
