import { css, html, nothing, type TemplateResult } from 'lit';
import { customElement, state } from 'lit/decorators.js';
import { live } from 'lit/directives/live.js';
import { ChartLine, ChevronFirst, ChevronLast } from 'lucide';
import { quote } from '../../../engine/base/index.ts';
import type { Moment } from '../../simulation/contract.ts';
import { parseWatchedPath, plottedNumber } from '../../simulation/watched-path.ts';
import { formatNumber } from '../../ui/format.ts';
import { findChange } from './find-change.ts';
import { iconButton, Panel, panelStyles } from './panel.ts';
import { PAGE_ROWS, reveal, type TreeRow, treeRows, valueAtPath } from './tree-rows.ts';
import { renderValue } from './values.ts';

const NO_STATE = html`<p class="empty teach">
  This game shows no state at this tick. One line in it fills this panel, the changes and the plots:
  <code>globalThis.retick?.state(() => ({ player }));</code>
</p>`;

/** The state as a tree. A selected value can be plotted, or followed to the ticks where it changes. */
@customElement('rt-state-panel')
export class StatePanel extends Panel {
  static override styles = [
    panelStyles,
    css`
      [role='tree'] { padding: 4px 0; font: 0.78rem / 22px var(--rt-mono); font-variant-ligatures: none; }
      [role='treeitem'] { display: flex; gap: 8px; padding: 0 10px 0 calc(var(--level) * 14px - 8px); cursor: pointer; height: 22px; }
      [role='treeitem']:hover { background: var(--rt-sunken); }
      [role='treeitem'][aria-selected='true'] { background: var(--rt-accent-soft); }
      [role='tree']:focus-visible .active { outline: 1px solid var(--rt-accent); outline-offset: -1px; }
      .name { flex: none; max-width: 60%; }
      .twist { flex: none; display: grid; place-content: center; width: 16px; margin-right: -6px; }
      [aria-expanded] > .twist::before { content: ''; border: 4px solid transparent; border-left: 5px solid var(--rt-muted); border-right: 0; }
      [aria-expanded='true'] > .twist { rotate: 90deg; }
      .teach { flex: none; text-align: left; }
      .teach code { display: block; margin-top: 8px; color: var(--rt-accent); font-variant-ligatures: none; }
      .more { color: var(--rt-accent); }
      [role='status']:not(:empty) { padding: 5px 14px; border-bottom: 1px solid var(--rt-border); color: var(--rt-muted); overflow-wrap: anywhere; }
    `,
  ];

  @state() private note = '';
  /** The path being typed, so that play does not overwrite it. */
  private typed: string | undefined;
  private readonly open = new Map([['world', PAGE_ROWS]]);
  private rows: TreeRow[] = [];
  private revealed: string | null = null;
  private selectedRow: string | undefined;
  /** The keyboard's place, while that is on a row that cannot be selected. */
  private moreRow: string | undefined;
  private mustScroll = false;
  private readonly resizes = new ResizeObserver(() => this.scrollToActive());
  private search: AbortController | undefined;

  constructor() {
    super('State');
  }

  override firstUpdated(): void {
    this.resizes.observe(this);
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    this.resizes.disconnect();
    this.search?.abort();
  }

  override render(): TemplateResult {
    const { selection, viewing } = this.bench;
    const { isCaptured } = viewing.simulation.game;
    const root = viewing.moment ? rootOf(viewing.moment, isCaptured) : {};
    if (selection !== this.revealed || !this.selectedRow) {
      if (selection !== this.revealed) this.forgetSearch();
      this.revealed = selection;
      this.selectedRow = selection === null ? undefined : reveal(root, selection, this.open);
      this.mustScroll = true;
    }
    this.rows = treeRows(root, this.open);
    const value = selection === null ? undefined : valueAtPath(root, selection);
    const canPlot = selection !== null && (value === undefined || !Number.isNaN(plottedNumber(value)));
    const isAbsent = selection !== null && viewing.moment && value === undefined;
    const active = this.activeIndex();
    return html`${this.renderBar(
      html`<input class="grow mono" aria-label="Selected path" placeholder="Select a value" spellcheck="false" autocapitalize="off"
        .value=${live(this.typed ?? selection ?? '')} @input=${this.noteTyping} @change=${this.selectTyped} />`,
      iconButton('Previous change', ChevronFirst, () => this.goToChange(-1), selection === null),
      iconButton('Next change', ChevronLast, () => this.goToChange(1), selection === null),
      iconButton('Plot this value', ChartLine, () => this.bench.showPlot(selection!), !canPlot),
    )}
      <p role="status">${this.note || (isAbsent ? 'The state has no such value at this tick.' : nothing)}</p>
      ${isCaptured && viewing.moment?.state.world === null ? NO_STATE : nothing}
      <div class="body" role="tree" aria-label="State" tabindex="0" aria-activedescendant=${active < 0 ? nothing : `row${active}`}
        @keydown=${this.moveByKey}>
        ${this.rows.map((row, index) => this.renderRow(row, index, index === active))}
      </div>`;
  }

