import { css, html, LitElement, nothing, type TemplateResult } from 'lit';
import { customElement, property, state } from 'lit/decorators.js';
import { Download, Inbox } from 'lucide';
import { formatClock } from '../../engine/base/index.ts';
import type { SessionRecord } from '../client/outbox.ts';
import type { SiteRecording } from '../client/site-recording.ts';
import { formatDate } from '../ui/format.ts';
import { icon } from '../ui/icon.ts';
import { baseStyles } from '../ui/styles.ts';

/** Offers as files the runs that the server has not taken, those of earlier visits too. It is hidden while there are none. */
@customElement('rt-waiting-runs')
export class WaitingRuns extends LitElement {
  static override styles = [
    baseStyles,
    css`
      [popover] { inset: 48px 8px auto auto; width: min(320px, 100vw - 16px); max-height: calc(100dvh - 56px); margin: 0; padding: 14px; color: inherit; white-space: normal; box-shadow: var(--rt-shadow); }
      h2 { font-size: 0.95rem; }
      ul { margin: 8px 0 0; padding: 0; list-style: none; }
      li span:first-child { flex: 1; }
    `,
  ];

  /** It changes in place, so any update of the page is news. */
  @property({ attribute: false, hasChanged: () => true }) recording!: SiteRecording;
  @property({ attribute: false }) tickRate = 60;
  @state() private runs: SessionRecord[] = [];

  override willUpdate(changed: Map<string, unknown>): void {
    if (changed.has('recording')) void this.look();
  }

  override render(): TemplateResult | typeof nothing {
    const { runs } = this;
    if (runs.length === 0) return nothing;
    const label = `${runs.length} ${runs.length === 1 ? 'run waits' : 'runs wait'} in this browser`;
    return html`<button class="quiet" popovertarget="runs" aria-label=${label} title=${label}>${icon(Inbox)}${runs.length}</button>
      <section id="runs" class="card" popover aria-label="Waiting runs">
        <h2>${label}</h2>
        <ul>${runs.map((run) => this.renderRun(run))}</ul>
      </section>`;
  }

  private renderRun(run: SessionRecord): TemplateResult {
    const { recording } = this;
    const download = async (): Promise<void> => recording.download(new Blob(await recording.queue.outbox.chunks(run)));
    return html`<li class="row">
      <span>${formatDate(run.createdAt)}</span><span class="mono muted">${formatClock(run.ticks, this.tickRate)}</span>
      <button class="quiet square" aria-label="Download" title="Download" @click=${download}>${icon(Download)}</button>
    </li>`;
  }

  private async look(): Promise<void> {
    const { outbox, connect, all } = this.recording.queue;
    const stuck = connect ? all.filter(({ trouble }) => trouble).map(({ record }) => record) : await outbox.sessions();
    this.runs = stuck.sort((a, b) => b.writtenAt - a.writtenAt);
  }
}
