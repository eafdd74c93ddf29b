import { css, html, nothing, type PropertyValues, type TemplateResult } from 'lit';
import { customElement, state } from 'lit/decorators.js';
import { repeat } from 'lit/directives/repeat.js';
import { ChartColumn, GitCompareArrows, X } from 'lucide';
import type { ReplayInfo, ReplayPage, ReplayQuery } from '../../../server/protocol/types.ts';
import { api, serverInfo } from '../../client/api.ts';
import { Load } from '../../ui/load.ts';
import { navigate, Page, setTitle } from '../../ui/page.ts';
import './unsaved-list.ts';
import { icon } from '../../ui/icon.ts';
import { selectField } from '../../ui/select.ts';
import { baseStyles } from '../../ui/styles.ts';
import { filtersFor, type Offer, readFilters } from './filters.ts';
import './library-item.ts';
import { showMore } from '../../parts/cards/paging.ts';
import { cardGridStyles } from '../../parts/cards/replay-card.ts';

const PAGE_SIZE = 24;
const REFRESH_MILLISECONDS = 2000;
const MAX_PAUSE_MILLISECONDS = 60 * 60_000;

@customElement('rt-library-page')
export class LibraryPage extends Page {
  static override styles = [
    baseStyles,
    cardGridStyles,
    css`
      .page { gap: 22px; }
      .head { align-items: end; gap: 12px; }
      h1 { flex: 1 0 8em; }
      .filters { display: grid; grid-template-columns: repeat(4, minmax(0, 10.5rem)); gap: 10px; }
      .chip { max-width: 100%; min-height: 30px; border-radius: 15px; }
      .chip span { overflow: hidden; text-overflow: ellipsis; white-space: nowrap; }
      .empty { padding: 56px 20px; justify-items: center; text-align: center; }
      .picks {
        position: sticky; bottom: 16px; justify-self: center; max-width: 100%; padding: 8px 8px 8px 18px;
        box-shadow: var(--rt-shadow); overflow-wrap: anywhere;
      }
      @media (max-width: 720px) { .filters { width: 100%; grid-template-columns: repeat(2, minmax(0, 1fr)); } }
    `,
  ];

  private readonly list = new Load<ReplayPage>(this);
  @state() private offer: Offer | undefined;
  @state() private picks: readonly ReplayInfo[] = [];
  private refreshes: ReturnType<typeof setInterval> | undefined;

  override connectedCallback(): void {
    super.connectedCallback();
    setTitle('Library');
    this.refreshes = setInterval(() => this.refreshPending(), REFRESH_MILLISECONDS);
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    clearInterval(this.refreshes);
  }

  override willUpdate(changed: PropertyValues): void {
    if (changed.has('query')) this.reload();
  }

  override render(): TemplateResult {
    const filters = filtersFor(this.offer ?? { seesAll: false, games: [] });
    const { chosen, reader } = readFilters(this.query, filters);
    return html`<div class="page stack">
      <div class="head row">
        <h1>Library</h1>
        ${chosen.game ? html`<a class="button" href="/insights/${chosen.game}">${icon(ChartColumn)}Insights</a>` : nothing}
        <div class="filters">
          ${filters.map(({ name, label, choices }) => selectField(label, choices, chosen[name] ?? '', this.filterBy(name)))}
        </div>
      </div>
      ${this.renderLabels(chosen.label ?? [])}
      ${this.offer ? reader.notice() : nothing}
      <rt-unsaved-list .canResume=${this.list.error === undefined} @caught-up=${this.reload}></rt-unsaved-list>
      ${this.list.failure('The replays did not load')}
      <h2 class="visually-hidden">Replays</h2>
      ${this.renderReplays(chosen)} ${showMore(this.list, (cursor) => this.fetchPage(cursor))} ${this.renderPicks()}
    </div>`;
  }

  private renderLabels(labels: readonly string[]): TemplateResult | typeof nothing {
    if (labels.length === 0) return nothing;
    return html`<div class="row small" role="group" aria-label="Label filters">
      <span class="muted">Labelled</span>
      ${labels.map(
        (
          label,
        ) => html`<button class="chip" title="Remove this filter" @click=${() => this.filterByLabel(label, false)}>
          <span>${label.replace('=', ': ')}</span>${icon(X)}
        </button>`,
      )}
    </div>`;
  }

