import { quote } from '../../../engine/base/index.ts';
import { toast } from '../../ui/toast.ts';
import type { TickRange } from '../transport/playhead.ts';
import { outOfRange, parseTick } from '../transport/transport.ts';
import { type Address, MAX_PLOTS, PANELS, type PanelName, readAddress, writeAddress } from './address.ts';
import type { Viewing } from './viewing.ts';

/** Browsers refuse a page that rewrites its address many times a second. */
const SAVE_MILLISECONDS = 350;
const MIN_ZOOM_TICKS = 20;

/** A viewing's open panels, selected path and zoom, which are kept in the page's address. It fires `change`. */
export class Workbench extends EventTarget {
  readonly viewing: Viewing;
  selection: string | null = null;
  plots: readonly string[] = [];
  zoom: TickRange | null = null;
  /** What was wrong with the address's tick. */
  complaint: string | undefined;
  private chosenPanels: readonly PanelName[] | null = null;
  private readonly usualPanels: readonly PanelName[];
  private readonly path = location.pathname;
  private lastSeenTick = -1;
  private saveTimer: ReturnType<typeof setTimeout> | undefined;

  constructor(viewing: Viewing, usualPanels: readonly PanelName[], signal: AbortSignal) {
    super();
    this.viewing = viewing;
    this.usualPanels = usualPanels;
    const { playhead } = viewing;
    let saved = '';
    playhead.addEventListener('jump', () => {
      this.saveSoon();
      if (this.complaint === undefined) return;
      this.complaint = undefined;
      this.changed();
    });
    playhead.addEventListener('change', () => {
      this.keepInSight();
      // Playing does not update the address, or the browser's history would gain an entry every second.
      const now = JSON.stringify([playhead.playing, playhead.loop]);
      if (saved && now !== saved) this.saveSoon();
      saved = now;
    });
    signal.addEventListener('abort', () => clearTimeout(this.saveTimer));
  }

  get panels(): readonly PanelName[] {
    if (this.chosenPanels) return this.chosenPanels;
    const implied = { state: this.selection !== null, plots: this.plots.length > 0 } as Record<PanelName, boolean>;
    return PANELS.filter((name) => this.usualPanels.includes(name) || implied[name]);
  }

  /** The ticks that the timeline and the plots show. */
  get range(): TickRange {
    return this.zoom ?? { from: 0, to: Math.max(1, this.viewing.playhead.lastTick) };
  }

  /** The query that opens this very view. */
  query(): string {
    const { selection, plots, zoom, chosenPanels: panels, viewing } = this;
    const { tick, loop } = viewing.playhead;
    const isAtEdge = viewing.live.following && viewing.live.isLive;
    return writeAddress({ tick: isAtEdge ? null : String(tick), loop, zoom, selection, plots, panels });
  }

  /**
   * Applies the address's query. If the query or the replay's `openAt` gives a tick, it opens paused there.
   * Otherwise it starts playing, if `mayPlay`.
   */
  open(query: URLSearchParams, mayPlay: boolean): void {
    const { openAt } = this.viewing.simulation.header.meta ?? {};
    const written = readAddress(query);
    const address: Address = { ...written, tick: written.tick ?? (Number.isInteger(openAt) ? String(openAt) : null) };
    const { playhead, live } = this.viewing;
    const tick = address.tick === null ? (address.loop?.from ?? 0) : parseTick(address.tick, playhead.tickRate);
    playhead.pause();
    playhead.setLoop(address.loop);
    playhead.seek(tick ?? 0);
    if (address.tick === null && !address.loop && live.isLive) live.follow();
    else if (address.tick === null && mayPlay) playhead.play();
    if (tick === undefined)
      this.complaint = `The link's tick, ${quote(address.tick)}, is not a whole number. This is the start.`;
    else if (tick > playhead.lastTick) this.complaint = outOfRange(tick, playhead.lastTick);
    Object.assign(this, { selection: address.selection, plots: address.plots, chosenPanels: address.panels });
    this.setZoom(address.zoom);
    clearTimeout(this.saveTimer);
  }

  /** Goes to a tick as a step that Back undoes. */
  visit(tick: number): void {
    const { playhead } = this.viewing;
    this.remember(() => playhead.step(tick - playhead.tick));
  }

  /** Selects a path and adds a history entry, so that Back undoes it. With `inPassing` it replaces the last entry. */
  select(path: string | null, inPassing = false): void {
    const change = (): void => {
      this.chosenPanels = this.panels;
      this.selection = path;
      this.changed();
    };
    if (inPassing) change();
    else this.remember(change);
  }

  showPanel(name: PanelName, shown = true): void {
    const { panels } = this;
    this.chosenPanels = PANELS.filter((other) => (other === name ? shown : panels.includes(other)));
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

  /** Writes the view into the present entry of the history. */
  save(): void {
    clearTimeout(this.saveTimer);
    if (location.pathname === this.path) history.replaceState(null, '', this.path + this.query());
  }

  private remember(change: () => void): void {
    this.save();
    change();
    if (this.query() !== location.search) history.pushState(null, '', this.path + this.query());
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

  private saveSoon(): void {
    clearTimeout(this.saveTimer);
    this.saveTimer = setTimeout(() => this.save(), SAVE_MILLISECONDS);
  }

  private changed(): void {
    this.saveSoon();
    this.dispatchEvent(new Event('change'));
  }
}
