import { css, html, LitElement, type TemplateResult } from 'lit';
import { customElement } from 'lit/decorators.js';
import type { ExportedPage } from '../../server/protocol/types.ts';
import { type Both, Comparison, type SideSource } from '../pages/compare/comparison.ts';
import '../pages/compare/comparison-view.ts';
import { DEFAULT_SETTINGS } from '../pages/compare/settings.ts';
import { baseStyles } from '../ui/styles.ts';
import { WORKERS } from './sources.ts';

@customElement('rt-offline-comparison')
class OfflineComparison extends LitElement {
  static override styles = [baseStyles, css`.page { max-width: 1400px; padding-top: 18px; } h1 { font-size: 1.3rem; }`];

  content!: ExportedPage;
  comparison!: Comparison;

  override render(): TemplateResult {
    const { title, tick, ignore } = this.content;
    return html`<div class="page stack">
      <h1>${title}</h1>
      <rt-comparison .comparison=${this.comparison} .settings=${{ ...DEFAULT_SETTINGS, ignore }}
        .seeksDivergence=${tick === null}></rt-comparison>
    </div>`;
  }
}

export async function openComparison(content: ExportedPage, sources: Both<SideSource>): Promise<HTMLElement> {
  const comparison = await Comparison.open(sources, WORKERS);
  comparison.playhead.seek(content.tick ?? 0);
  return Object.assign(new OfflineComparison(), { content, comparison });
}