  override updated(): void {
    if (this.mustScroll) this.scrollToActive();
    this.mustScroll = false;
  }

  private scrollToActive(): void {
    const row = this.renderRoot.querySelector<HTMLElement>('.active');
    if (!row) return;
    // scrollIntoView would move the page as well.
    const tree = row.parentElement!;
    const top = row.getBoundingClientRect().top - tree.getBoundingClientRect().top;
    if (top < 0 || top + row.offsetHeight > tree.clientHeight) tree.scrollTop += top - tree.clientHeight / 3;
  }

  private renderRow(row: TreeRow, index: number, isActive: boolean): TemplateResult {
    const { path, name, value, level, isOpen, hidden } = row;
    return html`<div role="treeitem" id="row${index}" class=${isActive ? 'active' : ''} .style="--level: ${level}" aria-level=${level}
      aria-expanded=${isOpen ?? nothing} aria-selected=${path === this.selectedRow} @click=${() => this.activate(row)}>
      <span class="twist"></span>
      ${
        hidden
          ? html`<span class="more">Show more (${formatNumber(hidden)} left)</span>`
          : html`<span class="name clip">${name}</span> ${renderValue(value)}`
      }
    </div>`;
  }

  private activeIndex(): number {
    return this.rows.findIndex(({ path }) => path === (this.moreRow ?? this.selectedRow));
  }

  private activate(row: TreeRow): void {
    this.moreRow = undefined;
    if (row.hidden) this.open.set(row.parent, this.open.get(row.parent)! + PAGE_ROWS);
    else {
      if (row.isOpen) this.open.delete(row.path);
      else if (row.isOpen === false) this.open.set(row.path, PAGE_ROWS);
      this.bench.select(row.path, row.isOpen !== undefined);
    }
    this.requestUpdate();
  }

  private moveByKey(event: KeyboardEvent): void {
    if (event.altKey || event.ctrlKey || event.metaKey) return;
    const { rows } = this;
    const index = this.activeIndex();
    const row = rows[index];
    const moveTo = (next: TreeRow | undefined): void => {
      if (!next) return;
      this.moreRow = next.hidden ? next.path : undefined;
      this.mustScroll = true;
      if (next.hidden) this.requestUpdate();
      else this.bench.select(next.path, true);
    };
    const act = {
      ArrowDown: () => moveTo(rows[index + 1]),
      ArrowUp: () => moveTo(rows[index - 1]),
      Home: () => moveTo(rows[0]),
      End: () => moveTo(rows.at(-1)),
      ArrowRight: () => (row?.isOpen === false ? this.activate(row) : row?.isOpen && moveTo(rows[index + 1])),
      ArrowLeft: () => (row?.isOpen ? this.activate(row) : moveTo(rows.find(({ path }) => path === row?.parent))),
      Enter: () => row && this.activate(row),
    }[event.key];
    if (!act) return;
    event.preventDefault();
    act();
  }

  private noteTyping({ target }: Event): void {
    this.typed = (target as HTMLInputElement).value;
  }

  private selectTyped(): void {
    const path = this.typed?.trim() ?? '';
    if (path !== '' && !parseWatchedPath(path)) {
      this.note = `${quote(path)} is not a path. Write one like world.enemies[3].hp.`;
      return;
    }
    this.note = '';
    this.typed = undefined;
    this.bench.select(path || null);
  }

  private forgetSearch(): void {
    this.search?.abort();
    this.note = '';
    this.typed = undefined;
  }

  private async goToChange(direction: 1 | -1): Promise<void> {
    const { selection, viewing } = this.bench;
    this.forgetSearch();
    this.search = new AbortController();
    const { signal } = this.search;
    viewing.playhead.pause();
    // A seek by hand calls the search off, and makes its answer stale.
    viewing.playhead.addEventListener('jump', () => this.forgetSearch(), { signal });
    const report = (tick: number): void => {
      this.note = `Searching, at tick ${formatNumber(tick)}…`;
    };
    const tick = await findChange(viewing.simulation, {
      path: selection!,
      tick: viewing.playhead.tick,
      direction,
      signal,
      report,
    });
    if (signal.aborted) return;
    if (tick === undefined) this.note = `It does not change ${direction > 0 ? 'after' : 'before'} this tick.`;
    else this.bench.visit(tick);
  }
}

function rootOf({ state, outcome }: Moment, isCaptured = false): object {
  const { world, resources, machines, previousInputs, away, random, tick } = state;
  if (isCaptured) return { tick, ...(world !== null && { world }), outcome };
  return {
    tick,
    world,
    ...(resources && { resources }),
    machines,
    outcome,
    previousInputs,
    ...(away && { away }),
    random,
  };
}
