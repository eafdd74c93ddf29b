import { css, html, LitElement, type TemplateResult } from 'lit';
import { customElement, property, query } from 'lit/decorators.js';
import { messageOf } from '../../engine/base/index.ts';
import type { State } from '../../engine/game/index.ts';
import { Follow } from '../ui/follow.ts';
import { type Picture, paint } from './picture.ts';

// A sharper canvas costs more to fill than it shows.
const MAX_PIXEL_RATIO = 2;

/**
 * Draws a state, as large as fits. It has the view's shape unless it is given a height.
 *
 * @example html`<rt-stage .picture=${picture} .state=${state} label="Climb"></rt-stage>`
 */
@customElement('rt-stage')
export class Stage extends LitElement {
  static override styles = css`
    :host { display: block; position: relative; width: 100%; aspect-ratio: var(--shape, 16 / 9); overflow: hidden; }
    canvas { position: absolute; inset: 0; margin: auto; }
    p {
      position: absolute; inset: auto 0 0; margin: 0; padding: 0.6rem 1rem;
      background: #5c1414; color: #fff; overflow-wrap: anywhere;
    }
  `;

  @property({ attribute: false }) picture: Picture | null | undefined;
  @property({ attribute: false }) state: State | undefined;
  /** The picture's name for screen readers. */
  @property() label = 'The game';
  @query('canvas') canvas!: HTMLCanvasElement;
  @query('p') private alert!: HTMLElement;
  private room = { width: 0, height: 0 };
  private readonly resizes = new ResizeObserver(([entry]) => {
    this.room = entry!.contentRect;
    this.draw();
  });

  constructor() {
    super();
    // A picture at rest would otherwise keep the font that stood in for a late one.
    new Follow(this, () => document.fonts, 'loadingdone');
  }

  override connectedCallback(): void {
    super.connectedCallback();
    this.resizes.observe(this);
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    this.resizes.disconnect();
  }

  /** A pointer's place in game units. It may lie outside the picture. */
  toGame({ clientX, clientY }: { clientX: number; clientY: number }): { x: number; y: number } {
    const box = this.canvas.getBoundingClientRect();
    const { width = 0, height = 0 } = this.picture?.view ?? {};
    return {
      x: ((clientX - box.left) * width) / (box.width || 1),
      y: ((clientY - box.top) * height) / (box.height || 1),
    };
  }

  protected override render(): TemplateResult {
    return html`<canvas role="img" aria-label=${this.label}></canvas><p role="alert" hidden></p>`;
  }

  protected override updated(): void {
    const view = this.picture?.view;
    if (view) this.style.setProperty('--shape', `${view.width} / ${view.height}`);
    this.draw();
  }

  private draw(): void {
    const { picture, state, canvas, room } = this;
    if (canvas) canvas.hidden = !picture || !state;
    if (!picture || !state || !canvas || room.width === 0 || room.height === 0) return;
    const ratio = Math.min(devicePixelRatio, MAX_PIXEL_RATIO);
    const scale = Math.min(room.width / picture.view.width, room.height / picture.view.height) * ratio;
    const width = Math.max(1, Math.round(picture.view.width * scale));
    const height = Math.max(1, Math.round(picture.view.height * scale));
    if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
    canvas.style.width = `${width / ratio}px`;
    canvas.style.height = `${height / ratio}px`;
    let failure = '';
    try {
      paint(canvas, picture, state);
    } catch (error) {
      failure = `The view failed to draw tick ${state.tick}: ${messageOf(error)}`;
    }
    Object.assign(this.alert, { textContent: failure, hidden: failure === '' });
    canvas.dataset.tick = String(state.tick);
  }
}

declare global {
  interface HTMLElementTagNameMap {
    'rt-stage': Stage;
  }
}
