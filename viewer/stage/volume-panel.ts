import { css, html, LitElement, type TemplateResult } from 'lit';
import { customElement, property } from 'lit/decorators.js';
import { live } from 'lit/directives/live.js';
import { formatName } from '../ui/format.ts';
import { baseStyles } from '../ui/styles.ts';
import type { Channel } from './sound/voices.ts';
import { readVolume, writeVolume } from './sound/volumes.ts';

const WIDTH = 250;
const GAP = 6;
/** With less room than this under its button, the panel opens above. */
const ROOM_BELOW = 120;

@customElement('rt-volume-panel')
class VolumePanel extends LitElement {
  static override styles = [
    baseStyles,
    css`
      :host { margin: 0; padding: 0; border: 0; overflow: visible; background: none; color: var(--rt-text); }
      .card { width: ${WIDTH}px; padding: 6px 14px; box-shadow: var(--rt-shadow); }
      label { display: grid; grid-template-columns: 4em minmax(0, 1fr) 2em; align-items: center; gap: 8px; font-size: 0.875rem; }
      input { width: 100%; min-height: 40px; margin: 0; padding: 0; border: 0; background: none; accent-color: var(--rt-accent); }
      .mono { text-align: right; }
    `,
  ];

  @property({ attribute: false }) channels: readonly Channel[] = [];

  override render(): TemplateResult {
    return html`<div class="card" role="group" aria-label="Volume">${this.channels.map((channel) => this.renderSlider(channel))}</div>`;
  }

  private renderSlider(channel: Channel): TemplateResult {
    const percent = readVolume(channel);
    const slide = ({ target }: Event): void => {
      writeVolume(channel, (target as HTMLInputElement).valueAsNumber);
      this.requestUpdate();
    };
    return html`<label>${formatName(channel)}
      <input type="range" min="0" max="100" step="5" .value=${live(String(percent))} @input=${slide} />
      <span class="mono small muted" aria-hidden="true">${percent || 'Off'}</span>
    </label>`;
  }
}

/** Gives a button its panel on the first click, and opens it. From then on the browser opens and closes it. */
export function attachVolumes(button: HTMLButtonElement, channels: readonly Channel[]): void {
  if (button.popoverTargetElement) {
    (button.popoverTargetElement as VolumePanel).channels = channels;
    return;
  }
  const panel = Object.assign(new VolumePanel(), { channels, popover: 'auto' });
  // A game would take the key as its pause, and keep the browser from closing the panel.
  const keepEscape = (event: KeyboardEvent): void => {
    if (event.key === 'Escape' && panel.matches(':popover-open')) event.stopPropagation();
  };
  panel.addEventListener('beforetoggle', ({ newState }) => {
    if (newState === 'open') addEventListener('keydown', keepEscape, true);
    else removeEventListener('keydown', keepEscape, true);
    const { top, right, bottom } = button.getBoundingClientRect();
    const left = `${Math.max(GAP, right - WIDTH)}px`;
    const isBelow = innerHeight - bottom >= ROOM_BELOW;
    panel.style.inset = isBelow
      ? `${bottom + GAP}px auto auto ${left}`
      : `auto auto ${innerHeight - top + GAP}px ${left}`;
    panel.requestUpdate();
  });
  // Beside the button, so that Tab reaches it next and full screen shows it.
  button.after(panel);
  button.popoverTargetElement = panel;
  panel.showPopover();
}
