import { css, html, nothing, type PropertyValues, type TemplateResult } from 'lit';
import { customElement, property, query } from 'lit/decorators.js';
import { guard } from 'lit/directives/guard.js';
import { Blend, Columns2, Contrast, X } from 'lucide';
import { equal } from '../../../engine/diff/index.ts';
import type { Mark } from '../../parts/transport/scrubber.ts';
import type { Shortcut } from '../../parts/transport/shortcuts.ts';
import { icon } from '../../ui/icon.ts';
import { baseStyles } from '../../ui/styles.ts';
import '../../parts/transport/transport.ts';
import './differences.ts';
import { Panel } from './panel.ts';
import './plots.ts';
import './results.ts';
import './screens.ts';
import { goToDivergence } from './conclusion.ts';
import { panelStyles } from './panel.ts';
import { DEFAULT_SETTINGS, LAYOUTS, MAX_PLOTS, type Settings } from './settings.ts';
import { formatGap, labelSplit, plotPathOf } from './wording.ts';

const LAYOUT_ICONS = { beside: Columns2, overlay: Blend, difference: Contrast };

/** Two runs on one scrubber, with all that is known of how they differ. It fires `settings` when the viewer changes them. */
@customElement('rt-comparison')
export class ComparisonView extends Panel {
  static override styles = [
    baseStyles,
    panelStyles,
    css`
      :host { display: grid; grid-template-columns: minmax(0, 1fr); gap: 12px; }
      .player { display: grid; grid-template: minmax(0, 1fr) auto / minmax(0, 1fr); }
      .player:fullscreen { border: 0; border-radius: 0; --tallest: none; --height: 100%; }
      .panels { display: grid; grid-template-columns: repeat(2, minmax(0, 1fr)); align-items: start; gap: 12px; }
      .layouts { display: flex; margin-right: 4px; }
      .layouts .square { width: 32px; min-height: 32px; font-size: 0.9375rem; }
      @media (max-width: 860px) { .panels { grid-template-columns: minmax(0, 1fr); } }
    `,
  ];

  @property({ attribute: false }) settings: Settings = DEFAULT_SETTINGS;
  /** Go to the first difference once it is found, unless the viewer has moved by then. */
  @property({ type: Boolean }) seeksDivergence = false;
  @query('.player') private player!: HTMLElement | null;

  private readonly shortcuts: readonly Shortcut[] = [
    { keys: ['d'], shown: ['D'], does: 'Go to the first difference', run: () => goToDivergence(this, this.comparison) },
    { keys: ['v'], shown: ['V'], does: 'Next layout', run: () => this.nextLayout() },
  ];

  constructor() {
    super();
    const on = <Detail>(type: string, run: (detail: Detail) => void): void =>
      this.addEventListener(type, (event) => run((event as CustomEvent<Detail>).detail));
    on<Partial<Settings>>('choose', (choice) => this.choose(choice));
    on<string>('ignore', (path) => this.choose({ ignore: [...new Set([...this.settings.ignore, path])] }));
    on<string>('plot', (path) => this.choose({ plots: [...new Set([...this.plots, path])].slice(-MAX_PLOTS) }));
  }

  protected override willUpdate(changed: PropertyValues): void {
    const { comparison, settings } = this;
    if (changed.has('comparison') || !equal(settings.ignore, comparison.ignore)) void comparison.find(settings.ignore);
    if (settings.shiftTicks !== comparison.shiftTicks) comparison.shift(settings.shiftTicks);
    const { search, playhead, sameSeed } = comparison;
    if (!this.seeksDivergence || !search.found) return;
    this.seeksDivergence = false;
    if (sameSeed && playhead.tick === 0 && !playhead.playing) playhead.seek(search.found.tick ?? 0);
  }

  protected override firstUpdated(): void {
    // The transport needs the player's element, which the first pass has only now made.
    queueMicrotask(() => this.requestUpdate());
  }

