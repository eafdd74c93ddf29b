import { css, html, nothing, type TemplateResult } from 'lit';
import { customElement, query, state } from 'lit/decorators.js';
import { live } from 'lit/directives/live.js';
import { formatClock } from '../../../engine/base/index.ts';
import type { GameEvent } from '../../../engine/game/index.ts';
import { TRANSITION } from '../../../engine/game/index.ts';
import { indexAfter } from '../../../engine/replay/index.ts';
import { Follow } from '../../ui/follow.ts';
import { formatName, formatNumber } from '../../ui/format.ts';
import { type EventRow, eventMatcher, eventRow } from './event-rows.ts';
import { Panel, panelStyles } from './panel.ts';

const BATCH_EVENTS = 400;
/** While events come in, the list is laid out at most this often. */
const GATHERING_MILLISECONDS = 400;
const ROW_PIXELS = 26;
/** A browser cannot scroll a list much taller than this many rows. */
const MAX_ROWS = 500_000;
/** Only the rows in sight exist, and this many on either side. */
const SPARE_ROWS = 4;
/** These do not clash with a game's event types. */
const [EVERYTHING, MILESTONES] = ['', '*milestones'];

/** Every event of the replay, searchable. The list keeps pace with the playhead, and a row jumps to its tick. */
@customElement('rt-events-panel')
export class EventsPanel extends Panel {
  static override styles = [
    panelStyles,
    css`
      .bar select { flex: 0 1 min(9.5rem, 36%); }
      .body { overflow-anchor: none; }
      [role='option'] { display: flex; align-items: center; gap: 9px; width: 100%; height: ${ROW_PIXELS}px; padding: 0 12px 0 14px; cursor: pointer; }
      [role='option']:hover { background: var(--rt-sunken); }
      [role='option'][aria-selected='true'] { background: var(--rt-accent-soft); }
      .time { flex: none; min-width: 3.2em; text-align: right; }
      .what { flex: 0 1 auto; }
      .detail { flex: 1 1 0; }
      .future { color: var(--rt-muted); }
      .dot { flex: none; width: 6px; height: 6px; border-radius: 50%; background: var(--rt-border-strong); }
      .future .dot { opacity: 0.4; }
      .milestone { font-weight: 600; }
      .milestone .dot { border-radius: 1px; rotate: 45deg; scale: 1.2; background: var(--rt-live); }
      .transition .dot { background: var(--rt-accent); }
    `,
  ];

  @state() private sight = { top: 0, height: 0 };
  @query('.body') private list!: HTMLElement;
  private readonly rows: EventRow[] = [];
  private found: EventRow[] = [];
  private readonly counts = new Map<string, number>();
  private search = '';
  private kind = EVERYTHING;
  /** Tells apart the events of one tick. */
  private picked: EventRow | undefined;
  private followed: EventRow | undefined;
  private isFetching = false;
  private isScrollDue = false;
  private gatheredAt = -Infinity;
  private readonly resizes = new ResizeObserver(() => {
    this.followed = undefined;
    this.noteSight();
  });

  constructor() {
    super('Events');
    new Follow(
      this,
      () => this.bench.viewing.simulation,
      'progress',
      () => this.catchUp(),
    );
  }

  override connectedCallback(): void {
    super.connectedCallback();
    void this.catchUp();
  }

  override firstUpdated(): void {
    this.resizes.observe(this.list);
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    this.resizes.disconnect();
  }

  /** Brings the current row into sight before rendering, so that a seek lays the list out once. */
  override willUpdate(): void {
    this.followFilters();
    const { found, sight } = this;
    const index = Math.max(0, this.currentIndex());
    if (found[index] === this.followed || sight.height === 0) return;
    // A list that moved under the pointer could not be clicked.
    if (this.bench.viewing.playhead.playing && this.list.matches(':hover')) return;
    this.followed = found[index];
    const top = index * ROW_PIXELS - sight.top;
    if (top >= 0 && top <= sight.height - ROW_PIXELS && sight.top + sight.height <= found.length * ROW_PIXELS) return;
    const centred = Math.min(index * ROW_PIXELS - sight.height / 2, found.length * ROW_PIXELS - sight.height);
    this.sight = { top: Math.max(0, Math.round(centred)), height: sight.height };
    this.isScrollDue = true;
  }

  override render(): TemplateResult {
    const { found, sight, kind } = this;
    const { simulation, moment } = this.bench.viewing;
    const tick = moment?.state.tick ?? 0;
    const current = this.currentIndex();
    const first = Math.max(0, Math.floor(sight.top / ROW_PIXELS) - SPARE_ROWS);
    const shown = found.slice(first, Math.ceil((sight.top + sight.height) / ROW_PIXELS) + SPARE_ROWS);
    const option = (value: string, label: string): TemplateResult =>
      html`<option value=${value} .selected=${live(value === kind)}>${label}</option>`;
    const none = this.rows.length > 0 ? 'No event matches.' : 'This replay has no events.';
    const counts = new Map(this.counts);
    // A link may name a kind that has not come yet.
    if (kind !== EVERYTHING && kind !== MILESTONES) counts.set(kind, counts.get(kind) ?? 0);
    const isComplete = simulation.progress.done && !this.isFetching;
    return html`${this.renderBar(
      html`<input class="grow" type="search" aria-label="Search events" placeholder="Search" .value=${live(this.search)} @input=${this.setSearch} />
        <select aria-label="Kind of event" @change=${this.setKind}>
          ${option(EVERYTHING, `All (${formatNumber(this.rows.length)})`)}
          ${simulation.game.milestones.length > 0 ? option(MILESTONES, 'Milestones') : nothing}
          ${[...counts].map(([type, count]) => option(type, `${type === TRANSITION ? 'Transitions' : formatName(type)} (${formatNumber(count)})`))}
        </select>`,
    )}
      ${found.length === 0 ? html`<p class="empty">${isComplete ? none : 'Gathering events…'}</p>` : nothing}
      <div class="body" role="listbox" aria-label="Events" tabindex="0" ?hidden=${found.length === 0}
        aria-activedescendant=${shown[current - first] ? `row${current}` : nothing} @scroll=${this.noteSight} @keydown=${this.moveByKey}>
        <div .style="height: ${found.length * ROW_PIXELS}px; padding-top: ${Math.min(first, found.length) * ROW_PIXELS}px">
          ${shown.map((row, offset) => this.renderRow(row, first + offset, first + offset === current, tick))}
        </div>
      </div>
      ${found.length === MAX_ROWS ? html`<p class="empty">These are the first ${formatNumber(MAX_ROWS)}. Search to reach the rest.</p>` : nothing}`;
  }

