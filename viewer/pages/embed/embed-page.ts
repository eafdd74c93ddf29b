import { css, html, type TemplateResult } from 'lit';
import { customElement } from 'lit/decorators.js';
import { ExternalLink } from 'lucide';
import { renderNotices } from '../../parts/viewing/notices.ts';
import { icon } from '../../ui/icon.ts';
import { baseStyles } from '../../ui/styles.ts';
import '../../parts/player/player.ts';
import { ReplayPage } from '../../parts/player/replay-page.ts';
import type { PanelName, Workbench } from '../../parts/viewing/workbench.ts';

/** `/embed/:id`: the player alone, filling a frame on another site. */
@customElement('rt-embed-page')
export class EmbedPage extends ReplayPage {
  static override styles = [
    baseStyles,
    css`
      :host { display: flex; flex-direction: column; height: 100dvh; }
      rt-player { flex: 1; min-height: 0; }
    `,
  ];

  private readonly autoplay = new URLSearchParams(location.search).has('autoplay');

  protected usualPanels(): PanelName[] {
    return [];
  }

  protected playsAtOnce(): boolean {
    return this.autoplay;
  }

  protected renderBench(bench: Workbench): TemplateResult {
    const { id, title } = bench.viewing.info;
    const path = `/r/${encodeURIComponent(id)}`;
    const carryTick = ({ currentTarget }: Event): void => {
      bench.viewing.playhead.pause();
      (currentTarget as HTMLAnchorElement).href = path + bench.query();
    };
    return html`<h1 class="visually-hidden">${title}</h1>
      ${renderNotices(bench)}
      <rt-player .bench=${bench}>
        <a class="button quiet square" href=${path} target="_blank" aria-label="Open in Retick" title="Open in Retick" @click=${carryTick}>${icon(ExternalLink)}</a>
      </rt-player>`;
  }
}
