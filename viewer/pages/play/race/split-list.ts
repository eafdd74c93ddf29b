import { css, html, LitElement, nothing, type TemplateResult } from 'lit';
import { customElement, property } from 'lit/decorators.js';
import { formatSplitTime } from '../../../ui/format.ts';
import { baseStyles } from '../../../ui/styles.ts';
import { gapStyles, splitGap } from './gap.ts';
import type { Race } from './race.ts';

const ROWS = 8;
/** Of those, how many lie ahead of the player. */
const COMING_ROWS = 3;

/** The milestones around the player's latest, with the rival's time at each and the gap. */
@customElement('rt-split-list')
export class SplitList extends LitElement {
  static override styles = [
    baseStyles,
    gapStyles,
    css`
      table { width: 100%; border-collapse: collapse; font-size: 0.8125rem; }
      th { width: 100%; font-weight: 480; text-align: left; }
      td, thead th + th { width: auto; padding-left: 10px; text-align: right; white-space: nowrap; }
      tbody :is(th, td) { padding-block: 5px; border-top: 1px solid var(--rt-border); }
      thead th { padding-bottom: 4px; }
    `,
  ];

  /** It changes in place, so any update of the page is news. */
  @property({ attribute: false, hasChanged: () => true }) race!: Race;

  override render(): TemplateResult | typeof nothing {
    const { splits, session } = this.race;
    const { tickRate } = session.game;
    if (splits.length === 0) return nothing;
    const first = Math.max(0, Math.min(splits.findLastIndex(({ b }) => b) + 1 + COMING_ROWS, splits.length) - ROWS);
    return html`<table aria-label="Splits">
      <thead><tr class="label"><th scope="col">Split</th><th scope="col">Ghost</th><th scope="col">You</th></tr></thead>
      <tbody>${splits.slice(first, first + ROWS).map((split) => {
        const { a, b, label } = split;
        const gap = splitGap(split, tickRate);
        return html`<tr class=${b ? '' : 'muted'}>
          <th scope="row">${label}</th>
          <td class="mono">${a ? formatSplitTime(a.tick, tickRate) : ''}</td>
          <td>${gap === nothing && b ? html`<span class="mono">${formatSplitTime(b.tick, tickRate)}</span>` : gap}</td>
        </tr>`;
      })}</tbody>
    </table>`;
  }
}
