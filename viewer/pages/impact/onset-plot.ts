import { css, html, LitElement, type TemplateResult } from 'lit';
import { customElement, property } from 'lit/decorators.js';
import { styleMap } from 'lit/directives/style-map.js';
import { formatClock } from '../../../engine/base/index.ts';
import type { ImpactReport } from '../../../server/protocol/types.ts';
import { formatNumber } from '../../ui/format.ts';
import { baseStyles } from '../../ui/styles.ts';
import { CLASSES, classStyles } from './classes.ts';

type Span = ImpactReport['onsets']['spans'][number];

const KINDS = ['crash', 'behaviour', 'state'] as const;
const MIN_COLUMNS = 12;
const LABELS = 6;

/** How many divergences begin in each span of game time. It is a list, so that a screen reader can read it. */
@customElement('rt-onset-plot')
export class OnsetPlot extends LitElement {
  static override styles = [
    baseStyles,
    classStyles,
    css`
      :host { display: grid; grid-template-columns: auto minmax(0, 1fr); gap: 4px 8px; font-size: 0.75rem; }
      .scale { display: grid; align-content: space-between; margin: -0.75em 0; text-align: right; }
      .columns {
        display: flex; height: 150px; border-bottom: 1px solid var(--rt-border-strong); border-top: 1px dashed var(--rt-border);
      }
      .column { flex: 1; display: flex; flex-direction: column; justify-content: end; min-width: 0; padding: 0 1px; }
      .column[title]:hover { background: var(--rt-sunken); }
      .column div { min-height: 2px; background: var(--tone); }
      .column div:first-child { border-radius: 3px 3px 0 0; }
      .times { grid-column: 2; display: flex; justify-content: space-between; }
      .times span { width: 0; display: flex; justify-content: center; }
      .times span:last-child { justify-content: end; }
    `,
  ];

  @property({ attribute: false }) report!: ImpactReport;

  override render(): TemplateResult {
    const { onsets, tickRate } = this.report;
    const labelEvery = Math.ceil(Math.max(MIN_COLUMNS, onsets.spans.length) / LABELS);
    const most = Math.max(1, ...onsets.spans.map(({ state, behaviour, crash }) => state + behaviour + crash));
    const time = (column: number): string => formatClock(column * onsets.spanTicks, tickRate);
    const columns = Array.from({ length: labelEvery * LABELS }, (_, column) =>
      renderColumn(onsets.spans[column], `${time(column)} to ${time(column + 1)}`, most),
    );
    return html`<div class="scale muted" aria-hidden="true"><span>${formatNumber(most)}</span><span>0</span></div>
      <div class="columns" role="list" aria-label="When the divergences begin">${columns}</div>
      <div class="times muted" aria-hidden="true">
        ${Array.from({ length: LABELS + 1 }, (_, label) => html`<span>${time(label * labelEvery)}</span>`)}
      </div>`;
  }
}

function renderColumn(span: Span | undefined, when: string, most: number): TemplateResult {
  const kinds = KINDS.filter((kind) => span?.[kind]);
  if (!span || kinds.length === 0) return html`<div class="column"></div>`;
  const words = `${when}: ${kinds.map((kind) => `${formatNumber(span[kind])} ${CLASSES[kind].name.toLowerCase()}`).join(', ')}`;
  return html`<div class="column" role="listitem" aria-label=${words} title=${words}>
    ${kinds.map((kind) => html`<div class=${kind} style=${styleMap({ height: `${(100 * span[kind]) / most}%` })}></div>`)}
  </div>`;
}
