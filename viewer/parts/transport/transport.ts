import { css, html, LitElement, nothing, type TemplateResult } from 'lit';
import { customElement, property, state } from 'lit/decorators.js';
import { live } from 'lit/directives/live.js';
import {
  type IconNode,
  Keyboard,
  Maximize,
  Minimize,
  Pause,
  Play,
  Repeat,
  Rewind,
  StepBack,
  StepForward,
  Volume2,
  VolumeX,
} from 'lucide';
import { formatClock } from '../../../engine/base/index.ts';
import type { Speaker } from '../../stage/speaker.ts';
import { volumeButton } from '../../stage/volume-button.ts';
import { fetchCode } from '../../ui/fetch-code.ts';
import { Follow } from '../../ui/follow.ts';
import { formatNumber } from '../../ui/format.ts';
import { icon } from '../../ui/icon.ts';
import { baseStyles } from '../../ui/styles.ts';
import { toast } from '../../ui/toast.ts';
import { type Playhead, SPEEDS } from './playhead.ts';
import './scrubber.ts';
import type { Mark } from './scrubber.ts';
import { playbackShortcuts, runShortcut, type Shortcut } from './shortcuts.ts';

const FIRST_LOOP_SECONDS = 5;

/**
 * The scrubber, the buttons and the keyboard shortcuts of a player. Its children join the buttons on the right.
 *
 * @example html`<rt-transport .playhead=${playhead} .speaker=${speaker} .screen=${this}></rt-transport>`
 */
@customElement('rt-transport')
export class Transport extends LitElement {
  static override styles = [
    baseStyles,
    css`
      :host { display: block; padding: 2px 14px 8px; container-type: inline-size; }
      .row { gap: 2px; }
      .tools { flex-basis: auto; flex-wrap: nowrap; justify-content: end; }
      .square { font-size: 0.9375rem; }
      .primary { border-radius: 50%; margin: 0 2px; }
      .primary .icon { fill: currentColor; }
      .clock { margin: 0 10px; font-size: 0.8125rem; white-space: nowrap; }
      label { display: flex; align-items: center; gap: 2px; font-size: 0.8125rem; }
      input, select { min-height: 30px; padding: 2px 6px; border-color: transparent; background: transparent; }
      :is(input, select):hover { background: var(--rt-sunken); }
      input { width: 9.5ch; font-family: var(--rt-mono); font-size: 0.8125rem; }
      select { appearance: none; text-align: center; font-weight: 550; cursor: pointer; }
      option { background: var(--rt-surface); }
      @container (max-width: 620px) { .roomy { display: none; } .clock { margin: 0 6px; } input { width: 8ch; } }
      @container (481px <= width <= 620px) { .quiet.square { width: 30px; } }
      @container (max-width: 480px) { .row { justify-content: space-between; } .tools { flex-basis: 100%; flex-wrap: wrap; } }
    `,
  ];

  @property({ attribute: false }) playhead!: Playhead;
  @property({ attribute: false }) marks: readonly Mark[] = [];
  /** What to show above the pointer on the scrubber. */
  @property({ attribute: false }) preview: ((tick: number) => unknown) | undefined;
  @property({ attribute: false }) speaker: Speaker | undefined;
  /** What full screen shows. It should hold these controls. */
  @property({ attribute: false }) screen: HTMLElement | undefined;
  /** The page's own, beside those of every player. */
  @property({ attribute: false }) shortcuts: readonly Shortcut[] = [];
  /** Set while the tick field is being typed in, so that play does not overwrite it. */
  @state() private typed: string | undefined;

  constructor() {
    super();
    new Follow(this, () => this.playhead, 'change');
    new Follow(this, () => document, 'fullscreenchange');
  }

  override connectedCallback(): void {
    super.connectedCallback();
    addEventListener('keydown', this.onKey);
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    removeEventListener('keydown', this.onKey);
    this.playhead.pause();
  }

  toggleFullScreen(): void {
    if (document.fullscreenElement) void document.exitFullscreen();
    else if (document.fullscreenEnabled) void this.screen?.requestFullscreen();
  }

  protected override shouldUpdate(): boolean {
    return !this.hasUpdated || !this.playhead.settling;
  }

