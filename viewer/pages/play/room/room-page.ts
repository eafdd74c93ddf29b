import { css, html, nothing, type TemplateResult } from 'lit';
import { customElement, query } from 'lit/decorators.js';
import { keyed } from 'lit/directives/keyed.js';
import { Eye, LogOut } from 'lucide';
import { formatClock, messageOf } from '../../../../engine/base/index.ts';
import { RoomClient } from '../../../../server/protocol/room-client.ts';
import type { RoomInfo } from '../../../../server/protocol/types.ts';
import { ownerSecret } from '../../../client/credentials.ts';
import { keepRoom, takeKeptRoom } from '../../../client/online/kept-seat.ts';
import type { MatchSession } from '../../../client/online/match-session.ts';
import { type RoomPhase, RoomVisit } from '../../../client/online/room-visit.ts';
import { readPreference } from '../../../client/preferences.ts';
import { copyLink } from '../../../ui/copy-link.ts';
import { desyncNotice } from '../../../ui/desync-notice.ts';
import { icon } from '../../../ui/icon.ts';
import { nameField } from '../../../ui/name-field.ts';
import { Page, setTitle } from '../../../ui/page.ts';
import { baseStyles } from '../../../ui/styles.ts';
import { type CartridgeInPlay, loadForPlay } from '../cartridge-in-play.ts';
import '../controls-list.ts';
import { playPageStyles } from '../play-page-styles.ts';
import { renderScreenTools } from '../play-tools.ts';
import '../result-panel.ts';
import '../screen.ts';
import type { PlayScreen } from '../screen.ts';
import { lobby, lobbyStyles } from './lobby.ts';
import { newsOf, newsStyles } from './news.ts';
import { refusal } from './refusal.ts';
import { seatList, seatListStyles } from './seat-list.ts';
import { voteButton, withdrawButton } from './votes.ts';

const BANNERS: Partial<Record<RoomPhase, string>> = {
  connecting: 'Reconnecting. Your seat is kept.',
  'catching-up': 'Catching up',
  waiting: 'Waiting for the others',
};

/** A room: its lobby, and then each match that is played in it. */
@customElement('rt-room-page')
export class RoomPage extends Page<'id'> {
  static override styles = [
    baseStyles,
    playPageStyles,
    lobbyStyles,
    seatListStyles,
    newsStyles,
    css`
      .bar { gap: 6px 14px; }
      .bar h1 { font-size: 1.25rem; }
      .bar .tools { gap: 2px; margin-left: auto; }
      .vacancy { padding: 14px 16px; }
      .people { padding: 4px 16px; }
      .people .field { margin: 4px 0 12px; }
      .side :is(button, .button).grow { flex-basis: auto; padding-inline: 8px; }
      .banner {
        position: absolute; top: 40%; left: 50%; padding: 8px 16px; border-radius: 99px; translate: -50% -50%; white-space: nowrap;
        background: #060909dd; font-size: 0.875rem; font-weight: 560; animation: linger 0.4s step-end;
      }
      /* A hiccup is over before it could be read. */
      @keyframes linger { from { opacity: 0; } }
    `,
  ];

  private info: RoomInfo | undefined;
  private cartridge: CartridgeInPlay | undefined;
  private visit: RoomVisit | undefined;
  private failure: string | undefined;
  private focused: MatchSession | undefined;
  @query('rt-play-screen') private screen!: PlayScreen | null;

  override connectedCallback(): void {
    super.connectedCallback();
    addEventListener('pagehide', this.remember);
    void this.open();
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    removeEventListener('pagehide', this.remember);
    this.visit?.leave();
    this.cartridge?.speaker.stop();
  }

  override updated(): void {
    const { screen, info, visit } = this;
    // Whoever made the room is often in another tab, sending its link.
    const isMissed = document.hidden && visit?.room?.phase === 'playing';
    if (info && this.isConnected) setTitle(isMissed ? 'Your match is on' : `${info.gameTitle} online`);
    if (screen?.session.phase === 'ended' && document.fullscreenElement) void document.exitFullscreen();
    if (!screen || this.focused === screen.session) return;
    this.focused = screen.session as MatchSession;
    // On a phone, the last match's result was further down.
    scrollTo(0, 0);
    void screen.updateComplete.then(() => screen.focus());
  }

  override render(): TemplateResult {
    const { info, visit, failure } = this;
    if (failure || visit?.phase === 'refused') return refusal(visit, failure);
    if (!info || !visit || !this.cartridge)
      return html`<label class="loading muted">Loading the game<progress></progress></label>`;
    return visit.match?.hasBegun
      ? html`${keyed(visit.match, this.renderMatch(visit, visit.match))}`
      : lobby(info, visit);
  }

