import { css, html, LitElement, nothing, type TemplateResult } from 'lit';
import { customElement, property } from 'lit/decorators.js';
import { Ghost } from 'lucide';
import type { Outcome } from '../../../../engine/game/index.ts';
import { formatNumber } from '../../../ui/format.ts';
import { icon } from '../../../ui/icon.ts';
import { baseStyles } from '../../../ui/styles.ts';
import type { Race } from './race.ts';

/** Who won a race. A leaderboard goes by the score, so this does too. */
@customElement('rt-race-result')
export class RaceResult extends LitElement {
  static override styles = [
    baseStyles,
    css`
      :host { display: contents; }
      .verdict { display: flex; gap: 10px; padding: 10px 12px; border-radius: var(--rt-radius); background: var(--rt-sunken); overflow-wrap: anywhere; }
      .won { background: var(--rt-good-soft); color: var(--rt-good); }
      .icon { margin-top: 3px; }
    `,
  ];

  @property({ attribute: false, hasChanged: () => true }) race!: Race;
  @property({ attribute: false }) outcome: Outcome | undefined;

  override render(): TemplateResult | typeof nothing {
    const { outcome } = this;
    const { rival, rivalOutcome } = this.race;
    if (!outcome || !rivalOutcome) return nothing;
    const name = html`<bdi>${rival.name}</bdi>`;
    const gap = outcome.score - rivalOutcome.score;
    const isFair = (outcome.mode || '') === (rivalOutcome.mode || '');
    const margin = formatNumber(Math.abs(gap));
    const verdict = !isFair
      ? html`${name} played another mode`
      : gap === 0
        ? html`You drew with ${name}`
        : gap > 0
          ? html`You beat ${name} by ${margin}`
          : html`${name} wins by ${margin}`;
    return html`<div class="verdict ${isFair && gap > 0 ? 'won' : ''}">${icon(Ghost)}
      <p><strong>${verdict}</strong><br /><span class="small">Their score was ${formatNumber(rivalOutcome.score)}.</span></p>
    </div>`;
  }
}
