import { css, html, nothing, type TemplateResult } from 'lit';
import { customElement, state } from 'lit/decorators.js';
import { guard } from 'lit/directives/guard.js';
import { AlignCenterVertical } from 'lucide';
import { equal } from '../../../engine/diff/index.ts';
import type { LabelledSplit } from '../../parts/splits/split-labels.ts';
import { formatGap, formatName, formatNumber, formatSplitTime } from '../../ui/format.ts';
import { icon } from '../../ui/icon.ts';
import { baseStyles } from '../../ui/styles.ts';
import { type Both, both, isUnfinished, type Results, type Side } from './comparison.ts';
import { Panel, panelStyles, sideTag } from './panel.ts';
import { choose } from './settings.ts';
import { formatValue } from './wording.ts';

const SPLITS_A_PAGE = 100;

const styles = [
  baseStyles,
  panelStyles,
  css`
    .number { text-align: right; white-space: nowrap; }
    .gain { color: var(--rt-good); }
    .loss { color: var(--rt-danger); }
    .even { table-layout: fixed; }
    .differs { font-weight: 650; }
    td button.time { margin-right: -6px; padding: 0 6px; color: var(--side); font-size: inherit; font-weight: 500; }
    th[scope='row'] { min-width: 6.5em; }
    .more { margin: 6px 16px; }
    @media (max-width: 480px) { .roomy { display: none; } th, td { padding-inline: 4px; } }
  `,
];

const WAITING = html`<p class="muted small">Playing both runs to their ends…</p>`;

/** When each run reached each milestone, and the time that B gained or lost. */
@customElement('rt-splits')
export class Splits extends Panel {
  static override styles = styles;

  @state() private maxRows = SPLITS_A_PAGE;

  override render(): TemplateResult {
    const { results, shiftTicks } = this.comparison;
    return html`<section class="card panel stack" aria-labelledby="heading">
      <h2 id="heading">Splits</h2>
      ${guard([results, shiftTicks, this.maxRows], () => (results ? this.renderTable(results.splits) : WAITING))}
    </section>`;
  }

  private renderTable(splits: readonly LabelledSplit[]): TemplateResult {
    if (splits.length === 0) return html`<p class="muted small">Neither run reached a milestone.</p>`;
    const showMore = (): void => {
      this.maxRows *= 4;
    };
    return html`<div class="rows">
      <table aria-labelledby="heading">
        <thead><tr>
          <th>Milestone</th><th class="number">${sideTag('A')}</th><th class="number">${sideTag('B')}</th>
          <th class="number" title="How much later than A it was reached by B">B behind</th>
          <th class="number roomy" title="What B lost or gained since the split before">This split</th>
          <th class="tools"><span class="visually-hidden">Actions</span></th>
        </tr></thead>
        <tbody>${splits.slice(0, this.maxRows).map(this.renderRow, this)}</tbody>
      </table>
      ${splits.length > this.maxRows ? html`<button class="more" @click=${showMore}>Show more</button>` : nothing}
    </div>`;
  }

  private renderRow(split: LabelledSplit): TemplateResult {
    const { sides, playhead, shiftTicks } = this.comparison;
    const { a, b, label, isProgress, behindTicks, lostTicks } = split;
    const time = (side: Side, tick: number | undefined, shift: number): TemplateResult =>
      tick === undefined
        ? html`<td class="number muted">${isUnfinished(side) ? 'unknown' : 'never'}</td>`
        : html`<td class="number ${side.name}"><button class="quiet time" title="Go to tick ${tick}"
            @click=${() => playhead.seek(tick - shift)}>${formatSplitTime(tick, playhead.tickRate)}</button></td>`;
    const gap = (ticks: number | null, style = ''): TemplateResult =>
      html`<td class="number ${style} ${ticks ? (ticks < 0 ? 'gain' : 'loss') : 'muted'}">${ticks === null ? '' : formatGap(ticks, playhead.tickRate)}</td>`;
    // Dying sooner is not being ahead, so a setback gets neither a sign nor a colour.
    const plainGap = (ticks: number): TemplateResult =>
      html`<td class="number muted">${formatGap(Math.abs(ticks), playhead.tickRate).slice(1)} ${ticks < 0 ? 'sooner' : 'later'}</td>`;
    const lineUp = (): void => {
      choose(this, { shiftTicks: behindTicks! });
      playhead.seek(a!.tick);
    };
    const action = `Line both up at ${label}`;
    return html`<tr>
      <th scope="row">${label}</th>
      ${time(sides[0], a?.tick, 0)}${time(sides[1], b?.tick, shiftTicks)}
      ${behindTicks && !isProgress ? plainGap(behindTicks) : gap(behindTicks)}${gap(lostTicks, 'roomy')}
      <td class="tools">${
        behindTicks === null
          ? nothing
          : html`<button class="quiet square" aria-label=${action} title=${action} @click=${lineUp}>${icon(AlignCenterVertical)}</button>`
      }</td>
    </tr>`;
  }
}

/** How each run ended. */
@customElement('rt-outcomes')
export class Outcomes extends Panel {
  static override styles = styles;

  override render(): TemplateResult {
    const { results, search } = this.comparison;
    const isAdrift = search.found?.cause === 'rules' && search.behavesAlike === false;
    return html`<section class="card panel stack" aria-labelledby="heading">
      <h2 id="heading">Outcomes</h2>
      ${
        isAdrift
          ? html`<p class="muted small">After the first difference the inputs no longer fit what happens in B, so its outcome shows a difference, not a balance result.</p>`
          : nothing
      }
      ${guard([results], () => (results ? this.renderTable(results) : WAITING))}
    </section>`;
  }

  private renderTable({ outcomes }: Results): TemplateResult {
    const { sides, playhead } = this.comparison;
    const lengths = both(sides, ({ simulation }) => formatSplitTime(simulation.progress.lastTick, playhead.tickRate));
    const names = new Set(['score', ...Object.keys(outcomes[0]), ...Object.keys(outcomes[1])]);
    const row = (name: string, values: Both<unknown>): TemplateResult => {
      const style = equal(...values) ? 'muted' : 'differs';
      return html`<tr><th scope="row">${formatName(name)}</th>${values.map((value, index) => html`<td class=${style}>${formatDetail(value, values[1 - index])}</td>`)}</tr>`;
    };
    const heading = (side: Side): TemplateResult =>
      html`<th>${sideTag(side.name)} ${isUnfinished(side) ? 'as far as saved' : nothing}</th>`;
    const valuesOf = (name: string): Both<unknown> =>
      both(outcomes, (outcome, index) =>
        name === 'over' && !outcome.over && isUnfinished(sides[index]) ? 'unknown' : outcome[name],
      );
    return html`<div class="rows" tabindex="0" role="group" aria-label="Outcome details">
      <table class="even" aria-labelledby="heading">
        <thead><tr><th>At the end</th>${sides.map(heading)}</tr></thead>
        <tbody>${row('length', lengths)}${[...names].map((name) => row(name, valuesOf(name)))}</tbody>
      </table>
    </div>`;
  }
}

function formatDetail(value: unknown, other: unknown): string {
  if (typeof value === 'number') return formatNumber(value);
  if (typeof value === 'boolean') return value ? 'yes' : 'no';
  return typeof value === 'string' ? value : value === undefined || value === null ? 'none' : formatValue(value, other);
}
