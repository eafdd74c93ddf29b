import { css, html, LitElement, nothing, type TemplateResult } from 'lit';
import { customElement, query, state } from 'lit/decorators.js';
import { messageOf } from '../../engine/base/index.ts';
import { deflate } from '../../engine/replay/index.ts';
import type { SiteSettings } from '../../server/protocol/types.ts';
import { beginSiteRun } from '../client/begin-run.ts';
import type { LiveSession } from '../client/live-session.ts';
import { readPreference, writePreference } from '../client/preferences.ts';
import { SiteRecording } from '../client/site-recording.ts';
import type { CartridgeInPlay } from '../pages/play/cartridge-in-play.ts';
import { keyName } from '../pages/play/controls-list.ts';
import '../pages/play/screen.ts';
import type { PlayScreen } from '../pages/play/screen.ts';
import { formatName } from '../ui/format.ts';
import { seatsField } from '../ui/seats-field.ts';
import { baseStyles } from '../ui/styles.ts';
import { forgetAncestors, keepAncestor, setupFromAncestors } from './ancestors.ts';
import './site-bar.ts';
import './site-result.ts';

/** A game alone on a page: its picture, its controls, and what became of the run. */
@customElement('rt-site-page')
export class SitePageElement extends LitElement {
  static override styles = [
    baseStyles,
    css`
      :host { display: flex; flex-direction: column; min-height: 100dvh; background: var(--rt-screen); }
      .room { display: grid; flex: 1; grid-template-columns: minmax(0, 1fr); align-content: center; }
      rt-play-screen { --around: 88px; }
      rt-site-result { position: fixed; inset: 0; }
      footer { justify-content: center; gap: 4px 16px; min-height: 44px; padding: 6px 12px; font-size: 0.8125rem; }
      footer button { min-height: 30px; }
      /* The question can still be answered on the result, which then records that run. */
      footer:has(.primary) { position: sticky; bottom: 0; background: var(--rt-screen); }
      /* It stays during play, or the picture would jump. */
      .seats { display: contents; }
      .seats[inert] .field { opacity: 0.4; }
      footer .field { z-index: 1; display: flex; align-items: center; gap: 8px; }
      .keys { display: contents; }
      @media (any-pointer: coarse) {
        .keys, footer:not(:has(p, .field)) { display: none; }
        rt-play-screen { --pad-margin: 12px; }
      }
    `,
  ];

  cartridge!: CartridgeInPlay;
  settings!: SiteSettings;
  @state() private session: LiveSession | undefined;
  @state() private failure: string | undefined;
  @query('rt-play-screen') private screen!: PlayScreen;
  private players: number | undefined;
  private recording!: SiteRecording;
  /** Undefined while the player has not answered. */
  private consent: boolean | undefined;

  override connectedCallback(): void {
    super.connectedCallback();
    const { cartridge, settings } = this;
    const answer = readPreference(`consent.${cartridge.game.id}`);
    this.consent = settings.ask ? (answer ? answer === 'yes' : undefined) : true;
    const options = { ...settings, consent: this.consent === true };
    this.recording = new SiteRecording(cartridge.game, options, () => this.uploadChanged());
    void this.begin();
  }

  override render(): TemplateResult | typeof nothing {
    const { session, recording, cartridge, failure } = this;
    if (failure) return html`<rt-message page kind="error" heading="This game cannot start">${failure}</rt-message>`;
    if (!session) return nothing;
    const result = html`<rt-site-result .session=${session} .recording=${recording} @again=${this.begin}></rt-site-result>`;
    return html`<rt-site-bar .session=${session} .recording=${recording} .speaker=${cartridge.speaker} .hasConsent=${this.consent === true}
        @full-screen=${() => this.screen.requestFullscreen()} @click=${() => session.phase === 'playing' && this.screen.focus()}></rt-site-bar>
      <div class="room">
        <rt-play-screen .session=${session} .phase=${session.phase} .players=${session.bindings} .picture=${cartridge.picture}
          .speaker=${cartridge.speaker} .invitation=${cartridge.game.title} @again=${this.begin}
          @ticked=${() => session.recorder.ticks % session.game.tickRate === 0 && this.requestUpdate()}></rt-play-screen>
        ${session.phase === 'ended' ? result : nothing}
      </div>
      <footer class="row">${this.consent === undefined ? this.renderQuestion() : this.renderHints()}</footer>`;
  }

  private renderQuestion(): TemplateResult {
    return html`<p>May this site record your runs? A recording holds the game's controls, and nothing else.</p>
      <div class="row">
        <button class="primary" @click=${() => this.answer(true)}>Record</button>
        <button @click=${() => this.answer(false)}>No thanks</button>
      </div>`;
  }

  private renderHints(): TemplateResult {
    const { bindings: players, phase } = this.session!;
    const keys = players.map(({ keys }, player) => [
      players.length > 1 ? html`<b>Player ${player + 1}</b>` : nothing,
      Object.entries(keys).map(
        ([button, [code]]) =>
          code && html`<span class="muted"><kbd>${keyName(code)}</kbd> ${formatName(button)}</span>`,
      ),
    ]);
    const change = html`<p><button class="quiet" @click=${() => this.answer(!this.consent)}>${this.consent ? 'Stop recording' : 'Record my runs'}</button></p>`;
    const choose = (count: number): void => {
      this.players = count;
      void this.begin();
    };
    const isBetweenRuns = phase === 'ready' || phase === 'ended';
    return html`<div class="seats" ?inert=${!isBetweenRuns}>${seatsField(this.cartridge.game.seats, players.length, choose)}</div>
      <div class="keys">${keys}</div>${this.settings.ask ? change : nothing}`;
  }

  private answer(agrees: boolean): void {
    this.consent = agrees;
    writePreference(`consent.${this.cartridge.game.id}`, agrees ? 'yes' : 'no');
    this.recording.setConsent(agrees);
    if (!agrees) forgetAncestors(this.cartridge.game);
    this.requestUpdate();
    this.screen.focus();
  }

  private async begin(): Promise<void> {
    const { recording, cartridge } = this;
    try {
      const game = await cartridge.freshGame();
      const setup = this.consent ? setupFromAncestors(game) : undefined;
      const options = { setup, players: this.players, cartridge: cartridge.info.hash, deflate };
      this.session = beginSiteRun(game, recording, options, this.session, () => this.phaseChanged());
      await this.updateComplete;
      await this.screen.updateComplete;
      this.screen.focus();
    } catch (error) {
      this.failure = messageOf(error);
    }
  }

  private uploadChanged(): void {
    const { state, verdict } = this.recording.standing;
    // The heirs of a run that the server lacks, or cannot verify, could not be ranked.
    if (verdict?.digest && verdict.status !== 'verified') forgetAncestors(this.cartridge.game, verdict.digest);
    else if (this.session && !['off', 'ready', 'refused'].includes(state)) keepAncestor(this.session.recorder);
    this.requestUpdate();
  }

  private phaseChanged(): void {
    // The result stands outside the element that fills the screen.
    if (this.session?.phase === 'ended' && document.fullscreenElement) void document.exitFullscreen();
    this.requestUpdate();
  }
}
