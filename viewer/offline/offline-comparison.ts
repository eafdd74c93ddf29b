import { css, html, type TemplateResult } from 'lit';
import { customElement } from 'lit/decorators.js';
import type { ExportedPage } from '../../server/protocol/types.ts';
import { type Both, Comparison, type SideSource } from '../pages/compare/comparison.ts';
import '../pages/compare/comparison-view.ts';
import { Page } from '../ui/page.ts';
import { baseStyles } from '../ui/styles.ts';
import { WORKERS } from './sources.ts';

@customElement('rt-offline-comparison')
class OfflineComparison extends Page {
  static override styles = [baseStyles, css`.page { max-width: 1400px; padding-top: 18px; } h1 { font-size: 1.3rem; }`];

  content!: ExportedPage;
  comparison!: Comparison;

  override render(): TemplateResult {
    return html`<div class="page stack">
      <h1>${this.content.title}</h1>
      <rt-comparison .comparison=${this.comparison} .query=${this.query}></rt-comparison>
    </div>`;
  }
}

export async function openComparison(content: ExportedPage, sources: Both<SideSource>): Promise<Page> {
  const comparison = await Comparison.open(sources, WORKERS);
  return Object.assign(new OfflineComparison(), { content, comparison });
}
