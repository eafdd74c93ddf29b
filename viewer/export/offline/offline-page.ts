import { css, html, LitElement, type TemplateResult } from 'lit';
import { customElement, state } from 'lit/decorators.js';
import { messageOf } from '../../../engine/errors.ts';
import type { ExportedPage } from '../../../server/api/types.ts';
import { Comparison, type SideSource, type Workers } from '../../compare/comparison.ts';
import '../../compare/comparison-view.ts';
import { DEFAULT_SETTINGS } from '../../compare/settings.ts';
import '../../ui/message.ts';
import { baseStyles } from '../../ui/styles.ts';
import InlineWorker from './worker.ts?worker&inline';

const WORKERS: Workers = {
  simulation: () => new InlineWorker({ name: 'simulation' }),
  search: () => new InlineWorker({ name: 'search' }),
};

/** All of an exported file: a player for one side, a comparison for two. */
@customElement('rt-offline-page')
export class OfflinePage extends LitElement {
  static override styles = [baseStyles, css`.page { max-width: 1400px; padding-top: 18px; } h1 { font-size: 1.3rem; }`];

  content!: ExportedPage;
  @state() private body: TemplateResult = html`<p class="muted" role="status">Loading…</p>`;

  override connectedCallback(): void {
    super.connectedCallback();
    this.open().catch((error) => {
      this.body = html`<rt-message kind="error" heading="This file cannot be played">${messageOf(error)}</rt-message>`;
    });
  }

  override render(): TemplateResult {
    return html`<main class="page stack">
      <h1>${this.content.title}</h1>
      ${this.body}
      <p class="muted small">Exported by Retick. This file holds the game and its inputs, and needs no connection.</p>
    </main>`;
  }

  private async open(): Promise<void> {
    const { tick, ignore } = this.content;
    const [a, b] = sourcesOf(this.content);
    if (!b) {
      this.body = await openPlayer(a!, WORKERS.simulation(), tick);
      return;
    }
    const comparison = await Comparison.open([a!, b], WORKERS);
    comparison.playhead.seek(tick ?? 0);
    this.body = html`<rt-comparison .comparison=${comparison} .settings=${{ ...DEFAULT_SETTINGS, ignore }}
      .seeksDivergence=${tick === null}></rt-comparison>`;
  }
}

function sourcesOf({ sides, cartridges }: ExportedPage): SideSource[] {
  const moduleUrl = (base64: string): string => `data:text/javascript;base64,${base64}`;
  return sides.map(({ cartridge, file, ...side }) => {
    const { rules, view } = cartridges[cartridge]!;
    return {
      ...side,
      urls: { rules: moduleUrl(rules), view: view === null ? null : moduleUrl(view) },
      file: Uint8Array.from(atob(file), (byte) => byte.charCodeAt(0)),
    };
  });
}
