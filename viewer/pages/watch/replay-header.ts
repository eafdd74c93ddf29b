import { css, html, LitElement, nothing, type TemplateResult } from 'lit';
import { customElement, property } from 'lit/decorators.js';
import {
  Clock,
  CodeXml,
  Columns2,
  Download,
  Ellipsis,
  Eye,
  EyeOff,
  FileCode,
  Film,
  Gamepad2,
  Ghost,
  GitBranch,
  type IconNode,
  Link,
  Pencil,
  Share2,
  Sprout,
  Trash2,
} from 'lucide';
import type { ReplayInfo } from '../../../server/protocol/types.ts';
import { replayPath } from '../../client/api.ts';
import type { Workbench } from '../../parts/viewing/workbench.ts';
import { fetchCode } from '../../ui/fetch-code.ts';
import { Follow } from '../../ui/follow.ts';
import { formatDate, formatNumber, formatPlayer, formatWinner } from '../../ui/format.ts';
import { icon } from '../../ui/icon.ts';
import { navigate } from '../../ui/page.ts';
import { statusBadge } from '../../ui/status-badge.ts';
import { baseStyles } from '../../ui/styles.ts';
import { toast } from '../../ui/toast.ts';

type Actions = typeof import('./actions.ts');

/** By then the picture is up, and the network is free. */
const PREFETCH_MILLISECONDS = 3000;

/** A replay's title and facts, and all that can be done with it. */
@customElement('rt-replay-header')
export class ReplayHeader extends LitElement {
  static override styles = [
    baseStyles,
    css`
      :host { display: flex; flex-wrap: wrap; align-items: center; gap: 8px 16px; }
      .about { flex: 1 1 22rem; min-width: 0; }
      h1 { font-size: 1.25rem; }
      bdi { color: var(--rt-text); font-weight: 600; }
      p { margin-top: 2px; overflow-wrap: anywhere; }
      [popover] { inset: auto; width: 230px; margin: 0; padding: 5px; color: inherit; box-shadow: var(--rt-shadow); }
      [popover] > * { width: 100%; justify-content: start; gap: 10px; font-weight: 480; }
      .race { border-color: var(--rt-accent); color: var(--rt-accent); }
      @media (max-width: 480px) { .actions { flex: 1; gap: 5px; } .race { flex: 1 0 100%; } .actions > button:not(.square) { flex: 1; padding: 0 8px; } }
    `,
  ];

  @property({ attribute: false }) bench!: Workbench;

  constructor() {
    super();
    new Follow(this, () => this.bench.viewing, 'change');
  }

  override firstUpdated(): void {
    // So that a link can be copied while the server is away. A failure is reported on use.
    setTimeout(() => import('./actions.ts').catch(() => {}), PREFETCH_MILLISECONDS);
  }

