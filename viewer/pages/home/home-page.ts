import { css, html, nothing, type TemplateResult } from 'lit';
import { customElement } from 'lit/decorators.js';
import { CalendarDays, ChartColumn, Play, Trophy } from 'lucide';
import type { GameInfo, ReplayPage } from '../../../server/protocol/types.ts';
import { api } from '../../client/api.ts';
import { cardGridStyles } from '../../parts/cards/replay-card.ts';
import { icon } from '../../ui/icon.ts';
import { Load } from '../../ui/load.ts';
import { Page, setTitle } from '../../ui/page.ts';
import { baseStyles } from '../../ui/styles.ts';
import './game-cover.ts';
import './input-roll.ts';

@customElement('rt-home-page')
export class HomePage extends Page {
  static override styles = [
    baseStyles,
    cardGridStyles,
    css`
      .page { gap: clamp(28px, 4vw, 44px); }
      .hero { display: grid; grid-template-columns: minmax(0, 6fr) minmax(0, 5fr); align-items: center; gap: 20px 48px; }
      h1 { font-size: clamp(2rem, 4.4vw, 3.1rem); line-height: 1.05; letter-spacing: -0.04em; }
      h1 span { display: block; color: var(--rt-accent); }
      .hero p { max-width: 34em; margin-top: 14px; text-wrap: pretty; font-size: 1.0625rem; }
      .games { grid-template-columns: repeat(auto-fill, minmax(min(100%, 300px), 1fr)); }
      .game { display: flex; flex-direction: column; overflow: hidden; }
      .cover { position: relative; display: block; aspect-ratio: 16 / 9; background: var(--rt-screen); color: var(--rt-on-screen); }
      .about { display: flex; flex: 1; flex-direction: column; gap: 6px; padding: 16px; }
      .about header { display: flex; align-items: center; justify-content: space-between; gap: 8px; }
      .about a.badge { min-height: 26px; text-decoration: none; }
      .about h3 { font-size: 1.125rem; letter-spacing: -0.015em; }
      .about p { font-size: 0.875rem; overflow-wrap: anywhere; }
      .about .row { margin-top: auto; padding-top: 10px; gap: 4px; }
      .about .quiet { padding: 0 8px; }
      @media (max-width: 800px) { .hero { grid-template-columns: minmax(0, 1fr); } rt-input-roll { display: none; } }
    `,
  ];

  private readonly games = new Load<GameInfo[]>(this);
  private readonly shipped = new Load<ReplayPage>(this);

  override connectedCallback(): void {
    super.connectedCallback();
    setTitle('');
    void this.games.start(() => api().listGames());
    void this.shipped.start(() => api().listReplays({ scope: 'shipped' }));
  }

  override render(): TemplateResult {
    const replays = this.shipped.latest?.replays ?? [];
    const shipped = html`<section class="stack" aria-labelledby="watch">
      <h2 id="watch" class="label">Watch a replay</h2>
      <ul class="cards">${replays.map((replay) => html`<li><rt-replay-card .replay=${replay}></rt-replay-card></li>`)}</ul>
    </section>`;
    return html`<div class="page stack">
      <div class="hero">
        <div>
          <h1>Play it once. <span>Keep every tick.</span></h1>
          <p class="muted">
            There is no record button. Each game you play becomes a link that anyone can watch, rewind, compare, or take
            over from any moment.
          </p>
        </div>
        <rt-input-roll></rt-input-roll>
      </div>
      <section class="stack" aria-labelledby="play">
        <h2 id="play" class="label">Play a game</h2>
        ${this.games.failure('The games did not load')}
        <ul class="cards games">${this.games.latest?.map(renderGame)}</ul>
      </section>
      ${replays.length > 0 ? shipped : nothing}
    </div>`;
  }
}

function renderGame(game: GameInfo): TemplateResult {
  const { id, title, description, buildError } = game;
  return html`<li class="game card">
    <a class="cover" href="/play/${id}" tabindex="-1" aria-hidden="true"><rt-game-cover .game=${game}></rt-game-cover></a>
    <div class="about">
      <header>
        <h3>${title} ${buildError ? html`<span class="badge danger">Build failed</span>` : nothing}</h3>
        <a class="badge accent" ?hidden=${game.captured} href="/play/${id}?daily" aria-label="${title} daily seed">${icon(CalendarDays)}Daily seed</a>
      </header>
      <p class="muted">${description}</p>
      <div class="row">
        <a class="button primary" href="/play/${id}" aria-label="Play ${title}">${icon(Play)}Play</a>
        <a class="button quiet" ?hidden=${game.captured} href="/leaderboard/${id}" aria-label="${title} leaderboard">${icon(Trophy)}Leaderboard</a>
        <a class="button quiet" href="/insights/${id}" aria-label="${title} insights">${icon(ChartColumn)}Insights</a>
      </div>
    </div>
  </li>`;
}
