import { css, html, LitElement, nothing, type TemplateResult } from 'lit';
import { customElement, property } from 'lit/decorators.js';
import { Download, EyeOff, Globe, type IconNode, Link, Pencil, Trash2 } from 'lucide';
import type { ReplayInfo } from '../../../server/protocol/types.ts';
import { replayPath } from '../../client/api.ts';
import { remove, rename, setPublic } from '../../parts/cards/replay-actions.ts';
import { copyLink } from '../../ui/copy-link.ts';
import { formatDate } from '../../ui/format.ts';
import { icon } from '../../ui/icon.ts';
import { statusBadge } from '../../ui/status-badge.ts';
import { baseStyles } from '../../ui/styles.ts';
import '../../parts/cards/replay-card.ts';

/**
 * A replay's card with the actions that this user may take. It fires `pick`, `label` with a filter such as `build=1.4.2`,
 * `edited` with the new `ReplayInfo`, and `deleted`.
 */
@customElement('rt-library-item')
export class LibraryItem extends LitElement {
  static override styles = [
    baseStyles,
    css`
      :host { display: block; height: 100%; }
      .notes { gap: 6px; padding: 0 14px 12px; }
      .chip { max-width: 100%; min-height: 24px; padding: 0 9px; gap: 5px; border-radius: 12px; font-size: 0.75rem; }
      .chip span { overflow: hidden; text-overflow: ellipsis; white-space: nowrap; }
      .chip .muted { flex: none; max-width: 60%; }
      .labels { flex-basis: 100%; min-width: 0; gap: 4px; }
      .notes p { flex-basis: 100%; overflow-wrap: anywhere; }
      .actions { gap: 0; flex-wrap: nowrap; margin-top: auto; padding: 4px 6px 4px 14px; border-top: 1px solid var(--rt-border); }
      .actions label { display: flex; align-items: center; gap: 6px; min-height: 36px; cursor: pointer; }
      input { margin: 0; }
      .square { width: 31px; min-height: 32px; color: var(--rt-muted); }
    `,
  ];

  @property({ attribute: false }) replay!: ReplayInfo;
  @property({ type: Boolean }) picked = false;

  override render(): TemplateResult {
    const { replay } = this;
    const { id, game, status, problem, mine, outcome, cartridge } = replay;
    const canResume =
      mine && !replay.match && status !== 'failed' && status !== 'desynced' && cartridge && !outcome?.over;
    return html`<rt-replay-card .replay=${replay} ?selected=${this.picked}>
      <div class="notes row small">
        ${status === 'pending' && !cartridge ? html`<span class="badge">Waiting for its cartridge</span>` : statusBadge(replay.unchecked ? 'unchecked' : status, replay.live)}
        ${replay.public ? html`<span class="badge accent">Public</span>` : nothing}
        ${replay.parent ? html`<span class="badge">${replay.unranked ? 'Branch' : 'Resumed'}</span>` : nothing}
        ${!replay.finished && status !== 'recording' ? html`<span class="badge">Unfinished</span>` : nothing}
        ${canResume ? html`<a href="/play/${game}?from=${id}">Resume</a>` : nothing}
        <p class="muted"><time datetime=${replay.createdAt}>${formatDate(replay.createdAt)}</time></p>
        ${problem ? html`<p class="muted">${problem}</p>` : nothing}
        ${this.renderLabels()}
      </div>
      <div class="actions row" role="group" aria-label=${replay.title}>
        <label class="grow small"><input type="checkbox" .checked=${this.picked} @change=${() => this.tell('pick')} />Compare</label>
        ${action('Copy link', Link, () => copyLink(`/r/${id}`))}
        <a class="button quiet square" href="${replayPath(id)}/file" download aria-label="Download" title="Download">${icon(Download)}</a>
        ${replay.editable ? this.ownerActions() : nothing}
      </div>
    </rt-replay-card>`;
  }

  private renderLabels(): TemplateResult | typeof nothing {
    const labels = Object.entries(this.replay.labels);
    if (labels.length === 0) return nothing;
    return html`<div class="labels row" role="group" aria-label="Labels">
      ${labels.map(
        ([
          name,
          value,
        ]) => html`<button class="chip" title="Show only ${name}: ${value}" @click=${() => this.tell('label', `${name}=${value}`)}>
          <span class="muted">${name}</span> <span>${value}</span>
        </button>`,
      )}
    </div>`;
  }

  private ownerActions(): TemplateResult[] {
    const { replay } = this;
    const edited = (changed: ReplayInfo | undefined): unknown => changed && this.tell('edited', changed);
    return [
      action('Rename', Pencil, () => rename(replay).then(edited)),
      action(replay.public ? 'Unlist' : 'Publish', replay.public ? EyeOff : Globe, () =>
        setPublic(replay.id, !replay.public).then(edited),
      ),
      action('Delete', Trash2, async () => (await remove(replay)) && this.tell('deleted')),
    ];
  }

  private tell(type: string, detail?: ReplayInfo | string): void {
    this.dispatchEvent(new CustomEvent(type, { detail }));
  }
}

function action(label: string, shape: IconNode, run: () => unknown): TemplateResult {
  return html`<button class="quiet square" aria-label=${label} title=${label} @click=${run}>${icon(shape)}</button>`;
}
