import { Task } from '@lit/task';
import { css, html, nothing, type TemplateResult, unsafeCSS } from 'lit';
import { customElement, property, query } from 'lit/decorators.js';
import uPlot from 'uplot';
import plotStyles from 'uplot/dist/uPlot.min.css?inline';
import { formatClock, messageOf } from '../../../engine/base/index.ts';
import { Follow } from '../../ui/follow.ts';
import { formatNumber } from '../../ui/format.ts';
import { baseStyles } from '../../ui/styles.ts';
import { THEME_CHANGED } from '../../ui/theme.ts';
import { type Both, both } from './comparison.ts';
import { Panel, panelStyles, sideTag } from './panel.ts';

const HEIGHT = 150;
const STEP_SECONDS = [1, 2, 5, 10, 15, 30, 60, 120, 300, 600, 900, 1800, 3600, 7200, 21_600];

/** One number on every tick of both runs, on one pair of axes. A click moves the playhead there. */
@customElement('rt-overlaid-plot')
export class OverlaidPlot extends Panel {
  static override styles = [
    baseStyles,
    panelStyles,
    unsafeCSS(plotStyles),
    css`
      .chart { height: ${HEIGHT}px; overflow: hidden; }
      :host { position: relative; }
      .waiting { position: absolute; inset: auto 0 0; line-height: ${HEIGHT}px; text-align: center; }
      .u-over { cursor: pointer; }
      .playhead { position: absolute; inset: 0 auto; width: 2px; translate: -50%; background: var(--rt-live); pointer-events: none; }
      .row { gap: 2px 6px; }
      code { flex: 1 1 10rem; overflow-wrap: anywhere; }
      .mono { min-width: 5ch; }
    `,
  ];

  @property() path = '';
  private readonly sampling = new Task(this, { task: () => this.sample(), args: () => [] });
  @query('.chart') private chart!: HTMLElement;
  private plot: uPlot | undefined;
  private drawnShift = 0;
  private readonly line = Object.assign(document.createElement('div'), { className: 'playhead' });
  private readonly resizes = new ResizeObserver(() => this.plot?.setSize({ width: this.clientWidth, height: HEIGHT }));

  constructor() {
    super();
    new Follow(
      this,
      () => window,
      THEME_CHANGED,
      () => this.draw(),
    );
  }

  override connectedCallback(): void {
    super.connectedCallback();
    this.resizes.observe(this);
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    this.resizes.disconnect();
    this.plot?.destroy();
  }

  override render(): TemplateResult {
    const { comparison, path } = this;
    const { value: series, error } = this.sampling;
    const problem = error === undefined ? undefined : messageOf(error);
    const ticks = comparison.ticksAt(comparison.playhead.tick);
    const values = comparison.sides.map(({ name }, index) => {
      const value = series?.[index]?.[ticks[index]!] ?? Number.NaN;
      return html`${sideTag(name)}<span class="mono">${Number.isNaN(value) ? '–' : formatNumber(value)}</span>`;
    });
    return html`<div class="row small" role="group" aria-label="${path} at the playhead"><code>${path}</code>${values}</div>
      ${problem ? html`<p class="problem" role="alert">${problem}</p>` : nothing}
      ${series || problem ? nothing : html`<p class="waiting muted small">Playing both runs to their ends…</p>`}
      <div class="chart" role="img" aria-label="${path} over both runs" aria-busy=${!series} ?hidden=${Boolean(problem)}></div>`;
  }

  protected override updated(): void {
    const { shiftTicks, playhead } = this.comparison;
    if ((this.sampling.value && !this.plot) || shiftTicks !== this.drawnShift) this.draw();
    this.line.style.left = `${(100 * playhead.tick) / (playhead.lastTick || 1)}%`;
  }

  private async sample(): Promise<Both<Float64Array>> {
    const series = await Promise.all(
      both(this.comparison.sides, async ({ simulation }) => {
        await simulation.reach();
        return (await simulation.host.series([this.path], 0, simulation.progress.lastTick))[0]!;
      }),
    );
    if (series.every((values) => values.every(Number.isNaN))) throw new Error('Neither run ever has a number there.');
    return series;
  }

  private draw(): void {
    const { comparison } = this;
    const series = this.sampling.value;
    const { playhead, shiftTicks } = comparison;
    this.drawnShift = shiftTicks;
    if (!series) return;
    const ticks = Float64Array.from({ length: playhead.lastTick + 1 }, (_, tick) => tick);
    const lines = series.map((values, index) =>
      Array.from(ticks, (tick) => {
        const value = values[tick + index * shiftTicks];
        return value === undefined || Number.isNaN(value) ? null : value;
      }),
    );
    this.plot?.destroy();
    const plot = new uPlot(this.options(), [ticks, ...lines], this.chart);
    plot.over.append(this.line);
    plot.over.addEventListener('click', ({ clientX }) =>
      playhead.seek(plot.posToVal(clientX - plot.over.getBoundingClientRect().left, 'x')),
    );
    this.plot = plot;
  }

  private options(): uPlot.Options {
    const { tickRate } = this.comparison.playhead;
    const style = getComputedStyle(this);
    const colour = (name: string): string => style.getPropertyValue(`--rt-${name}`);
    const axis: uPlot.Axis = {
      stroke: colour('muted'),
      font: `11px ${style.fontFamily}`,
      grid: { stroke: colour('border'), width: 1 },
      ticks: { show: false },
    };
    const compact = new Intl.NumberFormat('en', { notation: 'compact', maximumSignificantDigits: 4 });
    return {
      width: this.clientWidth,
      height: HEIGHT,
      legend: { show: false },
      cursor: { y: false, points: { show: false }, drag: { x: false, setScale: false } },
      scales: { x: { time: false } },
      series: [
        {},
        // A is the wider, so that both show where they are equal.
        { stroke: colour('side-a'), width: 3, points: { show: false } },
        { stroke: colour('side-b'), width: 1.5, points: { show: false } },
      ],
      axes: [
        {
          ...axis,
          size: 24,
          incrs: STEP_SECONDS.map((seconds) => seconds * tickRate),
          values: (_, ticks) => ticks.map((tick) => formatClock(tick, tickRate)),
        },
        { ...axis, size: 46, space: 28, values: (_, values) => values.map(compact.format) },
      ],
    };
  }
}
