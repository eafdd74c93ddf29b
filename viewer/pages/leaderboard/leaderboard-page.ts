import { css, html, nothing, type PropertyValues, type TemplateResult } from 'lit';
import { customElement } from 'lit/decorators.js';
import { ChartColumn, Ghost, Play } from 'lucide';
import { formatClock } from '../../../engine/base/index.ts';
import { DAY_PATTERN, MODE_PATTERN } from '../../../server/protocol/constants.ts';
import type { GameInfo, Leaderboard, ReplayInfo } from '../../../server/protocol/types.ts';
import { api } from '../../client/api.ts';
import { type BoardName, boardPath } from '../../parts/cards/board-path.ts';
import { showMore } from '../../parts/cards/paging.ts';
import { formatDate, formatDay, formatName, formatNumber } from '../../ui/format.ts';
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
      .boards { align-items: end; gap: 10px 20px; }
      .tabs { gap: 2px; padding: 3px; border-radius: 11px; background: var(--rt-sunken); }
      .tabs .button { min-height: 32px; border-color: transparent; background: none; color: var(--rt-muted); }
      .tabs [aria-current='true'] { background: var(--rt-surface); color: var(--rt-text); box-shadow: 0 1px 2px #0002; }
      .title { display: block; font-weight: 400; }
      td.race { padding: 0 8px 0 0; }
      @media (max-width: 640px) { .date { display: none; } th, td { padding-inline: 8px; } }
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
    const { versions, version: shown, mode, day, reader } = this.readQuery(game);
    const choices = versions.map((version) => [String(version), `Version ${version}`] as const);
    const board = this.list.latest;
    if (board) reader.choice('players', seatCounts(board.seats).map(String));
    const seated = board && board.players > board.seats.min ? `players=${board.players}` : '';
    const here: BoardName = { game: game.id, version: shown, players: board?.players, mode, day };
    const play = [day && 'daily', seated].filter(Boolean).join('&');
    return html`<div class="page stack">
      <div class="head row">
        <div><p class="label">Leaderboard</p><h1>${game.title}</h1></div>
        ${board ? seatsField(board.seats, board.players, (players) => navigate(boardPath({ ...here, players }))) : nothing}
        ${selectField('Rules', choices, String(shown), (version) => navigate(boardPath({ game: game.id, version: Number(version), day })))}
        <a class="button" href="/insights/${game.id}">${icon(ChartColumn)}Insights</a>
        <a class="button primary" href="/play/${game.id}${play && `?${play}`}">${icon(Play)}${day ? "Play today's seed" : 'Play'}</a>
      </div>
      ${board ? this.renderBoards(board, here) : nothing}
      ${reader.notice()} ${this.game.failure('The leaderboard did not load')} ${this.list.failure('The runs did not load')}
      ${this.list.latest ? this.renderRuns(this.list.latest.replays) : nothing}
      ${showMore(this.list, (cursor) => this.fetchPage(game, cursor))}
      <p class="muted small">
        The server played each of these runs again from its inputs, and the score is the one that it reached. Only
        published runs stand here, and none with debug commands, a practice setup, a bot or a take-over, nor a copy of another run.
        ${day ? 'Everyone plays one seed for the day, which ends at midnight UTC. Each player stands with their best try.' : nothing}
      </p>
    </div>`;
  }

  private renderBoards({ mode, modes, day, days }: Leaderboard, here: BoardName): TemplateResult {
    const tab = (words: string, isChosen: boolean, change: Partial<BoardName>): TemplateResult =>
      html`<a class="button" aria-current=${isChosen} href=${boardPath({ ...here, ...change })}>${words}</a>`;
    const allModes = [...new Set(['', ...modes, mode])].sort();
    const allDays = day === null ? [] : [...new Set([...days, day])].sort().reverse();
    const dayChoices = allDays.map((one) => [one, formatDay(one)] as const);
    return html`<div class="boards row">
      <nav class="tabs row" aria-label="Period">${tab('All time', day === null, { day: null })}${tab('Daily', day !== null, { day: 'today' })}</nav>
      ${allModes.length > 1 ? html`<nav class="tabs row" aria-label="Mode">${allModes.map((one) => tab(formatName(one || 'standard'), one === mode, { mode: one }))}</nav>` : nothing}
      ${day === null ? nothing : selectField('Day', dayChoices, day, (chosen) => navigate(boardPath({ ...here, day: chosen })))}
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
        <th><span class="visually-hidden">Race</span></th>
      </tr></thead>
      <tbody>${replays.map(
        (replay, index) => html`<tr>
          <td><span class="rank mono ${index < PODIUM ? 'podium' : ''}">${index + 1}</span></td>
          <td class="run"><a href="/r/${replay.id}"><bdi>${replay.name ?? replay.title}</bdi></a> ${replay.mine ? html`<span class="badge">Yours</span>` : nothing}
            ${replay.name && hasOwnTitle(replay) ? html`<span class="title muted small">${replay.title}</span>` : nothing}</td>
          <td class="figure mono"><strong>${formatNumber(replay.outcome?.score ?? 0)}</strong></td>
          <td class="figure mono muted">${formatClock(replay.ticks, replay.tickRate)}</td>
          <td class="date muted small">${formatDate(replay.createdAt)}</td>
          <td class="race"><a class="button quiet square" href="/play/${replay.game}?race=${replay.id}" title="Beat this run" aria-label="Beat number ${index + 1}">${icon(Ghost)}</a></td>
        </tr>`,
      )}</tbody>
    </table></div>`;
  }

  private readQuery(
    game: GameInfo,
  ): Pick<BoardName, 'mode'> & { versions: number[]; version: number; day?: string; reader: QueryReader } {
    const versions = [...new Set([...game.versions, game.cartridge.version])].sort((a, b) => b - a);
    const reader = new QueryReader(this.query, ['version', 'players', 'mode', 'day']);
    const matching = (name: string, pattern: RegExp, example: string): string | undefined => {
      const value = this.query.get(name);
      if (value && !pattern.test(value)) reader.ignore(`A ${name} looks like ${example}.`);
      return value && pattern.test(value) ? value : undefined;
    };
    return {
      mode: matching('mode', new RegExp(MODE_PATTERN), '"endless"'),
      day: matching('day', new RegExp(DAY_PATTERN), '"today" or "2031-05-17"'),
      versions,
      version: Number(reader.choice('version', versions.map(String)) ?? game.cartridge.version),
      reader,
    };
  }

  private async fetchPage(game: GameInfo, cursor?: string): Promise<Leaderboard> {
    const { version, mode, day } = this.readQuery(game);
    const shown = this.list.latest;
    if (cursor && shown)
      return api().getLeaderboard(game.id, {
        version,
        mode,
        day: shown.day ?? undefined,
        players: shown.players,
        cursor,
      });
    // Only the answer says which numbers there are, and a link may name another.
    const usual = await api().getLeaderboard(game.id, { version, mode, day });
    const players = seatCounts(usual.seats).find((count) => String(count) === this.query.get('players'));
    return players && players !== usual.players
      ? api().getLeaderboard(game.id, { version, mode, day, players })
      : usual;
  }
}

function hasOwnTitle({ title, gameTitle }: ReplayInfo): boolean {
  return title !== `${gameTitle} run` && title !== `${gameTitle} match`;
}
