import { css, html, LitElement, nothing, type PropertyValues, type TemplateResult } from 'lit';
import { customElement, property } from 'lit/decorators.js';
import { Download, Play } from 'lucide';
import { messageOf } from '../../../engine/base/index.ts';
import type { SqlAnswer, SqlQuery } from '../../../server/protocol/types.ts';
import { api } from '../../client/api.ts';
import { download } from '../../ui/download.ts';
import { formatNumber } from '../../ui/format.ts';
import { icon } from '../../ui/icon.ts';
import { baseStyles } from '../../ui/styles.ts';
import { toast } from '../../ui/toast.ts';
import { change } from './address.ts';
import { Figures, isPartial } from './figures.ts';
import { counted, linkTo, renderHeading, renderTally, sectionStyles, WAITING } from './parts.ts';

const EXAMPLE = 'select replay, tick, type, data\nfrom events\norder by tick desc\nlimit 20';
const MAX_ROWS_SHOWN = 500;
const MAX_CELL_LENGTH = 300;
/** Servers refuse a long address, and the page could then not be reloaded. */
const MAX_ADDRESS_SQL_LENGTH = 6000;

/** The operator's box for one SELECT over this game's runs. */
@customElement('rt-sql-section')
export class SqlSection extends LitElement {
  static override styles = [
    baseStyles,
    sectionStyles,
    css`
      textarea { width: 100%; resize: vertical; font-family: var(--rt-mono); font-variant-ligatures: none; }
      td { white-space: pre; font-family: var(--rt-mono); font-variant-ligatures: none; }
    `,
  ];

  @property() game = '';
  @property({ attribute: false }) sql: string | undefined;
  private asked = '';
  private readonly result = new Figures<SqlQuery, SqlAnswer>(this, (client, query) => client.runSql(query));

  override willUpdate(changed: PropertyValues): void {
    if (changed.has('sql')) this.ask(this.sql ?? '');
  }

  override render(): TemplateResult {
    const runByKey = (event: KeyboardEvent): void => {
      if (event.key === 'Enter' && (event.ctrlKey || event.metaKey)) this.run();
    };
    const about = html`One SELECT over this game's <code>replays</code> and <code>events</code>, whatever the filters. Only the operator has this box.`;
    return html`<section class="card stack" aria-labelledby="title">
      ${renderHeading('SQL', about)}
      <textarea aria-label="SQL" rows="5" spellcheck="false" autocapitalize="off" .value=${this.sql ?? EXAMPLE} @keydown=${runByKey}></textarea>
      <div class="row">
        <button class="primary" @click=${this.run}>${icon(Play)}Run</button>
        <span class="muted small">A row with <code>replay</code> and <code>tick</code> opens that moment.</span>
      </div>
      ${this.result.failure('The query was refused') ?? this.renderResult()}
    </section>`;
  }

  private renderResult(): TemplateResult | typeof nothing {
    const { answers: [answer] = [], isStale } = this.result;
    if (!answer) return isStale ? WAITING : nothing;
    const { columns, rows, tally } = answer;
    const [replayAt, tickAt] = [columns.indexOf('replay'), columns.indexOf('tick')];
    const renderRow = (row: readonly unknown[]): TemplateResult => {
      const [replay, tick] = [row[replayAt], row[tickAt]];
      const link =
        typeof replay === 'string' && linkTo({ replay, tick: typeof tick === 'number' ? Math.round(tick) : 0 });
      return html`<tr>${row.map(
        (value, index) =>
          html`<td class=${value === null ? 'muted' : ''}>${link && index === replayAt ? html`<a href=${link}>${shown(value)}</a>` : shown(value)}</td>`,
      )}</tr>`;
    };
    return html`<div class="stack" aria-busy=${isStale}>
      <div class="row small">
        <strong>${counted(rows.length, 'row')}${rows.length > MAX_ROWS_SHOWN ? `, of which ${formatNumber(MAX_ROWS_SHOWN)} are shown` : ''}</strong>
        <span class="row grow muted">${renderTally(tally)}</span>
        <button ?disabled=${isStale || isPartial(tally)} @click=${this.downloadCsv}>${icon(Download)}Download CSV</button>
      </div>
      <div class="scroll" tabindex="0" role="group" aria-label="Rows"><table>
        <thead><tr>${columns.map((name) => html`<th>${name}</th>`)}</tr></thead>
        <tbody>${rows.slice(0, MAX_ROWS_SHOWN).map(renderRow)}</tbody>
      </table></div>
    </div>`;
  }

  private run(): void {
    const sql = this.renderRoot.querySelector('textarea')!.value;
    if (sql === this.asked) void this.result.askAgain();
    else this.ask(sql);
    if (encodeURIComponent(sql).length <= MAX_ADDRESS_SQL_LENGTH) change({ sql });
  }

  private ask(sql: string): void {
    this.asked = sql;
    this.result.ask(sql ? [{ sql, game: this.game }] : []);
  }

  private async downloadCsv(): Promise<void> {
    const json: SqlQuery = { sql: this.asked, game: this.game, format: 'csv', follow: true };
    try {
      download(`${this.game}.csv`, await (await api().request('/api/query', { method: 'POST', json })).blob());
    } catch (error) {
      toast(`The file was not downloaded. ${messageOf(error)}`, 'error');
    }
  }
}

function shown(value: unknown): string {
  const text = typeof value === 'string' ? value : value === null ? 'NULL' : JSON.stringify(value);
  return text.length > MAX_CELL_LENGTH ? `${text.slice(0, MAX_CELL_LENGTH)}…` : text;
}
