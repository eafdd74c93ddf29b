import { type CSSResult, css, html, LitElement, nothing, type TemplateResult } from 'lit';
import { customElement, property, state } from 'lit/decorators.js';
import { Film, Play } from 'lucide';
import { formatClock } from '../../../engine/base/index.ts';
import type { ReplayInfo } from '../../../server/protocol/types.ts';
import { replayPath } from '../../client/api.ts';
import { formatNumber, formatPlayer, formatWinner } from '../../ui/format.ts';
import { icon } from '../../ui/icon.ts';
import { baseStyles } from '../../ui/styles.ts';

export const cardGridStyles: CSSResult = css`
  .cards {
    display: grid; grid-template-columns: repeat(auto-fill, minmax(min(100%, 250px), 1fr)); gap: 18px;
    margin: 0; padding: 0; list-style: none;
  }
`;

/** A replay's picture, title and result, as one link. Its children go underneath. */
@customElement('rt-replay-card')
export class ReplayCard extends LitElement {
  static override styles = [
    baseStyles,
    css`
      :host { display: block; height: 100%; }
      .card { display: flex; flex-direction: column; height: 100%; overflow: hidden; }
      :host([selected]) .card { outline: 2px solid var(--rt-accent); }
      .top { position: relative; }
      .picture {
        position: relative; display: grid; place-items: center; aspect-ratio: 16 / 9; overflow: hidden;
        background: var(--rt-screen); color: var(--rt-on-screen); font-size: 24px;
      }
      img { position: absolute; inset: 0; width: 100%; height: 100%; object-fit: contain; }
      .play {
        position: absolute; padding: 12px; border-radius: 50%; background: #060909cc; font-size: 18px; line-height: 0;
        opacity: 0; transition: opacity 0.15s;
      }
      .top:is(:hover, :focus-within) .play { opacity: 1; }
      .length { position: absolute; right: 8px; bottom: 8px; padding: 1px 6px; border-radius: 5px; background: #060909; font-size: 0.75rem; }
      .words { display: grid; gap: 3px; padding: 12px 14px; }
      h3 { display: -webkit-box; -webkit-box-orient: vertical; -webkit-line-clamp: 2; overflow: hidden; line-height: 1.3; }
      bdi { color: var(--rt-text); font-weight: 560; overflow-wrap: anywhere; }
      strong { color: var(--rt-warning); font-weight: 620; }
      a { color: inherit; text-decoration: none; }
      a::after { content: ''; position: absolute; inset: 0; border-radius: var(--rt-radius-large); }
      a:focus-visible { outline: none; }
      a:focus-visible::after { outline: 2px solid var(--rt-accent); outline-offset: -2px; }
    `,
  ];

  @property({ attribute: false }) replay!: ReplayInfo;
  @state() private failedPicture = '';
  @state() private loadedPicture = '';

  override render(): TemplateResult {
    const { id, title, name, gameTitle, ticks, tickRate, players, outcome, playedBy, cartridge, unranked, mine } =
      this.replay;
    const picture = `${replayPath(id)}/picture.png`;
    const facts = [
      !title.includes(gameTitle) && gameTitle,
      formatWinner(this.replay) ?? (players > 1 && `${players} players`),
      outcome && `Score ${formatNumber(outcome.score)}`,
      playedBy !== 'person' && formatPlayer(playedBy),
    ];
    const line = facts.filter(Boolean).join(' · ');
    // Nobody expects someone else's bot to rank, and the first page is full of those.
    const showsRank = mine || typeof playedBy === 'string';
    return html`<div class="card">
      <div class="top">
        <div class="picture">
          ${
            cartridge?.hasView && picture !== this.failedPicture
              ? html`<img src=${picture} alt="" loading="lazy" @load=${() => (this.loadedPicture = picture)} @error=${() => (this.failedPicture = picture)} />`
              : nothing
          }
          ${picture === this.loadedPicture ? nothing : icon(Film)}
          <span class="play">${icon(Play)}</span>
          <span class="length mono">${formatClock(ticks, tickRate)}</span>
        </div>
        <div class="words">
          <h3><a href="/r/${id}">${title}</a></h3>
          <p class="muted small">${name ? html`<bdi>${name}</bdi>${line && ' · '}` : nothing}${line || nothing}</p>
          ${showsRank && unranked ? html`<p class="muted small"><strong>Unranked.</strong> ${unranked}</p>` : nothing}
        </div>
      </div>
      <slot></slot>
    </div>`;
  }
}
