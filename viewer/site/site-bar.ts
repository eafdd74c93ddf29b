import { css, html, LitElement, nothing, type TemplateResult } from 'lit';
import { customElement, property } from 'lit/decorators.js';
import { CloudCheck, CloudOff, Flag } from 'lucide';
import { formatClock } from '../../engine/base/index.ts';
import type { LiveSession } from '../client/live-session.ts';
import type { SiteRecording } from '../client/site-recording.ts';
import { renderTools, tool } from '../pages/play/play-tools.ts';
import type { Speaker } from '../stage/speaker.ts';
import { icon } from '../ui/icon.ts';
import { baseStyles } from '../ui/styles.ts';
import './waiting-runs.ts';

/** One line above a built site's game: its name, how the run is kept, and its tools. It fires `full-screen`. */
@customElement('rt-site-bar')
export class SiteBar extends LitElement {
  static override styles = [
    baseStyles,
    css`
      :host { display: flex; align-items: center; gap: 2px; height: 44px; padding: 0 6px 0 14px; white-space: nowrap; }
      /* On a phone the title gives way first, and then the words beside the upload's icon. */
      h1 { flex-shrink: 1000; margin-right: 10px; overflow: hidden; font-size: 0.95rem; text-overflow: ellipsis; }
      [role='status'] { margin: 0 auto 0 8px; color: var(--rt-muted); font-size: 0.75rem; min-width: 1.2em; overflow: hidden; text-overflow: ellipsis; }
    `,
  ];

  /** Both change in place, so any update of the page is news. */
  @property({ attribute: false, hasChanged: () => true }) session!: LiveSession;
  @property({ attribute: false }) recording!: SiteRecording;
  @property({ attribute: false }) speaker!: Speaker;
  /** Without it, the browser's storage is left alone. */
  @property({ attribute: false }) hasConsent = false;

  override render(): TemplateResult {
    const { session } = this;
    const { phase, game, recorder } = session;
    const isRecorded = phase === 'playing' && this.recording.standing.state !== 'off';
    const waiting = html`<rt-waiting-runs .recording=${this.recording} .tickRate=${game.tickRate}></rt-waiting-runs>`;
    return html`<h1>${game.title}</h1>
      <span class="badge mono ${isRecorded ? 'live' : ''}" role="timer">${formatClock(recorder.ticks, game.tickRate)}</span>
      <span role="status" aria-label="Upload">${this.renderSaving()}</span>
      ${this.hasConsent && phase !== 'playing' ? waiting : nothing}
      ${renderTools(this)}
      ${tool('End run', Flag, () => session.finish(), phase === 'ready' || phase === 'ended')}`;
  }

  private renderSaving(): TemplateResult | typeof nothing {
    const { state, message } = this.recording.standing;
    if (state === 'off' || state === 'ready') return nothing;
    if (state === 'saved' || state === 'sending')
      return html`${icon(CloudCheck)} ${state === 'saved' ? 'Saved' : 'Saving'}`;
    return html`<span title=${message ?? nothing}>${icon(CloudOff)} Not sent</span>`;
  }
}
