import { html, type PropertyValues, type TemplateResult } from 'lit';
import { state } from 'lit/decorators.js';
import { Follow } from '../../ui/follow.ts';
import { Page, setTitle } from '../../ui/page.ts';
import { renderFailure } from '../viewing/notices.ts';
import { Viewing } from '../viewing/viewing.ts';
import { type PanelName, Workbench } from '../viewing/workbench.ts';

/** What the watching page and the embedded player share: opening a replay, following the address, and closing. */
export abstract class ReplayPage extends Page<'id'> {
  @state() protected bench: Workbench | undefined;
  @state() private failure: { error: unknown } | undefined;
  private shownTitle: string | undefined;
  private closing = new AbortController();

  constructor() {
    super();
    new Follow(this, () => this.bench, 'change');
    new Follow(this, () => this.bench?.viewing, 'change');
  }

  protected abstract usualPanels(): PanelName[];
  /** Whether a link without a tick plays at once. */
  protected abstract playsAtOnce(): boolean;
  protected abstract renderBench(bench: Workbench): TemplateResult;

  override connectedCallback(): void {
    super.connectedCallback();
    void this.open();
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    this.closing.abort();
  }

  override willUpdate(changed: PropertyValues): void {
    if (changed.has('query') && !changed.has('bench')) this.bench?.open(this.query, this.playsAtOnce());
    const title = this.bench?.viewing.info.title;
    if (title !== undefined && title !== this.shownTitle) setTitle(title);
    this.shownTitle = title;
  }

  override render(): TemplateResult {
    if (this.failure) return renderFailure(this.failure.error, this.params.id, () => this.open());
    if (this.bench) return this.renderBench(this.bench);
    return html`<rt-message page heading="Opening the replay"></rt-message>`;
  }

  protected openViewing(signal: AbortSignal): Promise<Viewing> {
    return Viewing.open(this.params.id, signal);
  }

  private async open(): Promise<void> {
    this.closing.abort();
    this.closing = new AbortController();
    this.failure = undefined;
    const { signal } = this.closing;
    try {
      const viewing = await this.openViewing(signal);
      const bench = new Workbench(viewing, this.usualPanels(), signal);
      bench.open(this.query, this.playsAtOnce());
      viewing.start();
      viewing.addEventListener('moment', () => this.requestUpdate(), { once: true });
      this.bench = bench;
    } catch (error) {
      if (!signal.aborted) this.failure = { error };
    }
  }
}
