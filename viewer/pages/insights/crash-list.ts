import { css, html, LitElement, nothing, type PropertyValues, type TemplateResult } from 'lit';
import { customElement, property } from 'lit/decorators.js';
import { CircleCheck, Play, Terminal } from 'lucide';
import { formatClock } from '../../../engine/base/index.ts';
import type { CrashGroup, CrashList, CrashQuery } from '../../../server/protocol/types.ts';
import { api } from '../../client/api.ts';
import { copyText } from '../../ui/copy-link.ts';
import { formatDate, formatNumber } from '../../ui/format.ts';
import { icon } from '../../ui/icon.ts';
import { Load } from '../../ui/load.ts';
import { baseStyles } from '../../ui/styles.ts';
import { toast } from '../../ui/toast.ts';

const KINDS = {
  rules: { name: 'Rules', tone: 'danger', hint: "The server's own play of the replay failed." },
  view: { name: 'View', tone: 'warning', hint: 'The view threw while it drew. The run went on.' },
  page: { name: 'Page', tone: 'warning', hint: "An uncaught error in the captured game's page." },
} as const;

/** A game's crashes by group, the largest first. */
@customElement('rt-crash-list')
export class CrashListElement extends LitElement {
  static override styles = [
    baseStyles,
    css`
      :host { display: block; }
      ul { margin: 0; padding: 0; list-style: none; }
      ul[aria-busy='true'] { opacity: 0.55; }
      li.row { align-items: start; gap: 10px 20px; padding: 16px; }
      li + li { border-top: 1px solid var(--rt-border); }
      .tally { flex: none; width: 5.5rem; }
      .count { font-size: 1.35rem; font-weight: 660; line-height: 1.1; font-variant-numeric: tabular-nums; }
      .share { height: 4px; margin-top: 8px; border-radius: 2px; background: var(--rt-sunken); }
      .share div { min-width: 4px; height: 100%; border-radius: inherit; background: var(--rt-warning); }
      .share.danger div { background: var(--rt-danger); }
      .about.stack { flex: 1 1 18rem; min-width: 0; gap: 6px; overflow-wrap: anywhere; }
      h3 { font: 560 0.875rem / 1.45 var(--rt-mono); font-variant-ligatures: none; }
      .actions { margin-left: auto; }
      .calm { display: grid; justify-items: center; gap: 6px; padding: 36px 16px; text-align: center; }
      .calm .icon { color: var(--rt-good); font-size: 1.5rem; }
      @media (max-width: 560px) {
        .tally { width: 100%; }
        .actions { width: 100%; }
        .actions > * { flex: 1; }
      }
    `,
  ];

  @property() game = '';
  /** `version`, `since`, `until`, `label` and `playedBy`. Any others are ignored. */
  @property({ attribute: false }) filters: URLSearchParams = new URLSearchParams();
  private readonly list = new Load<CrashList>(this);
  private asked = '';

  override willUpdate(changed: PropertyValues): void {
    if (changed.has('game')) this.list.latest = undefined;
    const { game, filters } = this;
    const single = ['version', 'since', 'until', 'playedBy'].map((name) => [name, filters.get(name) ?? undefined]);
    const query: CrashQuery = { ...Object.fromEntries(single), label: filters.getAll('label') };
    // A page may well make new filters of the same content each time that it renders.
    const asked = JSON.stringify([game, query]);
    if (!game || asked === this.asked) return;
    this.asked = asked;
    void this.list.start(() => api().listCrashes(game, query));
  }

  override render(): TemplateResult {
    const { latest, isLoading } = this.list;
    const failure = this.list.failure('The crashes did not load');
    if (failure) return failure;
    if (!latest) return html`<p class="card calm muted" role="status">Looking for crashes…</p>`;
    const { groups, moreGroups } = latest;
    if (groups.length === 0)
      return html`<div class="card calm" role="status">
        ${icon(CircleCheck)}<b>No crashes</b>
        <p class="muted small">None of the runs that you can list here has crashed.</p>
      </div>`;
    return html`<div class="stack">
      <ul class="card" aria-label="Crashes" aria-busy=${isLoading}>${groups.map((group) => renderGroup(group, groups[0]!.count))}</ul>
      ${moreGroups > 0 ? html`<p class="muted small">Smaller groups left out: ${formatNumber(moreGroups)}. <code>retick crashes</code> lists them all.</p>` : nothing}
    </div>`;
  }
}

function renderGroup(group: CrashGroup, largestCount: number): TemplateResult {
  const { kind, message, place, count, versions, firstAt, lastAt, example } = group;
  const { name, tone, hint } = KINDS[kind];
  const { goldenCommand } = example;
  const [first, last] = [formatDate(firstAt), formatDate(lastAt)];
  const facts = [
    kind !== 'page' && `${versions.length > 1 ? 'Versions' : 'Version'} ${versions.join(', ')}`,
    first === last ? last : `First ${first} · Last ${last}`,
  ];
  // The server may be known here by another name than its public one.
  const { pathname, search } = new URL(example.url);
  return html`<li class="row">
    <div class="tally">
      <span class="count">${formatNumber(count)}</span> <span class="muted small">${count === 1 ? 'run' : 'runs'}</span>
      <div class="share ${tone}"><div .style=${`width: ${(100 * count) / largestCount}%`}></div></div>
    </div>
    <div class="about stack">
      <h3><bdi>${message || 'An error without a message'}</bdi></h3>
      <p class="small">
        <span class="badge ${tone}" title=${hint}>${name}</span>
        ${place ? html`<code><bdi>${place}</bdi></code>` : html`<span class="muted">No stack shows where.</span>`}
      </p>
      <p class="muted small">${facts.filter(Boolean).join(' · ')}</p>
    </div>
    <div class="actions row">
      ${goldenCommand ? html`<button class="quiet" title=${goldenCommand} @click=${() => copyCommand(goldenCommand)}>${icon(Terminal)}Make it a golden</button>` : nothing}
      <a class="button" href=${pathname + search} title="The shortest example, just before tick ${formatNumber(example.tick)}">
        ${icon(Play)}Watch at ${formatClock(example.tick, example.tickRate)}
      </a>
    </div>
  </li>`;
}

async function copyCommand(command: string): Promise<void> {
  if (await copyText(command, 'Command')) toast(`Copied. Run it where the server runs: ${command}`);
}

declare global {
  interface HTMLElementTagNameMap {
    'rt-crash-list': CrashListElement;
  }
}