  private renderReplays({ game, status, label }: ReplayQuery): TemplateResult | typeof nothing {
    const replays = this.list.latest?.replays;
    if (!replays) return nothing;
    if (replays.length === 0) {
      const isFiltered = game || status || label?.length;
      return html`<div class="empty card stack">
        <h2>${isFiltered ? 'No replay matches these filters' : 'No replays yet'}</h2>
        <p class="muted">Every game that you play lands here. You can also drop a replay file on this page.</p>
        <a class="button primary" href="/">Play a game</a>
      </div>`;
    }
    return html`<ul class="cards" aria-label="Replays" aria-busy=${this.list.isLoading}>
      ${repeat(
        replays,
        ({ id }) => id,
        (replay) => html`<li><rt-library-item
          .replay=${replay}
          .picked=${this.picks.some(({ id }) => id === replay.id)}
          @pick=${() => this.pick(replay)}
          @label=${({ detail }: CustomEvent<string>) => this.filterByLabel(detail, true)}
          @edited=${({ detail }: CustomEvent<ReplayInfo>) => this.replace(replay.id, [detail])}
          @deleted=${() => this.replace(replay.id, [])}
        ></rt-library-item></li>`,
      )}
    </ul>`;
  }

  private renderPicks(): TemplateResult | typeof nothing {
    const [a, b] = this.picks;
    if (!a) return nothing;
    const canCompare = a.game === b?.game;
    let words = b ? `${a.title} and ${b.title}` : 'Pick one more replay to compare.';
    if (b && !canCompare) words = 'These are replays of different games. Pick two of one game.';
    return html`<div class="picks card row small">
      <span role="status">${words}</span>
      <button class="quiet" @click=${() => (this.picks = [])}>Clear</button>
      ${canCompare ? html`<a class="button primary" href="/diff/${a.id}/${b.id}">${icon(GitCompareArrows)}Compare</a>` : nothing}
    </div>`;
  }

  private filterBy(name: string): (value: string) => void {
    return (value) => {
      const query = new URLSearchParams(this.query);
      if (value) query.set(name, value);
      else query.delete(name);
      navigate(`/library?${query}`);
    };
  }

  private filterByLabel(label: string, isWanted: boolean): void {
    const query = new URLSearchParams(this.query);
    query.delete('label', label);
    if (isWanted) query.append('label', label);
    navigate(`/library?${query}`);
  }

  private reload(): void {
    void this.list.start(() => this.fetchPage());
  }

  private async fetchPage(cursor?: string): Promise<ReplayPage> {
    const [{ seesAll }, games] = await Promise.all([serverInfo(), this.offer?.games ?? api().listGames()]);
    this.offer = { seesAll, games };
    const { chosen } = readFilters(this.query, filtersFor(this.offer));
    return api().listReplays({ ...chosen, cursor, limit: PAGE_SIZE });
  }

  /** A third pick takes the place of the second. */
  private pick(replay: ReplayInfo): void {
    const others = this.picks.filter(({ id }) => id !== replay.id);
    this.picks = others.length < this.picks.length ? others : [...others.slice(0, 1), replay];
  }

  private replace(id: string, replacement: readonly ReplayInfo[]): void {
    const swap = (replays: readonly ReplayInfo[]): ReplayInfo[] =>
      replays.flatMap((replay) => (replay.id === id ? replacement : replay));
    this.picks = swap(this.picks);
    this.list.latest &&= { ...this.list.latest, replays: swap(this.list.latest.replays) };
  }

  private refreshPending(): void {
    if (document.hidden) return;
    for (const { id, status, finished, createdAt } of this.list.latest?.replays ?? []) {
      // After a long pause a run is verified as unfinished, and its player may still go on.
      const mayGoOn = !finished && Date.now() - Date.parse(createdAt) < MAX_PAUSE_MILLISECONDS;
      if (status !== 'pending' && status !== 'recording' && !mayGoOn) continue;
      // The card stays as it is if this fails, and the next round tries again.
      api()
        .getReplay(id)
        .then(
          (replay) => this.replace(id, [replay]),
          () => {},
        );
    }
  }
}
