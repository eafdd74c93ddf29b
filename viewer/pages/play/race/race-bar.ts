import { css, html, LitElement, nothing, type TemplateResult } from 'lit';
import { customElement, property } from 'lit/decorators.js';
import { Ghost } from 'lucide';
import { formatName, formatNumber } from '../../../ui/format.ts';
import { icon } from '../../../ui/icon.ts';
import { baseStyles } from '../../../ui/styles.ts';
import { gapStyles, splitGap } from './gap.ts';
import type { Race } from './race.ts';

/** One line above the picture: the rival's score at this moment, the gap to it, and the latest split. */
@customElement('rt-race-bar')
export class RaceBar extends LitElement {
  static override styles = [
    baseStyles,
    gapStyles,
    css`
      :host { display: block; }
      /* Its height never changes, or the picture would jump in play. */
      .bar {
        display: flex; align-items: center; gap: 10px; height: 36px; padding: 0 12px; white-space: nowrap;
        border: 1px solid var(--rt-border); border-radius: var(--rt-radius); background: var(--rt-surface);
        color: var(--rt-text); font-size: 0.875rem;
      }
      .icon { color: var(--rt-accent); }
      .cut { min-width: 0; overflow: hidden; text-overflow: ellipsis; }
      .name { flex: 0 1 auto; min-width: 2.5em; font-weight: 600; }
      .badge { font-size: 0.8125rem; }
      .split { display: flex; flex: 1 1 0; justify-content: end; gap: 8px; min-width: 4.5em; }
      @media (max-width: 480px) { .bar { gap: 7px; padding: 0 9px; font-size: 0.8125rem; } }
    `,
  ];

  /** It changes in place, so any update of the page is news. */
  @property({ attribute: false, hasChanged: () => true }) race!: Race;

  override render(): TemplateResult {
    const { rival, clock, rivalScore, isRivalDone } = this.race;
    const gap = clock.outcome.score - rivalScore;
    const words = gap === 0 ? 'Even' : `${formatNumber(Math.abs(gap))} ${gap > 0 ? 'ahead' : 'behind'}`;
    return html`<div class="bar" role="group" aria-label="Race">
      ${icon(Ghost)}<bdi class="name cut">${rival.name}</bdi>
      <span class="mono">${formatNumber(rivalScore)}</span>
      ${isRivalDone ? html`<span class="muted">${rival.scout.isBroken ? 'lost' : 'final'}</span>` : nothing}
      <span class="badge ${gap > 0 ? 'good' : gap < 0 ? 'danger' : ''}">${words}</span>
      <span class="split">${this.renderNews()}</span>
    </div>`;
  }

  private renderNews(): TemplateResult | typeof nothing {
    const { clock, rivalOutcome, splits, session } = this.race;
    if (clock.ticks > 0 && rivalOutcome && (rivalOutcome.mode || '') !== (clock.outcome.mode || ''))
      return html`<span class="cut loss">Their mode: ${formatName(String(rivalOutcome.mode || 'standard'))}</span>`;
    const reached = splits.filter(({ b, behindTicks, isProgress }) => b && behindTicks !== null && isProgress);
    const latest = reached.sort((one, other) => one.b!.tick - other.b!.tick).at(-1);
    if (latest) return html`<span class="cut muted">${latest.label}</span>${splitGap(latest, session.game.tickRate)}`;
    return rivalOutcome ? html`<span class="cut muted">${formatNumber(rivalOutcome.score)} to beat</span>` : nothing;
  }
}
