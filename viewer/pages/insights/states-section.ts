import { css, html, nothing, svg, type TemplateResult } from 'lit';
import { customElement } from 'lit/decorators.js';
import { Workflow } from 'lucide';
import { formatClock } from '../../../engine/base/index.ts';
import type { StateOutline } from '../../../engine/game/index.ts';
import type { ChartFigures, InsightsQuery, Statecharts } from '../../../server/protocol/types.ts';
import { chartStyles, renderChart, renderStateName, stateClasses } from '../../parts/panels/chart.ts';
import { type Box, type ChartLayout, layOutChart } from '../../parts/panels/chart-layout.ts';
import { formatNumber } from '../../ui/format.ts';
import { baseStyles } from '../../ui/styles.ts';
import { change } from './address.ts';
import { Figures } from './figures.ts';
import {
  counted,
  formatShare,
  linkTo,
  renderEmpty,
  renderHeading,
  renderIfPartial,
  renderSideName,
  sectionStyles,
  sideClass,
  WAITING,
} from './parts.ts';
import { Section } from './section.ts';

/** The layout of a chart, whose figures are part of its states' names. */
const layouts = new WeakMap<ChartFigures, ChartLayout>();

/** Each statechart, with how many runs reached each state and the time spent there. */
@customElement('rt-states-section')
export class StatesSection extends Section {
  static override styles = [
    baseStyles,
    sectionStyles,
    chartStyles,
    css`
      .machines { gap: 6px; }
      .machines button { max-width: 100%; overflow: hidden; font-family: var(--rt-mono); }
      .machine { display: flex; flex-wrap: wrap; align-items: start; gap: 12px 20px; margin-top: 10px; }
      .chart { flex: 3 1 420px; min-width: 0; padding: 2px; }
      .machine .scroll { flex: 2 1 300px; max-height: 520px; }
      tbody th { overflow-wrap: anywhere; }
      .empty svg { width: 1.15em; margin: 0; }
      text { white-space: pre; }
      a.state:not(.holder) rect { fill: color-mix(in srgb, var(--side) calc(8% + 32% * var(--share)), var(--rt-surface)); stroke: var(--side); }
      a.state:hover rect { stroke: var(--rt-text); }
      g.state { cursor: default; }
      g.state text { fill: var(--rt-muted); }
    `,
  ];

  private readonly charts = new Figures<InsightsQuery, Statecharts>(this, (client, query) =>
    client.getInsight(this.game, 'states', query),
  );

  override willUpdate(): void {
    this.charts.ask(this.address.sides);
  }

  override render(): TemplateResult {
    return html`<section class="card stack" aria-labelledby="title">
      ${renderHeading('Statecharts', 'How many runs reached each state, and the time spent there. A state opens a typical first entry.')}
      ${this.charts.failure('The statecharts did not load') ?? this.renderMachines()}
    </section>`;
  }

  private renderMachines(): unknown {
    const { answers, isStale } = this.charts;
    if (!answers) return WAITING;
    const names = new Set(answers.flatMap(({ machines }) => machines.map(({ name }) => name)));
    if (names.size === 0) {
      return this.summaries[0]?.cartridge.captured
        ? renderEmpty(
            Workflow,
            'A captured game has no machines',
            "Send an event when the page's screen changes, and the funnel shows how many runs got there.",
          )
        : renderEmpty(
            Workflow,
            'This game has no machines',
            'Give defineGame an XState machine for its screens or phases, and it is drawn here.',
            html`<pre>machines: { scene }</pre>`,
          );
    }
    const renderSide = (name: string, { machines, tally }: Statecharts, index: number): TemplateResult => {
      const chart = machines.find((machine) => machine.name === name);
      return html`<div class=${sideClass(answers, index)}>${renderSideName(this.address.sides, index)}${renderIfPartial(tally)}
        ${chart ? renderMachine(chart, tally.counted) : html`<p class="muted small">These rules have no machine called ${name}.</p>`}</div>`;
    };
    const { machine = [...names][0]! } = this.address;
    const renderChoice = (name: string): TemplateResult =>
      html`<button aria-pressed=${name === machine} @click=${() => change({ machine: name })}>${name}</button>`;
    return html`<div class="machines row" role="group" aria-label="Machine">${[...names].map(renderChoice)}</div>
      <div class="sides" aria-busy=${isStale}>${answers.map((answer, index) => renderSide(machine, answer, index))}</div>`;
  }
}

function renderMachine(chart: ChartFigures, total: number): TemplateResult {
  const { name, outline, states } = chart;
  const figuresOf = (path: string) => states.find((state) => state.path === path);
  const captioned = (state: StateOutline): StateOutline => {
    const figures = figuresOf(state.path);
    const children = state.children.map(captioned);
    const initial = children[state.children.findIndex(({ key }) => key === state.initial)]?.key ?? null;
    return {
      ...state,
      children,
      initial,
      key: figures ? `${state.key} ${formatShare(figures.runs, total)}` : state.key,
    };
  };
  const layout = layouts.get(chart) ?? layOutChart({ ...outline, root: captioned(outline.root) });
  layouts.set(chart, layout);
  const renderState = (box: Box): TemplateResult => {
    const { state, x, y, width, height } = box;
    const { runs = 0, seconds = 0, example } = figuresOf(state.path) ?? {};
    const words = `${state.path}: ${counted(runs, 'run')}, ${formatSeconds(seconds / (runs || 1))} a run`;
    const content = svg`<title>${words}</title><rect x=${x} y=${y} width=${width} height=${height} rx="7"></rect>${renderStateName(box)}`;
    // The table has the same links, so the Tab key passes these by.
    return example
      ? svg`<a class=${stateClasses(box, layout)} href=${linkTo(example)} tabindex="-1" .style="--share: ${runs / total}">${content}</a>`
      : svg`<g class=${stateClasses(box, layout)}>${content}</g>`;
  };
  return html`<div class="machine">
    ${renderChart(name, layout, renderState)}
    <div class="scroll"><table aria-label="States of ${name}">
      <thead><tr class="label"><th>State</th><th class="figure">Runs</th><th class="figure">Time a run</th><th class="figure">In all</th></tr></thead>
      <tbody>${states.map(
        ({ path, runs, seconds, example }) => html`<tr>
          <th scope="row" class="mono">${example ? html`<a class="whole" href=${linkTo(example)}>${breakable(path)}</a>` : html`<span class="muted">${breakable(path)}</span>`}</th>
          <td class="figure">${formatNumber(runs)}</td>
          <td class="figure">${runs > 0 ? formatSeconds(seconds / runs) : nothing}</td>
          <td class="figure muted">${runs > 0 ? formatSeconds(seconds) : nothing}</td>
        </tr>`,
      )}</tbody>
    </table></div>
  </div>`;
}

function breakable(path: string): TemplateResult[] {
  return path.split(/(?<=[._])/).map((part) => html`${part}<wbr />`);
}

function formatSeconds(seconds: number): string {
  return seconds < 60 ? `${seconds.toFixed(1)} s` : formatClock(seconds, 1);
}
