import { type CSSResultGroup, css, html, nothing, type PropertyValues, type TemplateResult } from 'lit';
import { state } from 'lit/decorators.js';
import { renderPreview } from '../../stage/preview.ts';
import { Follow } from '../../ui/follow.ts';
import { THEME_CHANGED } from '../../ui/theme.ts';
import { Panel, panelStyles } from '../panels/panel.ts';
import type { Playhead } from '../transport/playhead.ts';
import type { Mark } from '../transport/scrubber.ts';
import { renderTip, tipStyles } from '../transport/tip.ts';

export const timePanelStyles: CSSResultGroup = [
  panelStyles,
  tipStyles,
  css`
    :host { position: relative; flex: none; --names: 168px; }
    @media (max-width: 640px) { :host { --names: 84px; } }
    .bar { min-height: 36px; padding-block: 2px; }
    .body { flex: none; max-height: 30dvh; margin: 0 0 8px; overflow-x: hidden; scrollbar-gutter: stable; }
    .sheet { position: relative; margin-right: 6px; }
    .surface { position: absolute; inset: 0 0 0 var(--names); overflow: clip; cursor: col-resize; touch-action: pan-y; user-select: none; }
    .surface > div { position: absolute; inset-block: 0; pointer-events: none; }
    .now { width: 100%; margin-left: -1px; border-left: 2px solid var(--rt-live); will-change: transform; }
    .pointer { width: 1px; background: var(--rt-border-strong); }
    .loop { border-inline: 1px solid var(--rt-accent); background: color-mix(in srgb, var(--rt-accent) 13%, transparent); }
  `,
];

const SNAP_PIXELS = 5;
const WHEEL_PIXELS_A_DOUBLING = 250;

/**
 * A panel with time along its width, at the workbench's zoom. Dragging scrubs, dragging with Shift
 * sets the loop, and the wheel zooms or pans.
 */
export class TimePanel extends Panel {
  /** Of the part that shows time, in pixels. */
  @state() protected width = 0;
  /** Rises when the colours or fonts change, so that a canvas knows to paint again. */
  @state() protected themeSerial = 0;
  @state() private hover: { tick: number; x: number; label?: string } | undefined;
  private loopStart: number | undefined;
  /** All that the last render took from the playhead, but for its tick. */
  private rendered = '';
  private readonly resizes = new ResizeObserver(([entry]) => {
    this.width = Math.floor(entry!.contentRect.width);
  });

  constructor(heading: string) {
    super(heading);
    new Follow(
      this,
      () => this.bench.viewing.playhead,
      'change',
      () => this.followPlayhead(),
    );
    new Follow(
      this,
      () => window,
      THEME_CHANGED,
      () => this.themeSerial++,
    );
    new Follow(
      this,
      () => document.fonts,
      'loadingdone',
      () => this.themeSerial++,
    );
  }

  override firstUpdated(): void {
    this.resizes.observe(this.renderRoot.querySelector('.surface')!);
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    this.resizes.disconnect();
  }

  protected override update(changed: PropertyValues): void {
    super.update(changed);
    this.rendered = outlineOf(this.bench.viewing.playhead);
    this.followPlayhead();
  }

  protected theme(name: string): string {
    return getComputedStyle(this).getPropertyValue(`--rt-${name}`);
  }

  /** What stands at a tick, at a height on the surface. */
  protected find(_tick: number, _reach: number, _y: number): Mark | undefined {
    return undefined;
  }

