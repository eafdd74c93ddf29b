import { css, html, LitElement, nothing, type TemplateResult } from 'lit';
import { customElement, property, state } from 'lit/decorators.js';
import { ChartLine, EyeOff, type IconNode } from 'lucide';
import type { Change } from '../../../engine/diff/index.ts';
import { formatNumber } from '../../ui/format.ts';
import { icon } from '../../ui/icon.ts';
import { baseStyles } from '../../ui/styles.ts';
import { panelStyles, sideTag } from './panel.ts';
import { problemWithIgnored } from './settings.ts';
import { formatValue, plotPathOf } from './wording.ts';

const ROWS_A_PAGE = 30;

/** Paths with both values. It fires `ignore` and `plot`, each with a path. */
@customElement('rt-change-table')
export class ChangeTable extends LitElement {
  static override styles = [
    baseStyles,
    panelStyles,
    css`
      table { table-layout: fixed; }
      thead th:first-child { width: 40%; }
      .tools { width: 72px; padding-left: 0; }
      td.A, td.B { color: var(--side); }
      th[scope='rowgroup'] { padding-top: 12px; }
      .more { margin: 6px 16px; }
    `,
  ];

  @property({ attribute: false }) changes: readonly Change[] = [];
  @property() label = '';
  @state() private maxRows = ROWS_A_PAGE;

  override render(): TemplateResult {
    const lone = this.changes.filter(({ kind }) => kind === 'field');
    const changed = this.changes.filter(({ kind }) => kind !== 'field');
    const hidden = [lone, changed].reduce((sum, { length }) => sum + Math.max(0, length - this.maxRows), 0);
    const rows = (changes: Change[]): TemplateResult[] => changes.slice(0, this.maxRows).map(this.renderRow, this);
    const showMore = (): void => {
      this.maxRows *= 4;
    };
    return html`<div class="rows">
      <table aria-label=${this.label}>
        <thead><tr>
          <th>Path</th><th>${sideTag('A')}</th><th>${sideTag('B')}</th>
          <th class="tools"><span class="visually-hidden">Actions</span></th>
        </tr></thead>
        <tbody>${rows(changed)}</tbody>
        ${
          lone.length > 0
            ? html`<tbody><tr><th scope="rowgroup" colspan="4"><span class="label">Fields on one side only</span></th></tr>${rows(lone)}</tbody>`
            : nothing
        }
      </table>
      ${hidden > 0 ? html`<button class="more" @click=${showMore}>Show more (${formatNumber(hidden)} hidden)</button>` : nothing}
    </div>`;
  }

  private renderRow(change: Change): TemplateResult {
    const { path, id, kind, only } = change;
    const cell = (side: 'a' | 'b'): TemplateResult =>
      only && only !== side
        ? html`<td class="muted">absent</td>`
        : html`<td class=${side.toUpperCase()}><code>${formatValue(change[side], change[side === 'a' ? 'b' : 'a'])}</code></td>`;
    const everyItem = path.replace(/\[\d+\]/g, '[*]');
    const plotted = plotPathOf(change);
    return html`<tr>
      <th scope="row">
        <code>${path}</code>
        ${id === undefined ? nothing : html`<span class="muted"> id&nbsp;${id}</span>`}
        ${'place' in change ? html`<span class="muted"> at ${change.place}</span>` : nothing}
        ${kind === 'order' ? html`<span class="muted"> order of ids or keys</span>` : nothing}
      </th>
      ${cell('a')}${cell('b')}
      <td class="tools">${plotted ? this.renderTool('plot', `Plot ${plotted}`, ChartLine, plotted) : nothing}${
        problemWithIgnored(everyItem) ? nothing : this.renderTool('ignore', `Ignore ${everyItem}`, EyeOff, everyItem)
      }</td>
    </tr>`;
  }

  private renderTool(type: string, label: string, shape: IconNode, path: string): TemplateResult {
    const fire = (): boolean =>
      this.dispatchEvent(new CustomEvent(type, { detail: path, bubbles: true, composed: true }));
    return html`<button class="quiet square" aria-label=${label} title=${label} @click=${fire}>${icon(shape)}</button>`;
  }
}
