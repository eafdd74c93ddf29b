import { css, html, nothing, type TemplateResult } from 'lit';
import { customElement } from 'lit/decorators.js';
import { styleMap } from 'lit/directives/style-map.js';
import { Link } from 'lucide';
import { messageOf } from '../../../engine/base/index.ts';
import type { ImpactClass, ImpactGroup, ImpactReport } from '../../../server/protocol/types.ts';
import { api, RequestError } from '../../client/api.ts';
import { copyLink } from '../../ui/copy-link.ts';
import { formatDate, formatNumber } from '../../ui/format.ts';
import { icon } from '../../ui/icon.ts';
import { Load } from '../../ui/load.ts';
import { Page, setTitle } from '../../ui/page.ts';
import '../../ui/message.ts';
import { baseStyles } from '../../ui/styles.ts';
import { CLASSES, classStyles, formatShare } from './classes.ts';
import './field-card.ts';
import './onset-plot.ts';

const POLL_MILLISECONDS = 1500;
/** A large report takes the server a while to add up, so it is asked less often. */
const POLL_TIME_SHARE = 0.1;

/** `/impact/:id`: what a rule change does to the stored replays. It fills in while the report runs. */
@customElement('rt-impact-page')
export class ImpactPage extends Page<'id'> {
  static override styles = [
    baseStyles,
    classStyles,
    css`
      .page { max-width: 1000px; gap: 16px; }
      header .grow { flex-basis: 18rem; gap: 6px; overflow-wrap: anywhere; }
      .panel { padding: 16px; gap: 16px; }
      .bar { display: flex; gap: 2px; height: 12px; overflow: hidden; border-radius: 6px; background: var(--rt-sunken); }
      .bar div { min-width: 3px; background: var(--tone); }
      dl { display: grid; grid-template-columns: repeat(auto-fit, minmax(8.5rem, 1fr)); gap: 16px; margin: 0; }
      dt { font-size: 0.875rem; font-weight: 560; }
      dd { margin: 0; }
      strong { font-size: 1.75rem; font-weight: 660; letter-spacing: -0.02em; }
      .groups { margin-top: 12px; }
      .loading { padding: 30vh 0; text-align: center; }
    `,
  ];

  private readonly report = new Load<ImpactReport>(this);
  private timer: ReturnType<typeof setTimeout> | undefined;

  override connectedCallback(): void {
    super.connectedCallback();
    setTitle('Impact report');
    void this.load();
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    clearTimeout(this.timer);
  }

  override render(): TemplateResult {
    const { latest: report, error } = this.report;
    const failure = error === undefined ? undefined : describeFailure(error);
    if (!report && failure) {
      return html`<rt-message page kind="error" heading="This report cannot be shown">${failure}
        <button slot="actions" @click=${this.load}>Try again</button>
      </rt-message>`;
    }
    if (!report) return html`<p class="loading muted" role="status">Loading the report…</p>`;
    const { done, total, changed } = report;
    return html`<div class="page stack">
      ${renderHeader(report)}
      ${failure ? html`<rt-message kind="error">${failure}</rt-message>` : nothing}
      ${
        done < total
          ? html`<rt-message>${formatNumber(done)} of ${formatNumber(total)} replays have run so far. If this stands still, run the same command again to resume.</rt-message>`
          : nothing
      }
      ${renderCounts(report)}
      ${
        changed > 0
          ? html`<section class="card panel stack">
              <h2>When they begin</h2>
              <rt-onset-plot .report=${report}></rt-onset-plot>
            </section>
            <rt-message kind="warning">${report.caveat}</rt-message>`
          : nothing
      }
      ${renderGroups(report)}
    </div>`;
  }

  /** Asks again after a pause until the report is complete, even if one request fails. */
  private async load(): Promise<void> {
    const askedAt = performance.now();
    await this.report.start(() => api().getImpactReport(this.params.id));
    const { latest } = this.report;
    if (!this.isConnected || !latest || latest.done === latest.total) return;
    const pause = Math.max(POLL_MILLISECONDS, (performance.now() - askedAt) / POLL_TIME_SHARE);
    this.timer = setTimeout(() => this.load(), pause);
  }
}

function describeFailure(error: unknown): string {
  const isMalformed = error instanceof RequestError && error.status === 400;
  return isMalformed ? 'This is not the link of a report. Check that all of it was copied.' : messageOf(error);
}

function renderHeader({
  id,
  gameTitle,
  against,
  selection,
  ignore,
  changed,
  done,
  createdAt,
}: ImpactReport): TemplateResult {
  return html`<header class="row">
    <div class="grow stack">
      <p class="label">Impact report · ${gameTitle}</p>
      <h1>${formatNumber(changed)} of ${formatNumber(done)} ${done === 1 ? 'replay' : 'replays'} changed</h1>
      <p class="muted small">
        Rules ${against.version} (<code>${against.hash.slice(0, 12)}</code>), run on ${selection} · ${formatDate(createdAt)}
        ${ignore.length > 0 ? html` · ignoring <code>${ignore.join(', ')}</code>` : nothing}
      </p>
    </div>
    <button @click=${() => copyLink(`/impact/${id}`)}>${icon(Link)}Copy link</button>
  </header>`;
}

function renderCounts({ counts, total, done }: ImpactReport): TemplateResult {
  const kinds = (Object.keys(CLASSES) as ImpactClass[]).filter((kind) => kind !== 'skipped' || counts.skipped > 0);
  return html`<section class="card panel stack" aria-label="Replays by class">
    <div class="bar">
      ${kinds
        .filter((kind) => counts[kind] > 0)
        .map(
          (kind) => html`<div class=${kind} style=${styleMap({ width: `${(100 * counts[kind]) / total}%` })}></div>`,
        )}
    </div>
    <dl>
      ${kinds.map(
        (kind) => html`<div class=${kind}>
          <dt><span class="dot"></span> ${CLASSES[kind].name}</dt>
          <dd><strong>${formatNumber(counts[kind])}</strong> <span class="muted small">${formatShare(counts[kind], done)}</span></dd>
          <dd class="muted small">${CLASSES[kind].meaning}</dd>
        </div>`,
      )}
    </dl>
  </section>`;
}

function renderGroups({ groups, moreGroups, tickRate }: ImpactReport): TemplateResult | typeof nothing {
  if (groups.length === 0) return nothing;
  const byField = new Map<string, ImpactGroup[]>();
  for (const group of groups) {
    const key = `${group.class} ${group.field}`;
    byField.set(key, [...(byField.get(key) ?? []), group]);
  }
  return html`<section class="groups stack">
    <h2>By first field and machine state</h2>
    ${[...byField.values()].map((ofField) => html`<rt-field-card .groups=${ofField} .tickRate=${tickRate}></rt-field-card>`)}
    ${moreGroups > 0 ? html`<p class="muted small">Smaller groups left out: ${formatNumber(moreGroups)}.</p>` : nothing}
  </section>`;
}
