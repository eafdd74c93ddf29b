import { html, LitElement, nothing, type TemplateResult } from 'lit';
import { customElement, property } from 'lit/decorators.js';
import { Film, GitCompareArrows, Globe, Link, RotateCcw, Trophy } from 'lucide';
import { formatClock } from '../../../engine/base/index.ts';
import { describeViewCrash } from '../../../server/protocol/view-crash.ts';
import { api } from '../../client/api.ts';
import type { Upload } from '../../client/upload.ts';
import { boardPath } from '../../parts/cards/board-path.ts';
import { setPublic } from '../../parts/cards/replay-actions.ts';
import { copyLink } from '../../ui/copy-link.ts';
import { Follow } from '../../ui/follow.ts';
import { formatNumber } from '../../ui/format.ts';
import { icon } from '../../ui/icon.ts';
import '../../ui/message.ts';
import { nameField, playerName } from '../../ui/name-field.ts';
import { statusBadge } from '../../ui/status-badge.ts';
import { baseStyles } from '../../ui/styles.ts';
import './places.ts';
import { resultStyles } from './result-styles.ts';
import type { Session } from './run.ts';

const PROBLEM_HEADINGS = {
  fault: "The game's rules failed",
  limit: 'This run reached a limit',
  stopped: 'The recording ended early',
};

/** What the panel needs of a run's upload. An online match has none, since the server writes its replay. */
export interface Stored extends Pick<Upload, 'id' | 'verdict' | 'isSaved' | 'isDiscarded'> {
  readonly record: Pick<Upload['record'], 'chunkCount'>;
}

/** It outlasts the panel, which is made again after Back. */
const published = new Map<string, boolean>();

/** How a run ended, and what to do with it. Its children go under the score. It fires `again`. */
@customElement('rt-result-panel')
export class ResultPanel extends LitElement {
  static override styles = [baseStyles, resultStyles];

  @property({ attribute: false }) session!: Pick<Session, 'game' | 'recorder' | 'problem' | 'outcome'>;
  /** It changes in place, so any update of the page is news. */
  @property({ attribute: false, hasChanged: () => true }) upload!: Stored;
  /** The id of the replay that this run took over from. */
  @property({ attribute: false }) parentId: string | undefined;
  /** The id of the replay that it raced. */
  @property({ attribute: false }) rivalId: string | undefined;
  /** In a room, playing again is a vote. This says whom it waits for. */
  @property({ attribute: false }) waitingFor: string | undefined;
  /** In a room, the name of the player who won, if the game says. */
  @property({ attribute: false }) winner: string | undefined;
  /** A captured game goes on and still needs the keys, and it has no leaderboard. */
  isCaptured = false;
  /** The name that the server was last given for this run, and the request that gave it. */
  private named: { readonly id: string; readonly name: string; readonly sent: Promise<unknown> } | undefined;

  constructor() {
    super();
    new Follow(this, () => this.ownUpload, 'change');
  }

  /** Undefined for an online match. */
  private get ownUpload(): EventTarget | undefined {
    return this.upload instanceof EventTarget ? this.upload : undefined;
  }

  override firstUpdated(): void {
    // Not a button: the player may still be hammering Space or Enter.
    const section = this.renderRoot.querySelector('section')!;
    const show = (): void => {
      if (!this.isCaptured) section.focus();
      else if (!this.session.problem) section.scrollIntoView({ block: 'nearest', behavior: 'smooth' });
    };
    // The page is about to leave full screen, and cannot scroll before that.
    if (document.fullscreenElement)
      addEventListener('fullscreenchange', () => requestAnimationFrame(show), { once: true });
    else show();
  }

  override updated(): void {
    // A name that was typed before the server had the run goes now.
    if (this.upload.verdict && this.named?.id !== this.upload.id) void this.sendName();
  }

