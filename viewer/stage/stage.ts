import { css, html, LitElement, type PropertyValues, type TemplateResult } from 'lit';
import { customElement, property, query } from 'lit/decorators.js';
import type { State } from '../../engine/game/index.ts';
import type { Display } from '../view.ts';
import type { Picture } from './picture.ts';
import { Screen, type ScreenOptions } from './screen.ts';

/**
 * Draws a state, as large as fits. It has the view's shape unless it is given a height.
 *
 * @example html`<rt-stage .picture=${picture} .state=${state} label="Climb"></rt-stage>`
 */
@customElement('rt-stage')
export class Stage extends LitElement {
  static override styles = css`
    :host { display: block; position: relative; width: 100%; aspect-ratio: var(--shape, 16 / 9); overflow: hidden; }
    .room { position: absolute; inset: 0; }
  `;

  @property({ attribute: false }) picture: Picture | null | undefined;
  @property({ attribute: false }) state: State | undefined;
  /** The picture's name for screen readers. */
  @property() label = 'The game';
  /** In an online match, the seat of the player at this screen. */
  @property({ attribute: false }) localPlayer: number | undefined;
  /** The state of the run that is being raced. */
  @property({ attribute: false }) ghost: State | undefined;
  /** Given in play only, together with the picture. */
  @property({ attribute: false }) onMove: ScreenOptions['onMove'];
  @property({ attribute: false }) onError: ScreenOptions['onError'];
  /** How long the view stays mounted once the stage has left the page, for a stage that comes and goes. */
  lingerMilliseconds = 0;
  @query('.room') private room!: HTMLElement;
  private screen: Screen | undefined;
  private closing: ReturnType<typeof setTimeout> | undefined;

  /** A 2D view's canvas. */
  get canvas(): HTMLCanvasElement | undefined {
    const element = this.screen?.element;
    return element instanceof HTMLCanvasElement ? element : undefined;
  }

  get display(): Display {
    return this.screen?.display ?? { cssScale: 1, isTouch: false };
  }

  override connectedCallback(): void {
    super.connectedCallback();
    clearTimeout(this.closing);
    this.requestUpdate();
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    this.closing = setTimeout(() => this.close(), this.lingerMilliseconds);
  }

  /** Like setting `state`, but it is drawn before this returns. */
  draw(state: State): void {
    this.state = state;
    if (this.hasUpdated) this.performUpdate();
  }

  /** Gives the keyboard to the view's own field. False if it has none. */
  focusView(): boolean {
    return this.screen?.focus() ?? false;
  }

  /** A pointer's place in game units. It may lie outside the picture. */
  toGame(event: { clientX: number; clientY: number }): { x: number; y: number } {
    return this.screen?.toGame(event) ?? { x: 0, y: 0 };
  }

  protected override render(): TemplateResult {
    return html`<div class="room"></div>`;
  }

  protected override updated(changed: PropertyValues): void {
    const { picture } = this;
    if (changed.has('picture')) this.close();
    if (!picture || !this.isConnected) return;
    this.style.setProperty('--shape', `${picture.view.width} / ${picture.view.height}`);
    this.screen ??= new Screen(this.room, picture, {
      onMove: this.onMove && ((move) => this.onMove?.(move)),
      onError: (error, tick) => this.onError?.(error, tick),
    });
    this.screen.label = this.label;
    this.screen.localPlayer = this.localPlayer;
    this.screen.ghost = this.ghost;
    this.screen.show(this.state);
  }

  private close(): void {
    this.screen?.dispose();
    this.screen = undefined;
  }
}

declare global {
  interface HTMLElementTagNameMap {
    'rt-stage': Stage;
  }
}
