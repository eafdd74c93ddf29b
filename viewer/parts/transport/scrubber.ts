import { css, html, LitElement, nothing, type TemplateResult } from 'lit';
import { customElement, property, state } from 'lit/decorators.js';
import { guard } from 'lit/directives/guard.js';
import { formatClock } from '../../../engine/base/index.ts';
import { Follow } from '../../ui/follow.ts';
import { formatNumber } from '../../ui/format.ts';
import { baseStyles } from '../../ui/styles.ts';
import type { Playhead } from './playhead.ts';
import { renderTip, tipStyles } from './tip.ts';

export interface Mark {
  readonly tick: number;
  readonly label: string;
  readonly tone?: 'danger';
}

const SNAP_PIXELS = 4;
/** Marks closer than this share of the bar are drawn as one. */
const MARK_GRAIN = 1 / 300;

/** A video player's bar: drag it, or focus it and use the arrow keys. */
@customElement('rt-scrubber')
export class Scrubber extends LitElement {
  static override shadowRootOptions = { ...LitElement.shadowRootOptions, delegatesFocus: true };
  static override styles = [
    baseStyles,
    tipStyles,
    css`
      :host { display: block; position: relative; }
      [role='slider'] { position: relative; height: 26px; cursor: pointer; touch-action: none; user-select: none; border-radius: 4px; }
      [role='slider'] > * { position: absolute; top: 11px; left: 0; height: 4px; border-radius: 2px; pointer-events: none; }
      .whole { width: 100%; background: var(--rt-border); }
      .ready { background: color-mix(in srgb, var(--rt-border-strong) 55%, var(--rt-border)); }
      /* The played part and the knob only slide, so that a seek lays out and paints nothing here. */
      [role='slider'] > .groove { width: 100%; border-radius: 0; overflow: clip; }
      .played { height: 100%; margin-left: -100%; width: 100%; background: var(--rt-live); will-change: transform; }
      .rail { position: absolute; inset: 0 0 auto; height: 26px; margin-inline: -9px; padding-inline: 9px; overflow: clip; pointer-events: none; }
      .carriage { height: 100%; will-change: transform; }
      [role='slider'] > .loop { top: 5px; height: 16px; border-inline: 2px solid var(--rt-accent); background: color-mix(in srgb, var(--rt-accent) 22%, transparent); }
      [role='slider'] > .mark { top: 3px; width: 2px; height: 5px; translate: -50%; background: var(--rt-muted); }
      [role='slider'] > .mark.danger { top: 2px; width: 3px; height: 22px; background: var(--rt-danger); }
      .knob { position: absolute; top: 6px; width: 14px; height: 14px; translate: -50%; border-radius: 50%; background: var(--rt-live); box-shadow: 0 0 0 2px var(--rt-surface); }
    `,
  ];

  @property({ attribute: false }) playhead!: Playhead;
  @property({ attribute: false }) marks: readonly Mark[] = [];
  /** What to show above the pointer, such as the picture at that tick. */
  @property({ attribute: false }) preview: ((tick: number) => unknown) | undefined;
  @state() private hover: { tick: number; x: number; label?: string } | undefined;

  constructor() {
    super();
    new Follow(this, () => this.playhead, 'change');
  }

  protected override shouldUpdate(): boolean {
    return !this.hasUpdated || !this.playhead.settling;
  }

  override render(): TemplateResult {
    const { tick, lastTick, readyTick, tickRate, loop } = this.playhead;
    const share = (ticks: number): string => `${(100 * Math.min(ticks, lastTick)) / (lastTick || 1)}%`;
    const slide = `transform: translateX(${share(tick)})`;
    const { hover } = this;
    return html`<div role="slider" tabindex="0" aria-label="Position" aria-valuemin="0" aria-valuemax=${lastTick}
        aria-valuenow=${tick} aria-valuetext="${formatClock(tick, tickRate)}, tick ${formatNumber(tick)}"
        @pointerdown=${this.grab} @pointermove=${this.move} @lostpointercapture=${this.release}
        @pointerleave=${this.leave} @keydown=${this.stepByKey}>
        <div class="whole"></div>
        <div class="ready" .style="width: ${share(readyTick)}"></div>
        <div class="groove"><div class="played" .style=${slide}></div></div>
        ${loop ? html`<div class="loop" .style="left: ${share(loop.from)}; width: ${share(loop.to - loop.from)}"></div>` : nothing}
        ${guard([this.marks, lastTick], () =>
          thin(this.marks, lastTick).map(
            (mark) => html`<div class="mark ${mark.tone ?? ''}" .style="left: ${share(mark.tick)}"></div>`,
          ),
        )}
      </div>
      <div class="rail"><div class="carriage" .style=${slide}><div class="knob"></div></div></div>
      ${hover ? renderTip({ ...hover, tickRate, picture: this.playhead.held ? nothing : this.preview?.(hover.tick) }) : nothing}`;
  }

  private grab(event: PointerEvent): void {
    if (event.button !== 0) return;
    (event.currentTarget as Element).setPointerCapture(event.pointerId);
    this.playhead.held = true;
    this.move(event);
  }

  private move(event: PointerEvent): void {
    const { left, width } = this.getBoundingClientRect();
    const { lastTick, held } = this.playhead;
    const x = Math.max(0, Math.min(width, event.clientX - left));
    const tick = Math.round((x / width) * lastTick);
    // A click lands on the mark beside it; a drag stays smooth.
    const isDrag = held && event.type === 'pointermove';
    const mark = isDrag ? undefined : nearest(this.marks, tick, (SNAP_PIXELS / width) * lastTick);
    this.hover = { tick: mark?.tick ?? tick, x, label: mark?.label };
    if (held) this.playhead.seek(this.hover.tick);
  }

  private release(): void {
    this.playhead.held = false;
    this.leave();
  }

  private leave(): void {
    this.hover = undefined;
  }

  /** The other keys of a slider are the player's own shortcuts. */
  private stepByKey(event: KeyboardEvent): void {
    const seconds = { ArrowUp: 5, ArrowDown: -5, PageUp: 60, PageDown: -60 }[event.key];
    if (seconds === undefined) return;
    event.preventDefault();
    this.playhead.seek(this.playhead.tick + seconds * this.playhead.tickRate);
  }
}

export function nearest<Item extends { readonly tick: number }>(
  items: readonly Item[],
  tick: number,
  reach: number,
): Item | undefined {
  let best: Item | undefined;
  for (const item of items) {
    const distance = Math.abs(item.tick - tick);
    if (distance <= reach && (!best || distance < Math.abs(best.tick - tick))) best = item;
  }
  return best;
}

function thin(marks: readonly Mark[], lastTick: number): Mark[] {
  return [
    ...new Map(marks.map((mark) => [`${Math.round(mark.tick / lastTick / MARK_GRAIN)}${mark.tone}`, mark])).values(),
  ];
}

declare global {
  interface HTMLElementTagNameMap {
    'rt-scrubber': Scrubber;
  }
}
