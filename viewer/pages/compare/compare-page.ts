import { Task, TaskStatus } from '@lit/task';
import { css, html, nothing, type PropertyValues, type TemplateResult } from 'lit';
import { customElement, query, state } from 'lit/decorators.js';
import { ArrowLeftRight, Download, Link } from 'lucide';
import { messageOf } from '../../../engine/base/index.ts';
import { writeAddress } from '../../parts/viewing/address.ts';
import { copyLink } from '../../ui/copy-link.ts';
import { downloadFrom } from '../../ui/download.ts';
import { icon } from '../../ui/icon.ts';
import { Page, setTitle } from '../../ui/page.ts';
import '../../ui/message.ts';
import { baseStyles } from '../../ui/styles.ts';
import type { Comparison } from './comparison.ts';
import './comparison-view.ts';
import type { ComparisonView } from './comparison-view.ts';
import { openStored } from './open-stored.ts';

/** `/diff/:a/:b`: two stored replays, or with `against` one of them under other rules. */
@customElement('rt-compare-page')
export class ComparePage extends Page<'a' | 'b'> {
  static override styles = [
    baseStyles,
    css`
      .page { max-width: 1400px; padding-top: 18px; }
      h1.grow { flex-basis: 16rem; font-size: 1.3rem; }
      h1 span { font-weight: 500; }
      .loading { padding: 30vh 0; text-align: center; }
    `,
  ];

  @state() private comparison: Comparison | undefined;
  @state() private notes: readonly string[] = [];
  @query('rt-comparison') private shown!: ComparisonView;
  private against: string | null | undefined;
  private readonly opening = new Task(this, { task: (_, { signal }) => this.open(signal) });

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    this.opening.abort();
    this.close();
  }

  protected override willUpdate(changed: PropertyValues): void {
    if (!changed.has('query') || this.query.get('against') === this.against) return;
    this.close();
    void this.opening.run();
  }

  override render(): TemplateResult {
    const { comparison, opening } = this;
    if (opening.status === TaskStatus.ERROR) {
      return html`<rt-message page kind="error" heading="These cannot be compared">${messageOf(opening.error)}
        <button slot="actions" @click=${() => opening.run()}>Try again</button>
        <a slot="actions" class="button" href="/library">Pick others</a>
      </rt-message>`;
    }
    if (!comparison) return html`<p class="loading muted" role="status">Loading both replays…</p>`;
    const [a, b] = [this.params.a, this.params.b].map(encodeURIComponent);
    const query = (isSwapped = false): string => writeAddress(this.shown.address(isSwapped));
    const carryAddress = ({ currentTarget }: Event): void => {
      (currentTarget as HTMLAnchorElement).search = query(true);
    };
    // Any click may lead to another page, and Back should then return to this tick.
    return html`<div class="page stack" @click=${{ handleEvent: () => this.shown.addressBar.save(), capture: true }}>
      <div class="row">
        <h1 class="grow">Comparison <span class="muted">${comparison.sides[0].simulation.game.title}</span></h1>
        <div class="row">
          ${this.against ? nothing : html`<a class="button" href="/diff/${b}/${a}" @pointerdown=${carryAddress} @click=${carryAddress}>${icon(ArrowLeftRight)}Swap</a>`}
          <button title="One HTML file that plays offline" @click=${() => downloadFrom(`/api/diff/${a}/${b}/export.html${query()}`)}>${icon(Download)}Export</button>
          <button class="primary" @click=${() => copyLink(location.pathname + query())}>${icon(Link)}Copy link</button>
        </div>
      </div>
      ${this.notes.map((text) => html`<rt-message kind="warning">${text}</rt-message>`)}
      <rt-comparison .comparison=${comparison} .query=${this.query}></rt-comparison>
    </div>`;
  }

  private async open(signal: AbortSignal): Promise<void> {
    this.close();
    this.against = this.query.get('against');
    setTitle('Comparison');
    const { comparison, notes } = await openStored(this.params.a, this.params.b, this.against);
    if (signal.aborted) return comparison.close();
    Object.assign(this, { comparison, notes });
    setTitle(comparison.sides.map(({ label }) => label).join(' and '));
  }

  private close(): void {
    this.comparison?.close();
    this.comparison = undefined;
  }
}
