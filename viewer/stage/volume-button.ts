import { html, nothing, type TemplateResult } from 'lit';
import { Music } from 'lucide';
import { fetchCode } from '../ui/fetch-code.ts';
import { icon } from '../ui/icon.ts';
import type { Speaker } from './speaker.ts';

/** Opens the sliders for sounds and music. Nothing for a view that has neither. */
export function volumeButton(speaker: Speaker | undefined): TemplateResult | typeof nothing {
  if (!speaker?.channels.length) return nothing;
  const open = async ({ currentTarget }: Event): Promise<void> =>
    (await fetchCode(import('./volume-panel.ts')))?.attachVolumes(currentTarget as HTMLButtonElement, speaker.channels);
  return html`<button class="quiet square" aria-label="Volume" title="Volume" @click=${open}>${icon(Music)}</button>`;
}
