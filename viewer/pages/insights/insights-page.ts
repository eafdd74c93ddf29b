import { css, html, nothing, type PropertyValues, type TemplateResult } from 'lit';
import { customElement } from 'lit/decorators.js';
import { Bot, ChartColumn, Database, LibraryBig, Play, SearchX } from 'lucide';
import type { InsightsOffer, InsightsQuery, RunSummary } from '../../../server/protocol/types.ts';
import { api, serverInfo } from '../../client/api.ts';
import { formatNumber } from '../../ui/format.ts';
import { icon } from '../../ui/icon.ts';
import { Load } from '../../ui/load.ts';
import { Page, setTitle } from '../../ui/page.ts';
import { baseStyles } from '../../ui/styles.ts';
import { type Address, readAddress } from './address.ts';
import './crash-list.ts';
import { Figures, isPartial } from './figures.ts';
import { clearFilters, renderFilterBar } from './filter-bar.ts';
import { funnelStyles, renderFunnel } from './funnel.ts';
import './heat-section.ts';
import { curveStyles, renderLengthCurve } from './length-curve.ts';
import './moments-section.ts';
import { counted, renderEmpty, renderHeading, renderSideName, renderTally, sectionStyles, WAITING } from './parts.ts';
import './sql-section.ts';
import './states-section.ts';

type Offer = InsightsOffer & { readonly seesAll: boolean };

/** `/insights/:game`: what all the runs of a game have to say. */
@customElement('rt-insights-page')
export class InsightsPage extends Page<'game'> {
  static override styles = [
    baseStyles,
    sectionStyles,
    funnelStyles,
    curveStyles,
    css`
      .page { gap: 18px; }
      .head { align-items: end; }
      .head > div { flex: 1 0 9em; }
      .tallies { gap: 4px; font-size: 0.875rem; }
      .tallies ul { margin: 0; padding-left: 18px; overflow-wrap: anywhere; }
      .sides { gap: 18px; }
      .sides > div.stack { align-content: start; }
      .page > .empty { padding-block: 56px; border-style: solid; border-radius: var(--rt-radius-large); background: var(--rt-surface); }
      @media (max-width: 640px) { .filters > .field { flex: 1 1 40%; } .filters select { max-width: 100%; } }
    `,
  ];

  private readonly offer = new Load<Offer>(this);
  private readonly summaries = new Figures<InsightsQuery, RunSummary>(this, (client, query) =>
    client.getInsight(this.params.game, 'summary', query),
  );
  private address: Address | undefined;

  override connectedCallback(): void {
    super.connectedCallback();
    void this.offer.start(async () => {
      const [offer, { seesAll }] = await Promise.all([api().getInsightsOffer(this.params.game), serverInfo()]);
      setTitle(`${offer.title} insights`);
      return { ...offer, seesAll };
    });
  }

  override willUpdate(changed: PropertyValues): void {
    const offer = this.offer.latest;
    if (!offer || (this.address && !changed.has('query'))) return;
    this.address = readAddress(this.query, offer, offer.seesAll);
    if (offer.runs > 0 && !offer.problem) this.summaries.ask(this.address.sides);
  }

  override render(): TemplateResult {
    const { address, params } = this;
    const offer = this.offer.latest;
    if (!offer || !address) return html`<div class="page">${this.offer.failure('The insights did not load')}</div>`;
    const { game } = params;
    return html`<div class="page stack">
      <div class="head row">
        <div><p class="label">Insights</p><h1>${offer.title}</h1></div>
        ${offer.isServed ? html`<a class="button" href="/library?game=${game}">${icon(LibraryBig)}Replays</a><a class="button primary" href="/play/${game}">${icon(Play)}Play</a>` : nothing}
      </div>
      ${address.reader.notice()}
      ${offer.runs > 0 ? renderFilterBar(offer, address) : nothing}
      ${this.renderFigures(offer, address)}
      ${offer.runs > 0 ? renderCrashes(game, address) : nothing}
      ${offer.seesAll && !offer.problem ? html`<rt-sql-section .game=${game} .sql=${address.sql}></rt-sql-section>` : nothing}
    </div>`;
  }

