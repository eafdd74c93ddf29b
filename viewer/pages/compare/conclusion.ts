import { css, html, nothing, type TemplateResult } from 'lit';
import { customElement } from 'lit/decorators.js';
import { CircleAlert, Crosshair, Dices, Equal, GitFork, type IconNode, Search } from 'lucide';
import { formatNumber } from '../../ui/format.ts';
import { icon } from '../../ui/icon.ts';
import '../../ui/message.ts';
import { baseStyles } from '../../ui/styles.ts';
import type { Comparison } from './comparison.ts';
import { Panel } from './panel.ts';
import { choose } from './settings.ts';
import { conclusionOf, describeStall, warningsOf } from './wording.ts';

/** Says where the runs part, and why. */
@customElement('rt-conclusion')
export class ConclusionPanel extends Panel {
  static override styles = [
    baseStyles,
    css`
      :host { display: grid; gap: 8px; }
      .card { min-height: 68px; padding: 10px 14px; gap: 8px 12px; }
      .mark { display: grid; padding: 9px; border-radius: 50%; background: var(--rt-sunken); color: var(--rt-muted); }
      .mark.good { background: var(--rt-good-soft); color: var(--rt-good); }
      .mark.danger { background: var(--rt-danger-soft); color: var(--rt-danger); }
      .grow { flex-basis: 14rem; overflow-wrap: anywhere; }
      h2 { font-size: 1rem; }
      .grow .row { gap: 2px 8px; }
      progress { display: block; width: min(100%, 20rem); accent-color: var(--rt-accent); }
    `,
  ];

  override render(): TemplateResult {
    const { sides, failure, search, stalled } = this.comparison;
    const errors = [failure, search.failure, ...stalled.map(describeStall)].filter(Boolean);
    return html`${search.failure ? nothing : html`<section class="card row" aria-label="Conclusion">${this.renderConclusion()}</section>`}
      ${errors.map((text) => html`<rt-message kind="error">${text}</rt-message>`)}
      ${sides
        .flatMap(warningsOf)
        .filter((text) => !search.found?.fault || !text.endsWith(search.found.fault.message))
        .map((text) => html`<rt-message kind="warning">${text}</rt-message>`)}`;
  }

  private renderConclusion(): TemplateResult {
    const { comparison } = this;
    const { found, reachedTick, behavesAlike } = comparison.search;
    if (!found) {
      return html`${mark(Search)}<div class="grow">
        <h2>Looking for the first difference</h2>
        <progress aria-label="Ticks compared" max=${comparison.playhead.lastTick || 1} value=${reachedTick}></progress>
      </div>`;
    }
    const { heading, text } = conclusionOf(comparison, found);
    const isSame = found.same;
    const bySeed = found.cause === 'seed';
    const shape = isSame ? Equal : found.fault ? CircleAlert : bySeed ? Dices : GitFork;
    const kind = behavesAlike
      ? html`<span class="badge good" title="The events and the outcome are the same">State only</span>`
      : html`<span class="badge warning" title="The events or the outcome differ">Behaviour differs</span>`;
    return html`${mark(shape, isSame ? 'good' : bySeed ? '' : 'danger')}
      <div class="grow" role="status">
        <div class="row">
          <h2>${heading}</h2>
          ${found.cause && html`<span class="badge">Cause: ${found.cause}</span>`}
          ${behavesAlike === undefined || isSame ? nothing : kind}
        </div>
        <p class="muted small">${text}</p>
      </div>
      ${
        found.tick === null || bySeed
          ? nothing
          : html`<button title="Go to the first difference (D)" @click=${() => goToDivergence(this, comparison)}>
              ${icon(Crosshair)}Go to tick ${formatNumber(Math.min(found.tick, comparison.playhead.lastTick))}
            </button>`
      }`;
  }
}

export function goToDivergence(source: EventTarget, { search, playhead, shiftTicks }: Comparison): void {
  if (typeof search.found?.tick !== 'number') return;
  if (shiftTicks !== 0) choose(source, { shiftTicks: 0 });
  playhead.pause();
  playhead.seek(search.found.tick);
}

function mark(shape: IconNode, tone = ''): TemplateResult {
  return html`<span class="mark ${tone}">${icon(shape)}</span>`;
}
