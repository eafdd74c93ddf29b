import { css, html, LitElement, nothing, type TemplateResult } from 'lit';
import { customElement, property } from 'lit/decorators.js';
import { CloudCheck, CloudOff, Flag, Link } from 'lucide';
import { formatClock } from '../../../engine/base/index.ts';
import type { Upload } from '../../client/upload.ts';
import type { Speaker } from '../../stage/speaker.ts';
import { copyLink } from '../../ui/copy-link.ts';
import { icon } from '../../ui/icon.ts';
import { baseStyles } from '../../ui/styles.ts';
import { renderTools } from './play-tools.ts';
import type { Session } from './run.ts';

/** Above the picture: the recording's status, and the page's own buttons. It fires `full-screen`. */
@customElement('rt-play-bar')
export class PlayBar extends LitElement {
  static override styles = [
    baseStyles,
    css`
      :host { display: flex; flex-wrap: wrap; align-items: center; gap: 6px 14px; }
      h1 { font-size: 1.25rem; }
      .tools { gap: 2px; margin-left: auto; }
      /* The picture would jump if the bar wrapped only during play. */
      .state { flex: 1 0 0; flex-wrap: nowrap; min-width: 15em; white-space: nowrap; }
      .dot { width: 7px; height: 7px; border-radius: 50%; background: currentColor; }
      .saved, .rate { color: var(--rt-muted); font-size: 0.75rem; }
      /* An upright phone has just the width for one line of tools. */
      @media (max-width: 420px) {
        .tools button { padding-inline: 6px; }
        .tools .square { width: 32px; padding: 0; }
      }
      /* A phone on its side has no height for a second line. */
      @media (max-height: 500px) and (min-width: 640px) {
        :host, .tools { flex-wrap: nowrap; white-space: nowrap; }
        h1 { overflow: hidden; text-overflow: ellipsis; }
      }
    `,
  ];

  /** Both change in place, so any update of the page is news. */
  @property({ attribute: false, hasChanged: () => true }) session!: Session;
  @property({ attribute: false }) upload!: Upload;
  @property({ attribute: false }) speaker: Speaker | undefined;
  @property({ attribute: false }) framesASecond: number | undefined;

  override render(): TemplateResult {
    const { session, upload } = this;
    const { phase, game, recorder } = session;
    const isRunning = phase === 'playing' || phase === 'paused';
    const clock = formatClock(recorder.ticks, game.tickRate);
    return html`<h1>${game.title}</h1>
      <div class="state row">
        ${
          phase === 'playing'
            ? html`<span class="badge live mono" role="timer" aria-label="Recorded"><span class="dot"></span>${clock}</span>`
            : html`<span class="badge mono">${phase === 'ready' ? 'Ready' : clock}</span>`
        }
        <span role="status" aria-label="Upload">${this.renderSaving()}</span>
        ${phase === 'playing' && this.framesASecond ? html`<span class="rate mono" aria-hidden="true">${this.framesASecond} FPS</span>` : nothing}
      </div>
      <div class="tools row">
        ${renderTools(this)}
        ${
          phase === 'ended'
            ? nothing
            : html`<button class="quiet" ?disabled=${upload.record.chunkCount === 0} @click=${() => copyLink(`/r/${upload.id}`)}>${icon(Link)}Copy link</button>
              <button class="quiet" ?disabled=${!isRunning} @click=${() => session.finish()}>${icon(Flag)}End run</button>`
        }
      </div>`;
  }

  private renderSaving(): TemplateResult | typeof nothing {
    const { trouble, isSaved, record } = this.upload;
    if (this.upload.isDiscarded) return html`<span class="badge warning">${icon(CloudOff)}Deleted</span>`;
    if (trouble && !isSaved) return html`<span class="badge warning">${icon(CloudOff)}Unsaved</span>`;
    if (record.chunkCount === 0) return nothing;
    return html`<span class="saved">${icon(CloudCheck)} ${this.upload.isLagging ? 'Saving' : 'Saved'}</span>`;
  }
}