  private renderFigures({ runs, problem, seesAll }: Offer, address: Address): TemplateResult {
    const { game } = this.params;
    if (problem) return renderEmpty(Database, 'The figures need DuckDB', problem);
    if (runs === 0) {
      return seesAll
        ? renderEmpty(
            ChartColumn,
            'No runs yet',
            'Play the game, and each run is counted here. For a first look, let bots fill the store:',
            html`<pre>retick demo</pre>`,
          )
        : renderEmpty(
            ChartColumn,
            'No runs yet',
            'This page counts published runs and your own. Play the game, and yours will be the first.',
          );
    }
    const { answers, isStale } = this.summaries;
    if (!answers) return this.summaries.failure('The figures did not load') ?? WAITING;
    const sections = html`<div class="sides" aria-busy=${isStale}>${renderFunnel(address, answers)}${renderLengthCurve(answers)}</div>
      <rt-heat-section .game=${game} .address=${address} .summaries=${answers}></rt-heat-section>
      <rt-moments-section .game=${game} .address=${address} .summaries=${answers}></rt-moments-section>
      <rt-states-section .game=${game} .address=${address} .summaries=${answers}></rt-states-section>`;
    return html`<div class="tallies stack" role="status">${answers.map((summary, index) => renderCount(address, summary, index))}</div>
      ${answers.some(({ tally }) => tally.counted > 0) ? sections : renderNoneCounted(answers)}`;
  }
}

function renderCount({ sides }: Address, { tally, players: { bot } }: RunSummary, index: number): TemplateResult {
  const bots =
    bot === tally.counted
      ? "All are bots' runs"
      : `${formatNumber(bot)} ${bot === 1 ? "is a bot's run" : "are bots' runs"}`;
  const notes = tally.notes.map(
    ({ skipped, count, example, message }) =>
      html`<li>${skipped ? 'Skipped' : 'Take care with'} <a href="/r/${example}">${counted(count, 'run')}</a>. ${message}</li>`,
  );
  return html`<p class="row">${renderSideName(sides, index)}${renderTally(tally)}
      ${bot > 0 ? html`<span class="badge warning">${icon(Bot)}${bots}</span>` : nothing}</p>
    ${notes.length > 0 ? html`<details class="small muted"><summary>${counted(notes.length, 'note')} on these runs</summary><ul>${notes}</ul></details>` : nothing}`;
}

/** They come from the store, so they need no DuckDB and no playing. */
function renderCrashes(game: string, { sides }: Address): TemplateResult {
  const renderSide = (side: InsightsQuery, index: number): TemplateResult => {
    const pairs = Object.entries(side).flatMap(([name, values]) =>
      [values ?? []].flat().map((value) => [name, String(value)]),
    );
    return html`<div class="stack">${renderSideName(sides, index)}
      <rt-crash-list .game=${game} .filters=${new URLSearchParams(pairs)}></rt-crash-list></div>`;
  };
  return html`<section class="card stack" aria-labelledby="title">
    ${renderHeading('Crashes', 'Grouped by error and function. Each opens its shortest example, just before the fault.')}
    <div class="sides">${sides.map(renderSide)}</div>
  </section>`;
}

function renderNoneCounted(summaries: readonly RunSummary[]): TemplateResult {
  if (summaries.some(({ tally }) => isPartial(tally))) return WAITING;
  if (summaries.some(({ tally }) => tally.skipped > 0))
    return renderEmpty(
      SearchX,
      'Every run was skipped',
      'A run is skipped if the server lacks its cartridge, or if it has too many events.',
    );
  const clear = html`<div class="row"><button @click=${clearFilters}>Clear the filters</button></div>`;
  return renderEmpty(
    SearchX,
    'No run matches these filters',
    'Dates are days in UTC, and a run must have every label.',
    clear,
  );
}
