import { css, html, nothing, type PropertyValues, type TemplateResult } from 'lit';
import { customElement } from 'lit/decorators.js';
import { ChartColumn, Play } from 'lucide';
import { formatClock } from '../../../engine/base/index.ts';
import type { GameInfo, Leaderboard, ReplayInfo } from '../../../server/protocol/types.ts';
import { api } from '../../client/api.ts';
import { showMore } from '../../parts/cards/paging.ts';
import { formatDate, formatNumber } from '../../ui/format.ts';
import { icon } from '../../ui/icon.ts';
import { Load } from '../../ui/load.ts';
import { navigate, Page, setTitle } from '../../ui/page.ts';
import { QueryReader } from '../../ui/query-reader.ts';
import { seatCounts, seatsField } from '../../ui/seats-field.ts';
import { selectField } from '../../ui/select.ts';
import { baseStyles } from '../../ui/styles.ts';

const PODIUM = 3;

@customElement('rt-leaderboard-page')
export class LeaderboardPage extends Page<'game'> {
  static override styles = [
    baseStyles,
    css`
      .page { max-width: 860px; gap: 20px; }
      .head { align-items: end; gap: 12px; }
      .head > div:first-child { flex: 1 0 12em; }
      .empty { padding: 56px 20px; text-align: center; }
      table { width: 100%; border-collapse: collapse; }
      th { text-align: left; }
      th, td { padding: 12px 14px; white-space: nowrap; }
      td { border-top: 1px solid var(--rt-border); }
      td.run { width: 100%; white-space: normal; overflow-wrap: anywhere; font-weight: 560; }
      .figure { text-align: right; }
      .rank { display: inline-grid; place-items: center; min-width: 28px; height: 28px; border-radius: 14px; }
      .podium { background: var(--rt-accent-soft); color: var(--rt-accent); font-weight: 700; }
      @media (max-width: 640px) { .date { display: none; } th, td { padding-inline: 9px; } }
    `,
  ];

  private readonly game = new Load<GameInfo>(this);
  private readonly list = new Load<Leaderboard>(this);

  override willUpdate(changed: PropertyValues): void {
    if (!changed.has('query')) return;
    void this.game.start(async () => {
      const game = await api().getGame(this.params.game);
      setTitle(`${game.title} leaderboard`);
      await this.list.start(() => this.fetchPage(game));
      return game;
    });
  }

  override render(): TemplateResult {
    const game = this.game.latest;
    if (!game) return html`<div class="page">${this.game.failure('The leaderboard did not load')}</div>`;
    const { versions, version: shown, reader } = this.readQuery(game);
    const choices = versions.map((version) => [String(version), `Version ${version}`] as const);
    const board = this.list.latest;
    if (board) reader.choice('players', seatCounts(board.seats).map(String));
    const seated = board && board.players > board.seats.min ? `players=${board.players}` : '';
    return html`<div class="page stack">
      <div class="head row">
        <div><p class="label">Leaderboard</p><h1>${game.title}</h1></div>
        ${board ? seatsField(board.seats, board.players, (players) => navigate(`?version=${shown}&players=${players}`)) : nothing}
        ${selectField('Rules', choices, String(shown), (version) => navigate(`?version=${version}`))}
        <a class="button" href="/insights/${game.id}">${icon(ChartColumn)}Insights</a>
        <a class="button primary" href="/play/${game.id}${seated && `?${seated}`}">${icon(Play)}Play</a>
      </div>
      ${reader.notice()} ${this.game.failure('The leaderboard did not load')} ${this.list.failure('The runs did not load')}
      ${this.list.latest ? this.renderRuns(this.list.latest.replays) : nothing}
      ${showMore(this.list, (cursor) => this.fetchPage(game, cursor))}
      <p class="muted small">
        The server played each of these runs again from its inputs, and the score is the one that it reached. Only
        published runs stand here, and none with debug commands, a practice setup, a bot or a take-over.
      </p>
    </div>`;
  }

  private renderRuns(replays: readonly ReplayInfo[]): TemplateResult {
    if (replays.length === 0) {
      return html`<div class="empty card stack">
        <h2>No ranked runs yet</h2>
        <p class="muted">Play, publish your run, and first place is yours.</p>
      </div>`;
    }
    return html`<div class="card"><table>
      <thead><tr class="label">
        <th>Rank</th><th>Run</th><th class="figure">Score</th><th class="figure">Length</th><th class="date">Date</th>
      </tr></thead>
      <tbody>${replays.map(
        (replay, index) => html`<tr>
          <td><span class="rank mono ${index < PODIUM ? 'podium' : ''}">${index + 1}</span></td>
          <td class="run"><a href="/r/${replay.id}">${replay.title}</a> ${replay.mine ? html`<span class="badge">Yours</span>` : nothing}</td>
          <td class="figure mono"><strong>${formatNumber(replay.outcome?.score ?? 0)}</strong></td>
          <td class="figure mono muted">${formatClock(replay.ticks, replay.tickRate)}</td>
          <td class="date muted small">${formatDate(replay.createdAt)}</td>
        </tr>`,
      )}</tbody>
    </table></div>`;
  }

  private readQuery(game: GameInfo): { versions: number[]; version: number; reader: QueryReader } {
    const versions = [...new Set([...game.versions, game.cartridge.version])].sort((a, b) => b - a);
    const reader = new QueryReader(this.query, ['version', 'players']);
    return {
      versions,
      version: Number(reader.choice('version', versions.map(String)) ?? game.cartridge.version),
      reader,
    };
  }

  private async fetchPage(game: GameInfo, cursor?: string): Promise<Leaderboard> {
    const { version } = this.readQuery(game);
    if (cursor) return api().getLeaderboard(game.id, { version, players: this.list.latest!.players, cursor });
    // Only the answer says which numbers there are, and a link may name another.
    const usual = await api().getLeaderboard(game.id, { version });
    const players = seatCounts(usual.seats).find((count) => String(count) === this.query.get('players'));
    return players && players !== usual.players ? api().getLeaderboard(game.id, { version, players }) : usual;
  }
}
