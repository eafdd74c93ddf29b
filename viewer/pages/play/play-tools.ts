import { html, type LitElement, nothing, type TemplateResult } from 'lit';
import { type IconNode, Maximize, Pause, Play, Volume2, VolumeX } from 'lucide';
import type { Speaker } from '../../stage/speaker.ts';
import { volumeButton } from '../../stage/volume-button.ts';
import { icon } from '../../ui/icon.ts';
import type { Session } from './run.ts';

/** Pause, sound and full screen. The last makes the bar fire `full-screen`. */
export function renderTools(bar: LitElement & { session: Session; speaker: Speaker | undefined }): TemplateResult {
  const { session, speaker } = bar;
  const { phase } = session;
  return html`${phase === 'paused' ? tool('Go on', Play, () => session.resume()) : tool('Pause', Pause, () => session.pause(), phase !== 'playing')}
    ${renderScreenTools(speaker, bar, () => bar.dispatchEvent(new Event('full-screen')))}`;
}

/** Sound and full screen, which an online match has too. */
export function renderScreenTools(speaker: Speaker | undefined, host: LitElement, fill: () => unknown): TemplateResult {
  const toggleMute = (): void => {
    speaker!.muted = !speaker!.muted;
    host.requestUpdate();
  };
  return html`${speaker?.hasSounds ? tool(speaker.muted ? 'Unmute' : 'Mute', speaker.muted ? VolumeX : Volume2, toggleMute) : nothing}
    ${volumeButton(speaker)}
    ${document.fullscreenEnabled ? tool('Full screen', Maximize, fill) : nothing}`;
}

export function tool(label: string, shape: IconNode, run: () => unknown, disabled = false): TemplateResult {
  return html`<button class="quiet square" aria-label=${label} title=${label} ?disabled=${disabled} @click=${run}>${icon(shape)}</button>`;
}
