import { css, html, LitElement, nothing, type PropertyValues, type TemplateResult } from 'lit';
import { customElement, property, state } from 'lit/decorators.js';
import { keyed } from 'lit/directives/keyed.js';
import { ExternalLink, SkipBack, SkipForward, X } from 'lucide';
import { formatClock, messageOf } from '../../../engine/base/index.ts';
import type { MomentHit } from '../../../server/protocol/types.ts';
import '../../parts/player/player.ts';
import { Viewing } from '../../parts/viewing/viewing.ts';
import { Workbench } from '../../parts/viewing/workbench.ts';
import { formatPlayer } from '../../ui/format.ts';
import { icon } from '../../ui/icon.ts';
import { baseStyles } from '../../ui/styles.ts';
import { change } from './address.ts';
import { linkTo } from './parts.ts';

const LEAD_SECONDS = 2;
const TAIL_SECONDS = 1;
/** A clip reaches to the other event, unless that is further off than this. */
const MAX_REACH_SECONDS = 8;

interface Opening {
  readonly replay: string;
  readonly closing: AbortController;
  readonly viewing: Promise<Viewing>;
}

/** Plays a few seconds around each hit, one after another. The address says which. */
@customElement('rt-reel')
export class Reel extends LitElement {
  static override styles = [
    baseStyles,
    css`
      :host { display: block; overflow: hidden; border: 1px solid var(--rt-border); border-radius: var(--rt-radius); scroll-margin: 16px; }
      .bar { padding: 6px 6px 6px 14px; gap: 2px; }
      .bar p { overflow-wrap: anywhere; }
      .room { display: grid; grid-template: minmax(0, 1fr) / minmax(0, 1fr); height: min(520px, 70vh, 100vw); background: var(--rt-sunken); }
      .room > :not(rt-player) { place-self: center; }
    `,
  ];

  @property({ attribute: false }) hits: readonly MomentHit[] = [];
  /** From 1. */
  @property({ attribute: false }) place = 1;
  @state() private bench: Workbench | undefined;
  @state() private failure: string | undefined;
  private closing = new AbortController();
  /** The next clip's replay, which gets ready while this one plays. */
  private ahead: Opening | undefined;
  private shown: MomentHit | undefined;
  /** Where the clip ends. Undefined once it has. */
  private endTick: number | undefined;

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    this.closing.abort();
    this.ahead?.closing.abort();
  }

  override firstUpdated(): void {
    this.scrollIntoView({ block: 'nearest' });
  }

  override willUpdate(changed: PropertyValues): void {
    const hit = this.hits[this.place - 1]!;
    if (changed.has('place') || hit.replay !== this.shown?.replay || hit.tick !== this.shown.tick) void this.show(hit);
  }

  override render(): TemplateResult {
    const { place, hits, bench, failure } = this;
    const hit = hits[place - 1]!;
    const facts = [hit.title, hit.bot && formatPlayer({ bot: hit.bot }), formatClock(hit.tick, hit.tickRate)];
    return html`<div role="group" aria-label="Reel">
      <div class="bar row">
        <p class="grow small" aria-live="polite"><strong>Moment ${place} of ${hits.length}</strong> <span class="muted">${facts.filter(Boolean).join(' · ')}</span></p>
        <button class="quiet square" aria-label="Previous moment" ?disabled=${place === 1} @click=${() => this.step(-1)}>${icon(SkipBack)}</button>
        <button class="quiet square" aria-label="Next moment" ?disabled=${place === hits.length} @click=${() => this.step(1)}>${icon(SkipForward)}</button>
        <a class="button quiet square" aria-label="Open this moment" href=${linkTo(hit)}>${icon(ExternalLink)}</a>
        <button class="quiet square" aria-label="Close the reel" @click=${() => change({})}>${icon(X)}</button>
      </div>
      <div class="room">
        ${bench ? keyed(bench, html`<rt-player .bench=${bench}></rt-player>`) : nothing}
        ${failure ? html`<rt-message kind="warning" heading="This moment cannot be shown">${failure}</rt-message>` : nothing}
        ${bench || failure ? nothing : html`<p class="muted small">Opening the replay</p>`}
      </div>
    </div>`;
  }

  /** The reel's own steps are no steps for Back. */
  private step(by: number): void {
    change({ reel: this.place + by }, { replace: true });
  }

  private async show(hit: MomentHit): Promise<void> {
    this.shown = hit;
    this.endTick = undefined;
    const bench = this.bench?.viewing.info.id === hit.replay ? this.bench : await this.open(hit.replay);
    if (!bench || this.shown !== hit) return;
    const { playhead } = bench.viewing;
    const { tick, nearTick, tickRate } = hit;
    const other = nearTick !== null && Math.abs(nearTick - tick) <= MAX_REACH_SECONDS * tickRate ? nearTick : tick;
    playhead.seek(Math.min(tick, other) - LEAD_SECONDS * tickRate);
    playhead.play();
    this.endTick = Math.max(tick, other) + TAIL_SECONDS * tickRate;
    const next = this.hits[this.place];
    if (!next || next.replay === hit.replay || next.replay === this.ahead?.replay) return;
    this.ahead?.closing.abort();
    this.ahead = beginOpening(next.replay);
    // A failure is shown when its turn comes.
    this.ahead.viewing.then(({ simulation }) => simulation.momentAt(next.tick)).catch(() => undefined);
  }

  private async open(replay: string): Promise<Workbench | undefined> {
    this.closing.abort();
    const opening = this.ahead?.replay === replay ? this.ahead : beginOpening(replay);
    if (opening === this.ahead) this.ahead = undefined;
    this.closing = opening.closing;
    const { signal } = this.closing;
    this.bench = this.failure = undefined;
    try {
      const viewing = await opening.viewing;
      signal.throwIfAborted();
      this.bench = new Workbench(viewing, [], signal);
      this.bench.addressBar.leaveAlone();
      viewing.playhead.addEventListener('change', () => this.goOnAtEnd(viewing), { signal });
      viewing.start();
      return this.bench;
    } catch (error) {
      if (signal.aborted) return undefined;
      this.failure = messageOf(error);
      // One deleted replay must not stop the reel.
      setTimeout(() => signal.aborted || this.place === this.hits.length || this.step(1), 1000 * LEAD_SECONDS);
      return undefined;
    }
  }

  private goOnAtEnd({ playhead }: Viewing): void {
    const { tick, lastTick, playing, held } = playhead;
    if (this.endTick === undefined || held || !(tick === lastTick || (playing && tick >= this.endTick))) return;
    this.endTick = undefined;
    playhead.pause();
    if (this.place < this.hits.length) this.step(1);
  }
}

function beginOpening(replay: string): Opening {
  const closing = new AbortController();
  return { replay, closing, viewing: Viewing.open(replay, closing.signal) };
}
