import { html, type PropertyValues, type TemplateResult } from 'lit';
import { state } from 'lit/decorators.js';
import { Page, setTitle } from '../app/page.ts';
import { Follow } from '../ui/follow.ts';
import type { PanelName } from './address.ts';
import { renderFailure } from './notices.ts';
import { Session } from './session.ts';
import { Workbench } from './workbench.ts';

/** What the watching page and the embedded player share: opening a replay, following the address, and closing. */
export abstract class ReplayPage extends Page<'id'> {
  @state() protected bench: Workbench | undefined;
  @state() private failure: { error: unknown } | undefined;
  private shownTitle: string | undefined;
  private closing = new AbortController();

  constructor() {
    super();
    new Follow(this, () => this.bench, 'change');
    new Follow(this, () => this.bench?.session, 'change');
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
    const title = this.bench?.session.info.title;
    if (title !== undefined && title !== this.shownTitle) setTitle(title);
    this.shownTitle = title;
  }

  override render(): TemplateResult {
    if (this.failure) return renderFailure(this.failure.error, this.params.id, () => this.open());
    if (this.bench) return this.renderBench(this.bench);
    return html`<rt-message page heading="Opening the replay"></rt-message>`;
  }

  protected openSession(signal: AbortSignal): Promise<Session> {
    return Session.open(this.params.id, signal);
  }

  private async open(): Promise<void> {
    this.closing.abort();
    this.closing = new AbortController();
    this.failure = undefined;
    const { signal } = this.closing;
    try {
      const session = await this.openSession(signal);
      const bench = new Workbench(session, this.usualPanels(), signal);
      bench.open(this.query, this.playsAtOnce());
      session.start();
      session.addEventListener('moment', () => this.requestUpdate(), { once: true });
      this.bench = bench;
    } catch (error) {
      if (!signal.aborted) this.failure = { error };
    }
  }
}
