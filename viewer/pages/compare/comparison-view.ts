import { css, html, nothing, type PropertyValues, type TemplateResult } from 'lit';
import { customElement, property, query, state } from 'lit/decorators.js';
import { guard } from 'lit/directives/guard.js';
import { Blend, Columns2, Contrast, X } from 'lucide';
import { equal } from '../../../engine/diff/index.ts';
import type { Mark } from '../../parts/transport/scrubber.ts';
import type { Shortcut } from '../../parts/transport/shortcuts.ts';
import { type Address, goToPosition, positionOf, readAddress } from '../../parts/viewing/address.ts';
import { AddressBar } from '../../parts/viewing/address-bar.ts';
import '../../parts/viewing/address-notice.ts';
import { formatGap } from '../../ui/format.ts';
import { icon } from '../../ui/icon.ts';
import '../../ui/message.ts';
import { baseStyles } from '../../ui/styles.ts';
import '../../parts/transport/transport.ts';
import './differences.ts';
import { Panel } from './panel.ts';
import './plots.ts';
import './results.ts';
import './screens.ts';
import { goToDivergence } from './conclusion.ts';
import { panelStyles } from './panel.ts';
import { DEFAULT_SETTINGS, LAYOUTS, MAX_PLOTS, readSettings, type Settings, writeSettings } from './settings.ts';
import { plotPathOf } from './wording.ts';

const LAYOUT_ICONS = { beside: Columns2, overlay: Blend, difference: Contrast };

/** Two runs on one scrubber, with all that is known of how they differ. It follows and keeps the page's address. */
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

  @property({ attribute: false }) query = new URLSearchParams();
  @state() private settings = DEFAULT_SETTINGS;
  @state() private problems: readonly string[] = [];
  /** Set while the playhead waits to go to the first difference. It stays if that is still at `formerTick`. */
  private chase: { readonly formerTick: number | null | undefined } | undefined;
  addressBar!: AddressBar;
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

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    this.addressBar?.cancel();
  }

  /** What is on screen. With `isSwapped`, the same for the page on which A and B have changed places. */
  address(isSwapped = false): Address {
    const { tick, loop, speed } = this.comparison.playhead;
    const { shiftTicks, blend } = this.settings;
    // The playhead counts A's ticks.
    const counted = (position: number): number => Math.max(0, position + (isSwapped ? shiftTicks : 0));
    const range = loop && { from: counted(loop.from), to: counted(loop.to) };
    return {
      ...positionOf({ tick: counted(tick), loop: range, speed }),
      // An address without a tick means "at the first difference".
      ...(this.chase && { t: undefined }),
      ...writeSettings({ ...this.settings, ...(isSwapped && { shiftTicks: -shiftTicks, blend: 100 - blend }) }),
      against: readAddress(this.query).against,
    };
  }

  protected override willUpdate(changed: PropertyValues): void {
    if (!this.hasUpdated) this.followPlayhead();
    if (changed.has('query')) this.followAddress();
    const { comparison, settings, chase } = this;
    if (!this.hasUpdated || !equal(settings.ignore, comparison.ignore)) void comparison.find(settings.ignore);
    const { search, playhead, sameSeed } = comparison;
    if (!chase || !(search.found || search.failure)) return;
    this.chase = undefined;
    const tick = search.found?.tick;
    if (sameSeed && typeof tick === 'number' && tick !== chase.formerTick) playhead.seek(tick);
    else this.addressBar.saveSoon();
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
    return html`${this.problems.map((text) => html`<rt-message kind="warning">${text}</rt-message>`)}
      <rt-address-notice .query=${this.query}></rt-address-notice>
      <rt-conclusion .comparison=${comparison}></rt-conclusion>
      <div class="player card">
        <rt-screens .comparison=${comparison} .layout=${settings.layout} .blend=${settings.blend}></rt-screens>
        <rt-transport .playhead=${playhead} .speaker=${speaker} .screen=${this.player ?? undefined}
          .shortcuts=${this.shortcuts} .marks=${guard([search.found, results], () => this.marks())}>
          ${this.renderShift()}${this.renderLayouts()}
        </rt-transport>
      </div>
      <div class="panels">${columns.map((panels) => html`<div class="stack">${panels}</div>`)}</div>`;
  }

  private followPlayhead(): void {
    const { playhead } = this.comparison;
    const endChase = (): void => {
      this.chase = undefined;
    };
    this.addressBar = new AddressBar(playhead, () => this.address());
    playhead.addEventListener('jump', endChase);
    playhead.addEventListener('change', () => playhead.playing && endChase());
  }

  private followAddress(): void {
    const address = readAddress(this.query);
    const { settings, problems } = readSettings(address);
    this.settings = settings;
    this.comparison.shift(settings.shiftTicks);
    const complaint = goToPosition(this.comparison.playhead, address);
    this.problems = complaint ? [complaint, ...problems] : problems;
    if (address.t === undefined) this.chase = { formerTick: undefined };
    this.addressBar.cancel();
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
    const { search, results, sameSeed } = this.comparison;
    const tick = sameSeed ? search.found?.tick : undefined;
    const milestones = (results?.splits ?? []).flatMap((split) =>
      split.a ? [{ tick: split.a.tick, label: `A: ${split.label}` }] : [],
    );
    return typeof tick === 'number' ? [{ tick, label: 'First difference', tone: 'danger' }, ...milestones] : milestones;
  }

  private nextLayout(): void {
    const layouts = Object.keys(LAYOUTS) as Settings['layout'][];
    this.choose({ layout: layouts[(layouts.indexOf(this.settings.layout) + 1) % layouts.length]! });
  }

  private choose(choice: Partial<Settings>): void {
    if (equal({ ...this.settings, ...choice }, this.settings)) return;
    const { comparison, addressBar } = this;
    const change = (): void => {
      this.settings = { ...this.settings, ...choice };
      // At once, because a seek that follows must find the new extent.
      if (choice.shiftTicks !== undefined) comparison.shift(choice.shiftTicks);
      if (choice.ignore) this.chase ??= { formerTick: comparison.search.found?.tick };
      addressBar.saveSoon();
    };
    // A drag of the blend's slider is many small changes, and Back should not have to undo each.
    if (choice.blend === undefined) addressBar.remember(change);
    else change();
  }
}