  /** Lays the playhead, the loop and the pointer's handling over some rows. */
  protected renderSheet(rows: unknown): TemplateResult {
    const { viewing, range } = this.bench;
    const { loop, tickRate, held } = viewing.playhead;
    const { hover } = this;
    const percent = (ticks: number): string => `${(100 * ticks) / (range.to - range.from)}%`;
    return html`<div class="body" tabindex="0">
        <div class="sheet">
          ${rows}
          <div class="surface" @pointerdown=${this.grab} @pointermove=${this.move} @pointerup=${this.lift} @lostpointercapture=${this.release}
            @pointerleave=${this.leave} @wheel=${{ handleEvent: (event: WheelEvent) => this.wheel(event), passive: false }}>
            ${loop ? html`<div class="loop" .style="left: ${percent(loop.from - range.from)}; width: ${percent(loop.to - loop.from)}"></div>` : nothing}
            ${hover ? html`<div class="pointer" .style="left: ${percent(hover.tick - range.from)}"></div>` : nothing}
            <div class="now"></div>
          </div>
        </div>
      </div>
      ${hover && !held ? renderTip({ ...hover, tickRate, picture: renderPreview(viewing, hover.tick) }) : nothing}`;
  }

  /** Play and seeks only slide the line, which takes no render, layout or paint. */
  private followPlayhead(): void {
    const { range, viewing } = this.bench;
    if (viewing.playhead.settling) return;
    if (outlineOf(viewing.playhead) !== this.rendered) this.requestUpdate();
    const line = this.renderRoot.querySelector<HTMLElement>('.now');
    if (line)
      line.style.transform = `translateX(${(100 * (viewing.playhead.tick - range.from)) / (range.to - range.from)}%)`;
  }

  private tickAt({ currentTarget, clientX }: MouseEvent): number {
    const { left, width } = (currentTarget as Element).getBoundingClientRect();
    const { from, to } = this.bench.range;
    return from + Math.max(0, Math.min(1, (clientX - left) / width)) * (to - from);
  }

  private grab(event: PointerEvent): void {
    if (event.button !== 0) return;
    (event.currentTarget as Element).setPointerCapture(event.pointerId);
    this.loopStart = event.shiftKey ? this.tickAt(event) : undefined;
    this.bench.viewing.playhead.held = true;
    // A finger may be about to scroll the page, so it seeks only once it moves or lifts.
    this.move(event, event.pointerType !== 'touch');
  }

  private move(event: PointerEvent, maySeek = true): void {
    const { range, viewing } = this.bench;
    const { playhead } = viewing;
    const pointed = Math.round(this.tickAt(event));
    const y = event.clientY - (event.currentTarget as Element).getBoundingClientRect().top;
    const isDrag = playhead.held && event.type === 'pointermove';
    const mark = isDrag ? undefined : this.find(pointed, (SNAP_PIXELS * (range.to - range.from)) / this.width, y);
    const tick = mark?.tick ?? pointed;
    this.hover = { tick, label: mark?.label, x: event.clientX - this.getBoundingClientRect().left };
    if (!playhead.held || !maySeek) return;
    if (this.loopStart === undefined) playhead.seek(tick);
    else playhead.setLoop({ from: this.loopStart, to: tick });
  }

  private lift(event: PointerEvent): void {
    const isTap = event.pointerType === 'touch' && this.bench.viewing.playhead.held;
    if (isTap) this.move(event);
  }

  private release(): void {
    this.bench.viewing.playhead.held = false;
    this.leave();
  }

  private leave(): void {
    this.hover = undefined;
  }

  private wheel(event: WheelEvent): void {
    const { bench } = this;
    const body = this.renderRoot.querySelector('.body')!;
    const { deltaX, deltaY } = event;
    const isSideways = event.shiftKey || Math.abs(deltaX) > Math.abs(deltaY);
    const canScroll = [body, document.documentElement].some((box) => box.scrollHeight > box.clientHeight + 1);
    if (!isSideways && !event.ctrlKey && !event.metaKey && canScroll) return;
    event.preventDefault();
    if (isSideways) {
      const { from, to } = bench.range;
      const ticks = ((deltaX || deltaY) / this.width) * (to - from);
      bench.setZoom({ from: from + ticks, to: to + ticks });
    } else bench.zoomBy(2 ** (-deltaY / WHEEL_PIXELS_A_DOUBLING), this.tickAt(event));
  }
}

function outlineOf({ loop, held, lastTick, readyTick }: Playhead): string {
  return [loop?.from, loop?.to, held, lastTick, readyTick].join();
}