  override render(): TemplateResult {
    const { recorder, game, problem, outcome } = this.session;
    const { verdict, isSaved, record } = this.upload;
    const exists = record.chunkCount > 0 && !this.upload.isDiscarded;
    // The places come late, so they go under the buttons, which must not move under a finger.
    return html`<section class="card stack" tabindex="-1" aria-label="Result">
      <header class="row">
        <h2>${this.winner ? html`<bdi>${this.winner}</bdi> wins` : `${this.ownUpload ? 'Run' : 'Match'} ${outcome?.over ? 'complete' : 'ended'}`}</h2>
        <span role="status">${isSaved && exists ? statusBadge(verdict?.unchecked ? 'unchecked' : (verdict?.status ?? 'pending')) : nothing}</span>
      </header>
      ${problem && html`<rt-message kind=${problem.kind === 'fault' ? 'error' : 'warning'} .heading=${PROBLEM_HEADINGS[problem.kind]}>${problem.message}</rt-message>`}
      ${verdict?.viewCrash && html`<rt-message kind="warning">${describeViewCrash(verdict.viewCrash)}</rt-message>`}
      <dl>
        <dt class="label">Score</dt><dd class="score">${outcome ? formatNumber(outcome.score) : 'None'}</dd>
        <dt class="label">Length</dt><dd class="mono">${formatClock(recorder.ticks, game.tickRate)}</dd>
      </dl>
      <slot></slot>
      <div class="actions">
        <button class="primary wide" ?disabled=${this.waitingFor !== undefined} @click=${() => this.dispatchEvent(new Event('again'))}>${icon(RotateCcw)}${this.waitingFor ? `Waiting for ${this.waitingFor}` : this.rivalId ? 'Race again' : 'Play again'}</button>
        ${exists ? this.renderSharing() : nothing}
      </div>
      ${verdict?.status === 'verified' && !this.isCaptured ? html`<rt-run-places .replay=${verdict} ?listed=${published.get(verdict.id) ?? verdict.public}></rt-run-places>` : nothing}
      ${exists && this.ownUpload ? nameField('Shown on this run', () => this.sendName()) : nothing}
      ${verdict?.unranked ? html`<p class="muted small">Unranked. ${verdict.unranked}</p>` : nothing}
    </section>`;
  }

  private renderSharing(): TemplateResult {
    const { id, isSaved, verdict } = this.upload;
    const { recorder, game, problem } = this.session;
    const moment = problem?.kind === 'fault' ? `?t=${recorder.ticks}` : '';
    const players = recorder.simulation?.players ?? 1;
    const isPublic = published.get(id) ?? false;
    // To leave a room's page would give up the seat.
    const target = this.ownUpload ? nothing : '_blank';
    const publish = async (): Promise<void> => {
      await this.sendName();
      published.set(id, (await setPublic(id, !isPublic))?.public ?? isPublic);
      this.requestUpdate();
    };
    return html`<a class="button" href="/r/${id}${moment}" target=${target}>${icon(Film)}Watch</a>
      <button @click=${() => copyLink(`/r/${id}`)}>${icon(Link)}Copy link</button>
      <button class=${this.isCaptured ? 'wide' : ''} ?disabled=${!isSaved} @click=${publish}>${icon(Globe)}${isPublic ? 'Unlist' : 'Publish'}</button>
      <a class="button" ?hidden=${this.isCaptured} href=${boardPath({ game: game.id, version: game.version, players, mode: verdict?.mode, day: verdict?.day })} target=${target}>${icon(Trophy)}Leaderboard</a>
      ${this.parentId ? html`<a class="button wide" href="/diff/${this.parentId}/${id}">${icon(GitCompareArrows)}Compare with the original</a>` : nothing}
      ${this.rivalId ? html`<a class="button wide" href="/diff/${this.rivalId}/${id}">${icon(GitCompareArrows)}Compare the two runs</a>` : nothing}`;
  }

  /** One request at a time, so that the last letter typed is the last to arrive. A match has its players' names. */
  private sendName(): Promise<unknown> | undefined {
    const { id, verdict, isSaved } = this.upload;
    if (!isSaved || !this.ownUpload) return undefined;
    const name = playerName();
    const before = this.named?.id === id ? this.named : { name: verdict?.name ?? '', sent: Promise.resolve() };
    const send = (): unknown => name === playerName() && api().editReplay(id, { name });
    const sent = name === before.name ? before.sent : before.sent.then(send).catch(() => (this.named = undefined));
    this.named = { id, name, sent };
    return sent;
  }
}