  override render(): TemplateResult {
    const { playhead, speaker } = this;
    const { tick, lastTick, tickRate, playing, reverse, speed, loop } = playhead;
    const isFull = document.fullscreenElement !== null;
    const playLabel = playing ? 'Pause' : 'Play';
    return html`<rt-scrubber .playhead=${playhead} .marks=${this.marks} .preview=${this.preview}></rt-scrubber>
      <div class="row" role="group" aria-label="Playback" @mousedown=${keepFocus}>
        ${button('Previous tick', ',', StepBack, () => playhead.step(-1))}
        <button class="primary square" aria-label=${playLabel} title="${playLabel} (Space)" @click=${() => playhead.toggle()}>
          ${icon(playing ? Pause : Play)}
        </button>
        ${button('Next tick', '.', StepForward, () => playhead.step(1))}
        <span class="clock mono">${formatClock(tick, tickRate)}<span class="muted"> / ${formatClock(lastTick, tickRate)}</span></span>
        <label class="muted">Tick
          <input inputmode="numeric" autocomplete="off" .value=${live(this.typed ?? String(tick))}
            @focus=${this.startTyping} @input=${this.noteTyping} @keydown=${this.finishTyping} @change=${this.goToTyped} @blur=${this.stopTyping} />
        </label>
        <div class="tools row grow">
          <slot></slot>
          ${button('Play in reverse', 'R', Rewind, () => playhead.play(!(playing && reverse)), playing && reverse)}
          ${button('Loop', 'I and O set its marks', Repeat, () => this.toggleLoop(), loop !== null)}
          <select aria-label="Speed" title="Speed (< and >)" @change=${this.chooseSpeed}>
            ${SPEEDS.map((choice) => html`<option value=${choice} .selected=${live(choice === speed)}>${choice}×</option>`)}
          </select>
          ${speaker?.hasSounds ? button('Mute', 'M', speaker.muted ? VolumeX : Volume2, () => this.toggleSound(), speaker.muted) : nothing}
          ${volumeButton(speaker)}
          <span class="roomy">${button('Keyboard shortcuts', '?', Keyboard, () => this.listShortcuts())}</span>
          ${this.screen && document.fullscreenEnabled ? button('Full screen', 'F', isFull ? Minimize : Maximize, () => this.toggleFullScreen(), isFull) : nothing}
        </div>
      </div>`;
  }

  private allShortcuts(): Shortcut[] {
    const single = (key: string, does: string, run: () => void): Shortcut => ({
      keys: [key],
      shown: [key.toUpperCase()],
      does,
      run,
    });
    return [
      ...playbackShortcuts(this.playhead),
      ...this.shortcuts,
      ...(this.speaker?.hasSounds ? [single('m', 'Mute', () => this.toggleSound())] : []),
      ...(this.screen ? [single('f', 'Full screen', () => this.toggleFullScreen())] : []),
      single('?', 'This list', () => this.listShortcuts()),
    ];
  }

  private readonly onKey = (event: KeyboardEvent): void => runShortcut(this.allShortcuts(), event);

  private async listShortcuts(): Promise<void> {
    (await fetchCode(import('./shortcut-list.ts')))?.showShortcuts(this.allShortcuts());
  }

  private toggleSound(): void {
    this.speaker!.muted = !this.speaker!.muted;
    this.requestUpdate();
  }

  private toggleLoop(): void {
    const { loop, tick, lastTick, tickRate } = this.playhead;
    const ticks = FIRST_LOOP_SECONDS * tickRate;
    const from = Math.min(tick, lastTick - ticks);
    this.playhead.setLoop(loop ? null : { from, to: from + ticks });
  }

  private chooseSpeed({ target }: Event): void {
    this.playhead.setSpeed(Number((target as HTMLSelectElement).value));
  }

  private startTyping(event: Event): void {
    this.noteTyping(event);
    (event.target as HTMLInputElement).select();
  }

  private noteTyping({ target }: Event): void {
    this.typed = (target as HTMLInputElement).value;
  }

  private stopTyping(): void {
    this.typed = undefined;
  }

  /** Hands the keys back to the player. */
  private finishTyping(event: KeyboardEvent): void {
    if (event.key === 'Escape') this.stopTyping();
    else if (event.key !== 'Enter') return;
    this.goToTyped();
    this.renderRoot.querySelector('rt-scrubber')?.focus();
  }

  private goToTyped(): void {
    const { typed, playhead } = this;
    this.stopTyping();
    if (typed === undefined) return;
    const tick = parseTick(typed, playhead.tickRate);
    if (tick === undefined) toast('Type a tick, such as 1200, or a time, such as 1:30.', 'warning');
    else {
      if (tick > playhead.lastTick) toast(outOfRange(tick, playhead.lastTick), 'warning');
      playhead.step(tick - playhead.tick);
    }
  }
}

/** Reads `1200`, `1,200`, `1:30` or `1:02:03`. */
export function parseTick(text: string, tickRate: number): number | undefined {
  const typed = text.trim();
  if (/^(\d+|\d{1,3}([, ]\d{3})+)$/.test(typed)) return Number(typed.replace(/\D/g, ''));
  if (!/^\d+(:[0-5]\d){1,2}$/.test(typed)) return undefined;
  return typed.split(':').reduce((seconds, part) => seconds * 60 + Number(part), 0) * tickRate;
}

export function outOfRange(tick: number, lastTick: number): string {
  return `There is no tick ${formatNumber(tick)}: this replay ends at tick ${formatNumber(lastTick)}.`;
}

function button(label: string, keys: string, shape: IconNode, run: () => void, pressed?: boolean): TemplateResult {
  return html`<button class="quiet square" aria-label=${label} title="${label} (${keys})" aria-pressed=${pressed ?? nothing} @click=${run}>
    ${icon(shape)}
  </button>`;
}

/** A clicked button that took the focus would take the space bar with it. */
export function keepFocus(event: MouseEvent): void {
  if ((event.target as Element).closest('button')) event.preventDefault();
}

declare global {
  interface HTMLElementTagNameMap {
    'rt-transport': Transport;
  }
}