  private renderMatch(visit: RoomVisit, match: MatchSession): TemplateResult {
    const { picture, speaker } = this.cartridge!;
    const { game, phase, bindings, ticks } = match;
    const banner = bannerOf(visit, match);
    const actions = actionsOf(visit, match);
    const secondOf = (): number => Math.floor(match.ticks / game.tickRate);
    const second = secondOf();
    const clicked = ({ detail }: MouseEvent): unknown => detail > 0 && phase !== 'ended' && this.screen!.focus();
    return html`<div class="layout">
      <div class="main stack">
        <div class="bar row" @click=${clicked}>
          <h1>${game.title}</h1>
          <span class="badge mono ${visit.phase === 'playing' ? 'live' : ''}" role="timer">${formatClock(ticks, game.tickRate)}</span>
          <div class="tools row">
            ${renderScreenTools(speaker, this, () => this.screen!.requestFullscreen())}
            <a class="button quiet" href="/play/${game.id}">${icon(LogOut)}Leave</a>
          </div>
        </div>
        <rt-play-screen .session=${match} .phase=${phase} .players=${bindings} .picture=${picture} .speaker=${speaker}
          @again=${() => visit.again()} @ticked=${() => secondOf() !== second && this.requestUpdate()}>
          ${banner && html`<p class="banner" role="status">${banner}</p>`}
          ${phase === 'ended' ? nothing : newsOf(visit, match)}
        </rt-play-screen>
      </div>
      <div class="side stack">
        <p class="note muted">The match is recorded as you play. It stays unlisted until one of you publishes it.</p>
        ${desyncNotice(match.player.desyncs, (player) => visit.nameOf(player))}
        ${phase === 'ended' ? this.renderResult(visit, match) : nothing}
        <div class="card people">
          ${seatList(visit)}
          ${phase === 'ended' ? nameField(`Player ${match.seat + 1}`, (name) => visit.rename(name)) : nothing}
        </div>
        ${actions && html`<div class="row" @click=${clicked}>${actions}</div>`}
        <details class="card" open><summary><h2>Controls</h2></summary>
          <rt-controls-list .session=${match} .players=${bindings} .hasPicture=${picture !== null}></rt-controls-list>
        </details>
      </div>
    </div>`;
  }

  private renderResult(visit: RoomVisit, match: MatchSession): TemplateResult {
    const { game, ticks, outcome, problem, replay, seat } = match;
    const { seats, verdict } = visit;
    const session = { game, outcome, problem, recorder: { ticks, simulation: { players: seats.length } } };
    const stored = { id: replay, verdict, isSaved: true, isDiscarded: false, record: { chunkCount: 1 } };
    const missing = seats.filter((other) => !other?.wantsAgain).length;
    const waitingFor = seats[seat]?.wantsAgain ? `${missing} more` : undefined;
    const winner = typeof outcome?.winner === 'number' ? visit.room?.players?.[outcome.winner] : undefined;
    return html`<rt-result-panel .session=${session} .upload=${stored} .winner=${winner} .waitingFor=${waitingFor} @again=${() => visit.again()}></rt-result-panel>
      ${seats.some((other) => !other?.isConnected) ? this.renderEmptySeat(game.id) : nothing}`;
  }

  private renderEmptySeat(game: string): TemplateResult {
    return html`<div class="card stack vacancy">
      <p class="small">The next match needs a player in every seat. Send someone the room's link.</p>
      <div class="row">
        <button class="grow" @click=${() => copyLink(`/room/${this.params.id}`)}>Copy its link</button>
        <a class="button grow" href="/play/${game}">New room</a>
      </div>
    </div>`;
  }

  private readonly remember = (): void => {
    const { info, visit, failure } = this;
    if (info && visit?.room && visit.phase !== 'refused' && !failure) keepRoom(info);
  };

  private async open(): Promise<void> {
    const { id } = this.params;
    const kept = takeKeptRoom(id);
    try {
      this.info = kept ?? (await new RoomClient({ origin: location.origin }).getRoom(id));
      const loading = loadForPlay(this.info.cartridge).then((cartridge) => (this.cartridge = cartridge));
      // A newcomer takes a seat last, so that nobody's match starts while they still fetch the game.
      if (!kept) await loading;
      if (this.isConnected) this.sit(this.info, loading);
      await loading;
    } catch (error) {
      this.visit?.close();
      this.failure = messageOf(error);
    }
    this.requestUpdate();
  }

  private sit({ id, cartridge }: RoomInfo, loading: Promise<CartridgeInPlay>): void {
    this.visit = new RoomVisit({
      origin: location.origin,
      id,
      cartridge: cartridge.hash,
      secret: ownerSecret(),
      name: readPreference('name'),
      freshGame: async () => (await loading).freshGame(),
    });
    this.visit.addEventListener('change', () => this.requestUpdate());
  }
}

function actionsOf(visit: RoomVisit, { phase, seat, replay }: MatchSession): TemplateResult | undefined {
  if (phase === 'ended') return visit.seats[seat]?.wantsAgain ? withdrawButton(visit) : undefined;
  return html`<button class="grow" @click=${() => copyLink(`/r/${replay}`)}>${icon(Eye)}Link to watch</button>
    ${voteButton(visit)}`;
}

function bannerOf(visit: RoomVisit, { phase, player }: MatchSession): string | undefined {
  if (phase === 'ended') return visit.phase === 'connecting' ? 'Reconnecting' : undefined;
  return player.phase === 'stalled' ? 'Waiting for the server' : BANNERS[visit.phase];
}
