import { css, html, LitElement, nothing, type TemplateResult } from 'lit';
import { customElement, property } from 'lit/decorators.js';
import type { ShownSession } from '../../client/frames.ts';
import type { PlayerBindings } from '../../client/input/bindings.ts';
import { formatName } from '../../ui/format.ts';
import { baseStyles } from '../../ui/styles.ts';

const KEY_NAMES: Readonly<Record<string, string>> = {
  ArrowUp: '↑',
  ArrowDown: '↓',
  ArrowLeft: '←',
  ArrowRight: '→',
  Escape: 'Esc',
  Slash: '/',
  Period: '.',
  Comma: ',',
  NumpadEnter: 'Enter',
  ShiftLeft: 'Left Shift',
  ShiftRight: 'Right Shift',
};

export function keyName(code: string): string {
  return KEY_NAMES[code] ?? code.replace(/^(Key|Digit)/, '');
}

/** Each player's keys, and a slider for each axis that no pointer moves. */
@customElement('rt-controls-list')
export class ControlsList extends LitElement {
  static override styles = [
    baseStyles,
    css`
      dl { display: grid; grid-template-columns: auto 1fr; align-items: center; gap: 6px 12px; margin: 0; font-size: 0.8125rem; }
      dd { display: flex; flex-wrap: wrap; justify-content: end; gap: 4px; margin: 0; }
      input { width: 100%; max-width: 140px; margin: 0; }
      p { font-size: 0.75rem; }
    `,
  ];

  @property({ attribute: false }) session!: Pick<ShownSession, 'game' | 'input' | 'resume'>;
  @property({ attribute: false }) players: readonly PlayerBindings[] = [];
  /** Without a picture there is nothing to point at. */
  @property({ type: Boolean }) hasPicture = false;

  override render(): TemplateResult {
    const isShared = this.players.length > 1;
    return html`<div class="stack">
      ${this.players.map(
        (bindings, player) =>
          html`${isShared ? html`<h3>Player ${player + 1}</h3>` : nothing}${this.renderPlayer(bindings, player)}`,
      )}
      <p class="muted">${isShared ? 'Gamepads work too, one for each player in order.' : 'A gamepad works too.'}</p>
    </div>`;
  }

  private renderPlayer(bindings: PlayerBindings, player: number): TemplateResult {
    const { input, game } = this.session;
    const pointer = this.hasPicture ? bindings.pointer : undefined;
    const buttons = Object.entries(bindings.keys).map(([button, codes]) => {
      const names = [...new Set(codes.map(keyName)), ...(pointer?.button === button ? ['Click'] : [])];
      return html`<dt>${formatName(button)}</dt><dd>${names.map((name) => html`<kbd>${name}</kbd>`)}</dd>`;
    });
    const axes = Object.entries(game.input.axes).map(([axis, { min, max }]) => {
      const slide = (event: Event): void => {
        input.moveAxis(player, axis, (event.target as HTMLInputElement).valueAsNumber);
        this.session.resume();
      };
      const slider = html`<input type="range" aria-label=${formatName(axis)} min=${min} max=${max}
        .value=${String(input.axis(player, axis))} @input=${slide} />`;
      return html`<dt>${formatName(axis)}</dt><dd>${axis === pointer?.x || axis === pointer?.y ? html`<kbd>Pointer</kbd>` : slider}</dd>`;
    });
    return html`<dl>${buttons}${axes}</dl>`;
  }
}
