import { css, html, nothing, type TemplateResult } from 'lit';
import { customElement, property } from 'lit/decorators.js';
import { styleMap } from 'lit/directives/style-map.js';
import { toJson } from '../../../engine/base/index.ts';
import '../../stage/stage.ts';
import { formatNumber } from '../../ui/format.ts';
import { baseStyles } from '../../ui/styles.ts';
import { isUnfinished, type Side } from './comparison.ts';
import { Panel, panelStyles, sideTag } from './panel.ts';
import { choose, type Settings } from './settings.ts';

const MAX_WORLD_TEXT_LENGTH = 20_000;

/** The two pictures, side by side or one over the other. */
@customElement('rt-screens')
export class Screens extends Panel {
  static override styles = [
    baseStyles,
    panelStyles,
    css`
      :host { display: grid; grid-template-rows: auto minmax(0, 1fr) auto; position: relative; }
      .captions, .pictures { display: grid; grid-template-columns: repeat(2, minmax(0, 1fr)); gap: 2px; }
      .caption { padding: 8px 14px; gap: 0 8px; font-size: 0.875rem; }
      .name { flex: 0 1 auto; min-width: 0; max-width: calc(100% - 28px); overflow: hidden; text-overflow: ellipsis; white-space: nowrap; color: inherit; font-weight: 600; }
      a.name:not(:hover) { text-decoration: none; }
      .score { margin-left: auto; white-space: nowrap; }
      .pictures { min-height: 0; background: var(--rt-screen); color: var(--rt-on-screen); isolation: isolate; }
      .pictures > * { max-height: var(--tallest, 48vh); height: var(--height, auto); }
      .pictures:not(.beside) { grid-template-columns: minmax(0, 1fr); }
      .pictures:not(.beside) > * { grid-area: 1 / 1; }
      .difference > .B { mix-blend-mode: difference; }
      pre { margin: 0; padding: 12px 14px; height: 16rem; overflow: auto; font-size: 0.75rem; }
      .blend { justify-content: center; padding: 6px 14px 0; }
      .blend input { width: min(16rem, 60%); }
      .waiting { position: absolute; inset: 50% auto auto 50%; translate: -50% -50%; padding: 8px 14px; }
      @media (max-width: 640px) {
        .caption { align-content: start; padding: 6px 10px; }
        .detail { display: none; }
        .score { display: flex; flex: 100%; flex-wrap: wrap; align-items: baseline; gap: 2px 4px; margin: 0; }
        .badge { order: 1; }
        .pictures.beside.wide { grid-template-columns: minmax(0, 1fr); }
        .beside.wide > * { box-sizing: content-box; width: auto; border-left: 4px solid var(--side); }
      }
    `,
  ];

  @property() layout: Settings['layout'] = 'beside';
  @property({ type: Number }) blend = 50;

  override render(): TemplateResult {
    const { sides, playhead } = this.comparison;
    const layout = sides[0].picture ? this.layout : 'beside';
    const { width = 1, height = 1 } = sides[0].picture?.view ?? {};
    const percent = Math.floor((100 * playhead.readyTick) / playhead.tick);
    return html`<div class="captions">${sides.map((side, index) => this.renderCaption(side, index))}</div>
      <div class="pictures ${layout} ${width > 1.2 * height ? 'wide' : ''}">
        ${sides.map((side, index) => this.renderPicture(side, index, layout === 'overlay' && index === 1))}
      </div>
      ${layout === 'overlay' ? this.renderBlend() : nothing}
      ${playhead.tick > playhead.readyTick ? html`<p class="waiting card small" role="status">Playing up to this tick: ${percent}%</p>` : nothing}`;
  }

  private renderCaption(side: Side, index: number): TemplateResult {
    const { name, label, detail, href, simulation } = side;
    const { moments, playhead, shiftTicks } = this.comparison;
    const moment = moments?.[index];
    const hasEnded = playhead.tick + index * shiftTicks > simulation.progress.lastTick;
    return html`<div class="caption row" role="group" aria-label="Side ${name}">
      ${sideTag(name)}
      ${href ? html`<a class="name" href=${href}>${label}</a>` : html`<span class="name">${label}</span>`}
      <span class="detail muted small">${detail}</span>
      <span class="score small">
        ${hasEnded ? html`<span class="badge">${isUnfinished(side) ? 'No more saved' : 'Ended'}</span>` : nothing}
        <span class="muted">Score</span> <span class="mono">${formatNumber(moment?.outcome.score ?? 0)}</span>
      </span>
    </div>`;
  }

  private renderPicture({ name, picture }: Side, index: number, isBlended: boolean): TemplateResult {
    const state = this.comparison.moments?.[index]?.state;
    if (!picture) {
      const world = JSON.stringify(toJson(state?.world), null, 2)?.slice(0, MAX_WORLD_TEXT_LENGTH);
      return html`<pre role="region" tabindex="0" aria-label="World of ${name}">${world}</pre>`;
    }
    return html`<rt-stage class=${name} style=${styleMap({ opacity: isBlended ? this.blend / 100 : 1 })}
      .picture=${picture} .state=${state} label="Picture of ${name}"></rt-stage>`;
  }

  private renderBlend(): TemplateResult {
    const blend = ({ target }: Event): void => {
      choose(this, { blend: (target as HTMLInputElement).valueAsNumber });
    };
    return html`<div class="blend row">
      ${sideTag('A')}<input type="range" aria-label="Blend from A to B" step="5" .value=${String(this.blend)} @input=${blend} />${sideTag('B')}
    </div>`;
  }
}
