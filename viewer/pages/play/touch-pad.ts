import { css, html, LitElement, nothing, type TemplateResult } from 'lit';
import { customElement, property } from 'lit/decorators.js';
import { ChevronDown, ChevronLeft, ChevronRight, ChevronUp } from 'lucide';
import { DIRECTIONS } from '../../client/input/bindings.ts';
import type { InputState } from '../../client/input/input-state.ts';
import { formatName } from '../../ui/format.ts';
import { icon } from '../../ui/icon.ts';
import { baseStyles } from '../../ui/styles.ts';

const ARROWS = { up: ChevronUp, down: ChevronDown, left: ChevronLeft, right: ChevronRight };
const MENU_BUTTONS = ['confirm', 'start', 'pause'];
/** As a share of the pad's radius. */
const DEAD_ZONE = 0.2;
/** Each straight direction owns 60 degrees and each diagonal 30, since a thumb is seldom exact. */
const DIAGONAL_SHARE = 0.5;

/** One player's touch controls, made from a game's buttons: a pad for its directions and a key for each other one. */
@customElement('rt-touch-pad')
export class TouchPad extends LitElement {
  static override styles = [
    baseStyles,
    css`
      :host {
        display: flex; align-items: center; justify-content: space-between; gap: 12px;
        -webkit-user-select: none; user-select: none; -webkit-touch-callout: none; -webkit-tap-highlight-color: transparent;
      }
      .pad, button { touch-action: none; pointer-events: auto; }
      .pad {
        display: grid; flex: none; grid-template: '. up .' 1fr 'left . right' 1fr '. down .' 1fr / 1fr 1fr 1fr;
        width: var(--pad, 148px); height: var(--pad, 148px); border: 1px solid var(--rt-border); border-radius: 50%; background: var(--rt-sunken);
      }
      .pad button { padding: 0; border: 0; border-radius: 50%; background: none; font-size: 22px; pointer-events: none; }
      .keys { display: grid; gap: 16px; max-width: var(--keys, none); margin-left: auto; }
      .row { justify-content: end; }
      .keys button { min-width: 84px; height: 84px; padding: 0 8px; border-radius: 42px; background: var(--rt-accent-soft); }
      .keys .menu { height: 44px; background: var(--rt-sunken); font-size: 0.75rem; }
      .pad button.held, .keys button.held { background: var(--rt-accent); color: var(--rt-on-accent); }
      @media (orientation: landscape) { :host { align-items: end; } }
    `,
  ];

  @property({ attribute: false }) input!: InputState;
  @property({ attribute: false }) buttons: readonly string[] = [];
  @property({ type: Number }) player = 0;
  private readonly held = new Set<string>();

  override render(): TemplateResult {
    const directions = DIRECTIONS.filter((direction) => this.buttons.includes(direction));
    const others = this.buttons.filter((button) => !Object.hasOwn(ARROWS, button));
    const actions = others.filter((button) => !MENU_BUTTONS.includes(button));
    const menus = others.filter((button) => MENU_BUTTONS.includes(button));
    const pad = html`<div class="pad" @pointerdown=${this.steer} @pointermove=${this.steer} @pointerup=${this.steer}
      @pointercancel=${this.steer} @contextmenu=${prevent}>
      ${directions.map(
        (direction) =>
          html`<button tabindex="-1" aria-label=${formatName(direction)} class=${this.held.has(direction) ? 'held' : ''}
            .style=${`grid-area: ${direction}`}>${icon(ARROWS[direction])}</button>`,
      )}
    </div>`;
    return html`${directions.length > 0 ? pad : nothing}
      <div class="keys">
        <div class="row">${menus.map((button) => this.key(button, 'menu'))}</div>
        <div class="row">${actions.map((button) => this.key(button, ''))}</div>
      </div>`;
  }

  private key(button: string, kind: string): TemplateResult {
    const press = (event: PointerEvent): void => {
      event.preventDefault();
      this.hold(button, event.type === 'pointerdown');
    };
    return html`<button tabindex="-1" class="${kind} ${this.held.has(button) ? 'held' : ''}" @pointerdown=${press}
      @pointerup=${press} @pointercancel=${press} @pointerleave=${press} @contextmenu=${prevent}>${formatName(button)}</button>`;
  }

  private steer(event: PointerEvent): void {
    const pad = event.currentTarget as HTMLElement;
    if (event.type === 'pointerdown') pad.setPointerCapture(event.pointerId);
    if (!pad.hasPointerCapture(event.pointerId)) return;
    const box = pad.getBoundingClientRect();
    const x = ((event.clientX - box.left) / box.width) * 2 - 1;
    const y = ((event.clientY - box.top) / box.height) * 2 - 1;
    const reach = Math.hypot(x, y);
    const isSteering = event.buttons > 0 && reach > DEAD_ZONE;
    const lean = { up: -y, down: y, left: -x, right: x };
    for (const direction of DIRECTIONS) this.hold(direction, isSteering && lean[direction] / reach > DIAGONAL_SHARE);
  }

  private hold(button: string, isDown: boolean): void {
    this.input.hold(this.player, button, 'touch', isDown);
    if (isDown) this.held.add(button);
    else this.held.delete(button);
    this.requestUpdate();
  }
}

function prevent(event: Event): void {
  event.preventDefault();
}
