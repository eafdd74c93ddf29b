import { css, html, type TemplateResult } from 'lit';
import { customElement } from 'lit/decorators.js';
import { repeat } from 'lit/directives/repeat.js';
import { Plus, X } from 'lucide';
import Plot from 'uplot';
import { quote } from '../../../engine/base/index.ts';
import { parseWatchedPath } from '../../simulation/watched-path.ts';
import { toast } from '../../ui/toast.ts';
import { iconButton } from '../panels/panel.ts';
import type { Mark } from '../transport/scrubber.ts';
import { decimate, SeriesStore } from './series.ts';
import { TimePanel, timePanelStyles } from './time-panel.ts';

const PLOT_PIXELS = 52;
const COLOURS = ['accent', 'side-a', 'side-b', 'danger'];

interface Drawn {
  readonly plot: Plot;
  readonly key: string;
}

/** Numbers from the state, over the same ticks as the timeline. */
@customElement('rt-plots-panel')
export class PlotsPanel extends TimePanel {
  static override styles = [
    timePanelStyles,
    css`
      form { display: flex; gap: 4px; flex: 0 1 22rem; min-width: 0; margin-left: auto; }
      figure { position: relative; display: flex; height: ${PLOT_PIXELS}px; margin: 0; }
      figure + figure { box-shadow: 0 -1px var(--rt-border); }
      figcaption { flex: none; display: grid; grid-template-columns: minmax(0, 1fr) auto; align-content: center; width: var(--names); padding: 0 4px 0 14px; line-height: 1.35; }
      figcaption button { grid-area: 1 / 2 / 3; align-self: center; color: var(--rt-muted); }
      .path { direction: rtl; text-align: left; font-size: 0.6875rem; }
      .extent { position: absolute; top: 2px; left: calc(var(--names) + 4px); font-size: 0.625rem; }
      .plot { flex: 1; min-width: 0; overflow: hidden; }
      /* All that is needed of uPlot's own style sheet, since its axes, legend and cursor are off. */
      .u-wrap { position: relative; }
      .u-under, .u-over { position: absolute; }
      canvas { display: block; width: 100%; height: 100%; }
    `,
  ];

  private store!: SeriesStore;
  private readonly drawn = new Map<string, Drawn>();

  constructor() {
    super('Plots');
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    this.store?.keep([]);
    for (const { plot } of this.drawn.values()) plot.destroy();
  }

  override willUpdate(): void {
    this.store ??= new SeriesStore(this.bench.viewing.simulation, () => this.requestUpdate());
    if (this.isConnected) this.store.keep(this.bench.plots);
  }

  override render(): TemplateResult {
    const { plots } = this.bench;
    return html`${this.renderBar(
      html`<form @submit=${this.add}>
        <input class="grow mono" aria-label="Path to plot" placeholder="Plot a path, as in outcome.score" spellcheck="false" autocapitalize="off" />
        ${iconButton('Add plot', Plus, () => this.renderRoot.querySelector('form')!.requestSubmit())}
      </form>`,
    )}
      ${this.renderSheet(
        repeat(
          plots,
          (path) => path,
          (path) => this.renderPlot(path),
        ),
      )}`;
  }

  override updated(): void {
    const { plots, range } = this.bench;
    for (const [path, { plot }] of this.drawn) {
      if (plots.includes(path)) continue;
      plot.destroy();
      this.drawn.delete(path);
    }
    if (this.width === 0 || !this.isConnected) return;
    this.renderRoot.querySelectorAll('figure').forEach((figure, index) => {
      const path = plots[index]!;
      const series = this.store.series.get(path)!;
      const key = [
        this.width,
        range.from,
        range.to,
        Math.min(series.count, range.to + 1),
        index,
        this.themeSerial,
      ].join();
      if (key === this.drawn.get(path)?.key) return;
      const data = decimate(series, range, this.width);
      const numbers = data[1].filter((value) => value !== null);
      const extent = `${brief(Math.min(...numbers))} to ${brief(Math.max(...numbers))}`;
      const isKnown = series.count > range.to;
      figure.querySelector('.extent')!.textContent = numbers.length > 0 ? extent : isKnown ? 'No number here' : '';
      figure.ariaBusy = String(!isKnown);
      const plot =
        this.drawn.get(path)?.plot ?? new Plot(this.options(path), data, figure.querySelector<HTMLElement>('.plot')!);
      plot.setSize({ width: this.width, height: PLOT_PIXELS });
      plot.setData(data);
      this.drawn.set(path, { plot, key });
    });
  }

  protected override find(tick: number, _reach: number, y: number): Mark | undefined {
    const path = this.bench.plots[Math.floor(y / PLOT_PIXELS)];
    return path === undefined ? undefined : { tick, label: `${path}: ${this.valueText(path, tick)}` };
  }

  private renderPlot(path: string): TemplateResult {
    const { moment } = this.bench.viewing;
    return html`<figure aria-label=${path}>
      <figcaption>
        <span class="path clip mono muted" title=${path}><bdi>${path}</bdi></span>
        <strong class="clip mono">${this.valueText(path, moment?.state.tick ?? 0)}</strong>
        ${iconButton(`Remove the plot of ${path}`, X, () => this.bench.showPlot(path, false))}
      </figcaption>
      <div class="plot"></div>
      <span class="extent mono muted"></span>
    </figure>`;
  }

  private valueText(path: string, tick: number): string {
    const series = this.store.series.get(path);
    if (!series || tick >= series.count) return '…';
    return Number.isNaN(series.values[tick]) ? 'none' : brief(series.values[tick]!);
  }

  private options(path: string): Plot.Options {
    const colour = (): string => this.theme(COLOURS[Math.max(0, this.bench.plots.indexOf(path)) % COLOURS.length]!);
    return {
      width: this.width,
      height: PLOT_PIXELS,
      padding: [8, 0, 4, 0],
      legend: { show: false },
      cursor: { show: false },
      axes: [{ show: false }, { show: false }],
      scales: {
        x: { time: false, range: () => [this.bench.range.from, this.bench.range.to] },
        y: { range: (_, least, greatest) => (least === greatest ? [least - 1, greatest + 1] : [least, greatest]) },
      },
      series: [
        {},
        {
          stroke: colour,
          fill: () => `color-mix(in srgb, ${colour()} 14%, transparent)`,
          width: 1.25,
          paths: Plot.paths.stepped!({ align: 1 }),
          points: { show: false },
        },
      ],
    };
  }

  private add(event: Event): void {
    event.preventDefault();
    const input = this.renderRoot.querySelector('input')!;
    const path = input.value.trim();
    if (parseWatchedPath(path)) {
      this.bench.showPlot(path);
      input.value = '';
    } else toast(`${quote(path)} is not a path. Write one like world.enemies[3].hp.`, 'warning');
  }
}

function brief(value: number): string {
  return value.toLocaleString(
    'en',
    Math.abs(value) < 1 ? { maximumSignificantDigits: 3 } : { maximumFractionDigits: 2 },
  );
}