  override render(): TemplateResult {
    const { bench } = this;
    const { info, picture, simulation } = bench.viewing;
    const playFrom = (tick?: number): void =>
      navigate(`/play/${encodeURIComponent(info.game)}?from=${info.id}${tick === undefined ? '' : `&t=${tick}`}`);
    const isSound = info.status !== 'failed' && info.status !== 'desynced';
    const mayResume =
      info.mine && !info.match && isSound && !info.outcome?.over && simulation.progress.ending?.reason !== 'over';
    const mayInherit = simulation.game.inherits && info.status === 'verified' && info.outcome?.over;
    const facts = [
      formatWinner(info),
      info.outcome &&
        (info.outcome.score || !simulation.game.isCaptured) &&
        `Score ${formatNumber(info.outcome.score)}`,
      !(info.name && info.playedBy === 'person') && formatPlayer(info.playedBy),
      `${info.day ? 'Daily seed' : 'Seed'} ${info.seed}`,
      info.parent && `Branched at tick ${formatNumber(info.parent.tick)}`,
      formatDate(info.createdAt),
      ...Object.entries(info.labels).map((label) => label.join(': ')),
    ];
    const action = (label: string, shape: IconNode, name: keyof Actions): TemplateResult =>
      html`<button class="quiet ${shape === Trash2 ? 'danger' : ''}" @click=${() => this.act(name)}>${icon(shape)}${label}</button>`;
    const carryAddress = ({ currentTarget }: Event): void => {
      (currentTarget as HTMLAnchorElement).search = bench.query();
    };
    return html`<div class="about">
        <div class="row">
          <h1>${info.title}</h1>
          ${statusBadge(info.unchecked ? 'unchecked' : info.status, info.live)}
          ${info.editable ? html`<span class="badge">${info.public ? 'Public' : 'Unlisted'}</span>` : nothing}
        </div>
        <p class="small muted">${namesOf(info)}${info.gameTitle} · ${facts.filter(Boolean).join(' · ')} · <a href="/insights/${info.game}">Insights</a></p>
      </div>
      <div class="actions row" @beforetoggle=${{ handleEvent: placeMenu, capture: true }}>
        ${isSound && !simulation.game.isCaptured ? html`<a class="button race" href="/play/${encodeURIComponent(info.game)}?race=${info.id}">${icon(Ghost)}Beat this run</a>` : nothing}
        ${mayResume ? html`<button @click=${() => playFrom()}>Resume</button>` : nothing}
        <button title="Play on from this tick" @click=${() => this.takeOver(playFrom)}>${icon(Gamepad2)}Take over</button>
        ${mayInherit ? html`<a class="button" title="Start a run that inherits from this one" href="/play/${info.game}?inherit=${info.id}">${icon(Sprout)}Inherit</a>` : nothing}
        ${
          info.parent?.id
            ? html`<a class="button" href="/diff/${info.parent.id}/${info.id}">${icon(GitBranch)}Compare with parent</a>`
            : nothing
        }
        <button @click=${() => this.act('compare')}>${icon(Columns2)}Compare</button>
        <button class="primary" popovertarget="share">${icon(Share2)}Share</button>
        <div id="share" class="card" popover @click=${closeMenu}>
          ${action('Copy link', Link, 'copyPlainLink')}
          ${action('Copy link to this tick', Clock, 'copyLinkToTick')}
          ${action('Embed', CodeXml, 'embed')}
          <a class="button quiet" href="${replayPath(info.id)}/file" download>${icon(Download)}Download the replay</a>
          <a class="button quiet" href="${replayPath(info.id)}/export.html" download @click=${carryAddress}>${icon(FileCode)}Export as HTML</a>
          ${picture && !simulation.game.isCaptured ? action('Export as video', Film, 'exportVideo') : nothing}
        </div>
        ${
          info.editable
            ? html`<button class="square" popovertarget="manage" aria-label="Manage" title="Manage">${icon(Ellipsis)}</button>
              <div id="manage" class="card" popover @click=${closeMenu}>
                ${action('Rename', Pencil, 'rename')}
                ${action(info.public ? 'Unlist' : 'Publish', info.public ? EyeOff : Eye, 'togglePublic')}
                ${action('Delete', Trash2, 'remove')}
              </div>`
            : nothing
        }
      </div>`;
  }

  private takeOver(playFrom: (tick: number) => void): void {
    const { playhead, moment } = this.bench.viewing;
    if (moment?.outcome.over)
      toast('The game is over at this tick. Go back to where you want to take over.', 'warning');
    else playFrom(playhead.tick);
  }

  private async act(name: keyof Actions): Promise<void> {
    await (await fetchCode(import('./actions.ts')))?.[name](this.bench);
  }
}

function placeMenu({ target }: Event): void {
  const menu = target as HTMLElement;
  const { right, bottom } = menu.previousElementSibling!.getBoundingClientRect();
  menu.style.cssText = `position: absolute; top: ${bottom + scrollY + 6}px; left: ${Math.max(8, right - 230)}px`;
}

function closeMenu({ currentTarget }: Event): void {
  (currentTarget as HTMLElement).hidePopover();
}

/** A match's names have their seats, since the picture and the lanes know only those. */
function namesOf({ name, match }: ReplayInfo): unknown {
  if (!match) return name ? html`<bdi>${name}</bdi> · ` : nothing;
  return match.players.map((player, seat) => html`P${seat + 1}&nbsp;<bdi>${player.name}</bdi> · `);
}