  override updated(): void {
    if (this.isScrollDue) this.list.scrollTop = this.sight.top;
    this.isScrollDue = false;
  }

  private renderRow(row: EventRow, index: number, isCurrent: boolean, tick: number): TemplateResult {
    const { game } = this.bench.viewing.simulation;
    const tone = row.type === TRANSITION ? 'transition' : game.milestones.includes(row.type) ? 'milestone' : '';
    return html`<div role="option" id="row${index}" class="${tone} ${row.tick > tick ? 'future' : ''}" aria-selected=${isCurrent}
      aria-posinset=${index + 1} aria-setsize=${this.found.length} title="Tick ${formatNumber(row.tick)}: ${row.type} ${row.detail}"
      @click=${() => this.pick(row)}>
      <span class="time mono muted">${formatClock(row.tick, game.tickRate)}</span><span class="dot"></span>
      <span class="what clip">${row.label}</span> <span class="detail clip mono muted">${row.detail}</span>
    </div>`;
  }

  /** The latest row that has happened. */
  private currentIndex(): number {
    const { found, picked } = this;
    const tick = this.bench.viewing.moment?.state.tick ?? 0;
    const pickedIndex = picked?.tick === tick ? found.indexOf(picked, indexAfter(found, tick - 1)) : -1;
    return pickedIndex >= 0 ? pickedIndex : indexAfter(found, tick) - 1;
  }

  private pick(row: EventRow, inPassing = false): void {
    const { playhead } = this.bench.viewing;
    this.picked = row;
    if (inPassing) playhead.step(row.tick - playhead.tick);
    else this.bench.visit(row.tick);
  }

  private moveByKey(event: KeyboardEvent): void {
    const rows = { ArrowDown: 1, ArrowUp: -1, PageDown: 10, PageUp: -10, Enter: 0 }[event.key];
    if (rows === undefined) return;
    event.preventDefault();
    const { found, picked } = this;
    const isOnItsWay = picked?.tick === this.bench.viewing.playhead.tick && found.includes(picked);
    const from = isOnItsWay ? found.indexOf(picked) : this.currentIndex();
    this.pick(found[Math.max(0, Math.min(found.length - 1, from + rows))]!, true);
  }

  private noteSight(): void {
    const { scrollTop: top, clientHeight: height } = this.list;
    if (top !== this.sight.top || height !== this.sight.height) this.sight = { top, height };
  }

  private setSearch({ target }: Event): void {
    this.bench.filter({ search: (target as HTMLInputElement).value });
  }

  private setKind({ target }: Event): void {
    this.bench.filter({ kind: (target as HTMLSelectElement).value });
  }

  private followFilters(): void {
    const { search = '', kind = EVERYTHING } = this.bench.filters;
    if (search === this.search && kind === this.kind) return;
    Object.assign(this, { search, kind, followed: undefined });
    this.found = this.filter(this.rows).slice(0, MAX_ROWS);
  }

  private filter(rows: readonly EventRow[]): EventRow[] {
    const { kind } = this;
    const { milestones } = this.bench.viewing.simulation.game;
    const isFound = eventMatcher(this.search);
    const isOfKind = (type: string): boolean =>
      kind === EVERYTHING || (kind === MILESTONES ? milestones.includes(type) : type === kind);
    return rows.filter((row) => isOfKind(row.type) && isFound(row));
  }

  /** Takes the events in batches, so that a long replay never holds up a frame. */
  private async catchUp(): Promise<void> {
    if (this.isFetching) return;
    this.isFetching = true;
    const { viewing } = this.bench;
    const { simulation } = viewing;
    while (this.isConnected && this.rows.length < simulation.progress.eventCount) {
      const count = Math.min(BATCH_EVENTS, simulation.progress.eventCount - this.rows.length);
      const events: GameEvent[] = JSON.parse(await simulation.host.events(this.rows.length, count));
      const rows = events.map((event) => eventRow(event, viewing));
      for (const { type } of rows) this.counts.set(type, (this.counts.get(type) ?? 0) + 1);
      this.rows.push(...rows);
      this.found.push(...this.filter(rows).slice(0, MAX_ROWS - this.found.length));
      if (performance.now() - this.gatheredAt < GATHERING_MILLISECONDS) continue;
      this.gatheredAt = performance.now();
      this.requestUpdate();
    }
    this.isFetching = false;
    if (simulation.progress.done) this.requestUpdate();
  }
}
