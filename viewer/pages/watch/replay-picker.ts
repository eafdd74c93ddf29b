import { Task } from '@lit/task';
import { css, html, LitElement, nothing, type TemplateResult } from 'lit';
import { customElement, query, state } from 'lit/decorators.js';
import { formatClock, messageOf } from '../../../engine/base/index.ts';
import type { ReplayInfo } from '../../../server/protocol/types.ts';
import { api, serverInfo } from '../../client/api.ts';
import { navigate } from '../../ui/page.ts';
import '../../ui/dialog.ts';
import { formatNumber, formatPlayer } from '../../ui/format.ts';
import '../../ui/message.ts';
import { baseStyles } from '../../ui/styles.ts';

const MAX_PER_SCOPE = 30;

@customElement('rt-replay-picker')
class ReplayPicker extends LitElement {
  static override styles = [
    baseStyles,
    css`
      :host { --rt-dialog-width: 34rem; }
      ul { max-height: 45dvh; margin: 0 -10px; padding: 4px; overflow-y: auto; list-style: none; }
      li button { display: grid; grid-template-columns: minmax(0, 1fr); justify-items: start; gap: 2px; width: 100%; padding: 8px; text-align: left; white-space: normal; overflow-wrap: anywhere; }
      li span { font-weight: 400; }
      form { align-items: end; }
    `,
  ];

  replay!: ReplayInfo;
  private readonly others = new Task(this, {
    task: () => this.listOthers(),
    args: () => [],
    onError: (error) => (this.problem = messageOf(error)),
  });
  @state() private problem = '';
  @query('input') private input!: HTMLInputElement;

  /** Those with the same seed come first. */
  private async listOthers(): Promise<ReplayInfo[]> {
    const scopes = ['mine', (await serverInfo()).seesAll ? 'all' : 'public', 'shipped'] as const;
    const pages = await Promise.all(
      scopes.map((scope) => api().listReplays({ scope, game: this.replay.game, limit: MAX_PER_SCOPE })),
    );
    const byId = new Map(pages.flatMap(({ replays }) => replays).map((other) => [other.id, other]));
    byId.delete(this.replay.id);
    const sameSeed = (other: ReplayInfo): number => Number(other.seed === this.replay.seed);
    return [...byId.values()].sort((a, b) => sameSeed(b) - sameSeed(a));
  }

  override render(): TemplateResult {
    const { replay } = this;
    const others = this.others.value;
    return html`<rt-dialog open heading="Compare with another replay" @close=${() => this.remove()}>
      ${others?.length === 0 ? html`<p class="muted">There is no other replay of ${replay.gameTitle} to list yet.</p>` : nothing}
      <ul ?hidden=${!others?.length}>${others?.map((other) => this.renderChoice(other))}</ul>
      <form class="row" @submit=${this.useLink}>
        <label class="field grow">Link to a replay<input required placeholder="${location.origin}/r/…" /></label>
        <button class="primary">Compare</button>
      </form>
      ${this.problem ? html`<rt-message kind="error">${this.problem}</rt-message>` : nothing}
    </rt-dialog>`;
  }

  private renderChoice({ id, title, outcome, ticks, tickRate, playedBy, seed }: ReplayInfo): TemplateResult {
    const facts = [
      outcome && `Score ${formatNumber(outcome.score)}`,
      formatClock(ticks, tickRate),
      formatPlayer(playedBy),
      seed === this.replay.seed && 'Same seed',
    ];
    return html`<li><button class="quiet" @click=${() => this.choose(id)}>
      ${title}<span class="small muted">${facts.filter(Boolean).join(' · ')}</span>
    </button></li>`;
  }

  private useLink(event: Event): void {
    event.preventDefault();
    const id = /(?:^|\/(?:r|embed)\/)([\w-]+)\/?(?:[?#].*)?$/.exec(this.input.value.trim())?.[1];
    if (id) this.choose(id);
    else this.problem = 'That is not a link to a replay. One has /r/ in it.';
  }

  private choose(id: string): void {
    this.remove();
    navigate(`/diff/${this.replay.id}/${id}`);
  }
}

/** Asks which replay to compare this one with, and goes there. */
export function pickReplay(replay: ReplayInfo): void {
  document.body.appendChild(Object.assign(new ReplayPicker(), { replay }));
}
