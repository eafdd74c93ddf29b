import { css, html, LitElement, nothing, type TemplateResult } from 'lit';
import { customElement, property } from 'lit/decorators.js';
import { Download, Film, Link, RotateCcw } from 'lucide';
import { formatClock } from '../../engine/base/index.ts';
import { describeViewCrash } from '../../server/protocol/view-crash.ts';
import type { LiveSession } from '../client/live-session.ts';
import type { SiteRecording, UploadStanding } from '../client/site-recording.ts';
import { copyText } from '../ui/copy-link.ts';
import { formatNumber } from '../ui/format.ts';
import { icon } from '../ui/icon.ts';
import '../ui/message.ts';
import { resultStyles } from '../pages/play/result-styles.ts';
import { statusBadge } from '../ui/status-badge.ts';
import { baseStyles } from '../ui/styles.ts';
import { toast } from '../ui/toast.ts';

/** How a run on a built site ended, and where its replay is. It fires `again`. */
@customElement('rt-site-result')
export class SiteResult extends LitElement {
  static override styles = [
    baseStyles,
    resultStyles,
    css`
      :host { display: grid; place-items: center; padding: 12px; overflow: auto; background: #06090999; }
      section.card { width: min(100%, 340px); }
    `,
  ];

  @property({ attribute: false }) session!: LiveSession;
  /** It changes in place, so any update of the page is news. */
  @property({ attribute: false, hasChanged: () => true }) recording!: SiteRecording;

  override firstUpdated(): void {
    // Not a button: the player may still be hammering Space or Enter.
    this.renderRoot.querySelector('section')?.focus();
  }

  override render(): TemplateResult {
    const { recorder, game, problem, outcome } = this.session;
    const { standing, file } = this.recording;
    const { state, verdict, link, ownerLink } = standing;
    const copy = async (): Promise<unknown> => (await copyText(link!, 'Link')) && toast('Link copied.');
    const sharing = html`<a class="button" href=${ownerLink!} target="_blank" rel="noopener">${icon(Film)}Watch</a>
      <button @click=${copy}>${icon(Link)}Copy link</button>`;
    const note = noteOf(standing);
    return html`<section class="card stack" tabindex="-1" aria-label="Result">
      <header class="row">
        <h2>${outcome?.over ? 'Run complete' : 'Run ended'}</h2>
        <span role="status">${state === 'saved' ? statusBadge(verdict?.status ?? 'pending') : nothing}</span>
      </header>
      ${problem && html`<rt-message kind=${problem.kind === 'fault' ? 'error' : 'warning'}>${problem.message}</rt-message>`}
      ${verdict?.viewCrash && html`<rt-message kind="warning">${describeViewCrash(verdict.viewCrash)}</rt-message>`}
      <dl>
        <dt class="label">Score</dt><dd class="score">${outcome ? formatNumber(outcome.score) : 'None'}</dd>
        <dt class="label">Length</dt><dd class="mono">${formatClock(recorder.ticks, game.tickRate)}</dd>
      </dl>
      <div class="actions">
        <button class="primary wide" @click=${() => this.dispatchEvent(new Event('again'))}>${icon(RotateCcw)}Play again</button>
        ${state === 'saved' || state === 'sending' ? sharing : nothing}
        ${file.size > 0 ? html`<button class="wide" @click=${() => this.recording.download()}>${icon(Download)}Download the replay</button>` : nothing}
      </div>
      ${note ? html`<p class="muted small">${note}</p>` : nothing}
    </section>`;
  }
}

function noteOf({ state, message = '', isStored, verdict }: UploadStanding): string {
  if (state !== 'waiting') return message || (verdict?.unranked ? `Unranked. ${verdict.unranked}` : '');
  const place = isStored ? 'The run waits in this browser.' : 'This browser cannot keep the run, so download it now.';
  return `${message} ${place}`;
}
