import { parseWatchedPath } from '../../simulation/watched-path.ts';
import { toast } from '../../ui/toast.ts';
import type { TickRange } from '../transport/playhead.ts';
import { type Address, goToPosition, positionOf, readAddress, readRange, writeAddress, writeRange } from './address.ts';
import { AddressBar } from './address-bar.ts';
import type { Viewing } from './viewing.ts';

export const PANELS = ['timeline', 'plots', 'events', 'state', 'changes', 'machines'] as const;
export type PanelName = (typeof PANELS)[number];

/** What narrows the lists of the panels. */
type Filters = Pick<Address, 'search' | 'kind' | 'changes' | 'instance'>;

const MAX_PLOTS = 8;
const MIN_ZOOM_TICKS = 20;

/** A viewing's open panels, filters, selected path and zoom, which are kept in the page's address. It fires `change`. */
export class Workbench extends EventTarget {
  readonly viewing: Viewing;
  readonly addressBar: AddressBar;
  selection: string | null = null;
  plots: readonly string[] = [];
  zoom: TickRange | null = null;
  filters: Filters = {};
  /** The panel that was last opened by hand. It brings itself into sight. */
  opened: PanelName | undefined;
  /** What was wrong with the address's tick. */
  complaint: string | undefined;
  private chosenPanels: readonly PanelName[] | null = null;
  private readonly usualPanels: readonly PanelName[];
  private lastSeenTick = -1;

  constructor(viewing: Viewing, usualPanels: readonly PanelName[], signal: AbortSignal) {
    super();
    this.viewing = viewing;
    this.usualPanels = usualPanels;
    const { playhead, live } = viewing;
    // Without a tick, a reload goes on following the player.
    this.addressBar = new AddressBar(playhead, () => ({
      ...this.address(),
      ...(live.following && live.isLive && { t: undefined }),
    }));
    playhead.addEventListener('jump', () => {
      if (this.complaint === undefined) return;
      this.complaint = undefined;
      this.changed();
    });
    playhead.addEventListener('change', () => this.keepInSight());
    signal.addEventListener('abort', () => this.addressBar.cancel());
  }

  get panels(): readonly PanelName[] {
    if (this.chosenPanels) return this.chosenPanels;
    const { search, kind, changes, instance } = this.filters;
    const implied = {
      state: this.selection,
      plots: this.plots[0],
      events: search ?? kind,
      changes,
      machines: instance,
    };
    return PANELS.filter((name) => this.usualPanels.includes(name) || (name !== 'timeline' && implied[name]));
  }

  /** The ticks that the timeline and the plots show. */
  get range(): TickRange {
    return this.zoom ?? { from: 0, to: Math.max(1, this.viewing.playhead.lastTick) };
  }

  /** The query that opens what is on screen. */
  query(): string {
    return writeAddress(this.address());
  }

  /**
   * Applies the address's query. If the query or the replay's `openAt` gives a tick, it opens paused there.
   * Otherwise it starts playing, if `mayPlay`.
   */
  open(query: URLSearchParams, mayPlay: boolean): void {
    const { openAt } = this.viewing.simulation.header.meta ?? {};
    const written = readAddress(query);
    const { t = Number.isInteger(openAt) ? String(openAt) : undefined, select, plot = [], panels } = written;
    const { search, kind, changes, instance } = written;
    const { playhead, live } = this.viewing;
    const complaint = goToPosition(playhead, { ...written, t });
    if (t === undefined && !playhead.loop && live.isLive) live.follow();
    else if (t === undefined && mayPlay) playhead.play();
    this.complaint = complaint;
    this.selection = select && parseWatchedPath(select) ? select : null;
    this.plots = plot.filter(parseWatchedPath).slice(0, MAX_PLOTS);
    this.chosenPanels = panels ? PANELS.filter((name) => panels.split(',').includes(name)) : null;
    this.filters = { search, kind, changes, instance };
    this.setZoom(readRange(written.zoom, playhead.tickRate));
    this.addressBar.cancel();
  }

  /** Goes to a tick as a step that Back undoes. */
  visit(tick: number): void {
    const { playhead } = this.viewing;
    this.addressBar.remember(() => playhead.step(tick - playhead.tick));
  }

  /** Selects a path and adds a history entry, so that Back undoes it. With `inPassing` it replaces the last entry. */
  select(path: string | null, inPassing = false): void {
    const change = (): void => {
      this.chosenPanels = this.panels;
      this.selection = path;
      this.changed();
    };
    if (inPassing) change();
    else this.addressBar.remember(change);
  }

  filter(filters: Filters): void {
    // Emptying a filter must not close the panel that it implied.
    this.chosenPanels = this.panels;
    this.filters = { ...this.filters, ...filters };
    this.changed();
  }

  showPanel(name: PanelName, shown = true): void {
    const { panels } = this;
    this.chosenPanels = PANELS.filter((other) => (other === name ? shown : panels.includes(other)));
    if (shown) this.opened = name;
    if (name === 'plots' && shown && this.plots.length === 0) this.plots = ['outcome.score'];
    this.changed();
  }

  showPlot(path: string, shown = true): void {
    const others = this.plots.filter((other) => other !== path);
    if (shown && others.length >= MAX_PLOTS) {
      toast(`${MAX_PLOTS} plots is the most. Remove one first.`, 'warning');
      return;
    }
    this.plots = shown ? [...others, path] : others;
    this.showPanel('plots', this.plots.length > 0);
  }

  /** Moves the range inside the replay, keeping its length. */
  setZoom(range: TickRange | null): void {
    const { lastTick } = this.viewing.playhead;
    const ticks = range ? Math.max(MIN_ZOOM_TICKS, Math.round(range.to - range.from)) : lastTick;
    const from = Math.max(0, Math.min(lastTick - ticks, Math.round(range?.from ?? 0)));
    this.zoom = ticks >= lastTick ? null : { from, to: from + ticks };
    this.changed();
  }

  /** A factor above 1 zooms in. The tick `around` stays where it is on screen. */
  zoomBy(factor: number, around = this.viewing.playhead.tick): void {
    const { from, to } = this.range;
    const ticks = Math.max(MIN_ZOOM_TICKS, (to - from) / factor);
    const share = around >= from && around <= to ? (around - from) / (to - from) : 0.5;
    this.setZoom({ from: around - share * ticks, to: around + (1 - share) * ticks });
  }

  private address(): Address {
    const { selection, plots, zoom, chosenPanels, filters, viewing } = this;
    const panels = chosenPanels ? chosenPanels.join(',') || 'none' : undefined;
    const select = selection ?? undefined;
    return { ...positionOf(viewing.playhead), ...filters, zoom: writeRange(zoom), select, plot: plots, panels };
  }

  /** Turns the page of a zoomed timeline when the playhead leaves it. */
  private keepInSight(): void {
    const { zoom } = this;
    const { tick, playing, reverse } = this.viewing.playhead;
    const hasMoved = tick !== this.lastSeenTick;
    this.lastSeenTick = tick;
    if (!zoom || !hasMoved || (tick >= zoom.from && tick <= zoom.to)) return;
    const ticks = zoom.to - zoom.from;
    const from = tick - ticks * (playing ? (reverse ? 0.9 : 0.1) : 0.5);
    this.setZoom({ from, to: from + ticks });
  }

  private changed(): void {
    this.addressBar.saveSoon();
    this.dispatchEvent(new Event('change'));
  }
}