  override render(): TemplateResult {
    const { comparison, settings } = this;
    const { playhead, speaker, search, results, sameSeed } = comparison;
    const differences = html`<rt-differences .comparison=${comparison}></rt-differences>`;
    const splits = html`<rt-splits .comparison=${comparison}></rt-splits>`;
    const outcomes = html`<rt-outcomes .comparison=${comparison}></rt-outcomes>`;
    const plots = html`<rt-plots .comparison=${comparison} .paths=${guard([settings.plots, search.found], () => this.plots)}></rt-plots>`;
    const columns = sameSeed
      ? [[differences], [plots, outcomes, splits]]
      : [
          [splits, outcomes],
          [plots, differences],
        ];
    return html`<rt-conclusion .comparison=${comparison}></rt-conclusion>
      <div class="player card">
        <rt-screens .comparison=${comparison} .layout=${settings.layout}></rt-screens>
        <rt-transport .playhead=${playhead} .speaker=${speaker} .screen=${this.player ?? undefined}
          .shortcuts=${this.shortcuts} .marks=${guard([search.found, results], () => this.marks())}>
          ${this.renderShift()}${this.renderLayouts()}
        </rt-transport>
      </div>
      <div class="panels">${columns.map((panels) => html`<div class="stack">${panels}</div>`)}</div>`;
  }

  private renderShift(): TemplateResult | typeof nothing {
    const { shiftTicks } = this.settings;
    if (shiftTicks === 0) return nothing;
    return html`<span class="chip">B shifted ${formatGap(shiftTicks, this.comparison.playhead.tickRate)}
      <button class="quiet square" aria-label="Undo the shift" @click=${() => this.choose({ shiftTicks: 0 })}>${icon(X)}</button>
    </span>`;
  }

  private renderLayouts(): TemplateResult | typeof nothing {
    if (!this.comparison.sides[0].picture) return nothing;
    return html`<span class="layouts" role="group" aria-label="Layout">
      ${(Object.keys(LAYOUTS) as Settings['layout'][]).map(
        (layout) => html`<button class="quiet square" aria-label=${LAYOUTS[layout]} title="${LAYOUTS[layout]} (V)"
          aria-pressed=${layout === this.settings.layout} @click=${() => this.choose({ layout })}>${icon(LAYOUT_ICONS[layout])}</button>`,
      )}
    </span>`;
  }

  /** Until the viewer chooses: the score, and the number that differed first. */
  private get plots(): readonly string[] {
    const { search, sameSeed } = this.comparison;
    if (this.settings.plots) return this.settings.plots;
    if (!sameSeed) return ['outcome.score'];
    return search.found ? [search.found.changes.map(plotPathOf).find(Boolean) ?? 'outcome.score'] : [];
  }

  private marks(): Mark[] {
    const { search, results, sides, sameSeed } = this.comparison;
    const tick = sameSeed ? search.found?.tick : undefined;
    const milestones = (results?.splits ?? []).flatMap((split) =>
      split.a ? [{ tick: split.a.tick, label: `A: ${labelSplit(sides[0].picture, split)}` }] : [],
    );
    return typeof tick === 'number' ? [{ tick, label: 'First difference', tone: 'danger' }, ...milestones] : milestones;
  }

  private nextLayout(): void {
    const layouts = Object.keys(LAYOUTS) as Settings['layout'][];
    this.choose({ layout: layouts[(layouts.indexOf(this.settings.layout) + 1) % layouts.length]! });
  }

  private choose(choice: Partial<Settings>): void {
    if (equal({ ...this.settings, ...choice }, this.settings)) return;
    this.settings = { ...this.settings, ...choice };
    // At once, because a seek that follows must find the new extent.
    if (choice.shiftTicks !== undefined) this.comparison.shift(choice.shiftTicks);
    this.dispatchEvent(new CustomEvent('settings', { detail: this.settings }));
  }
}
