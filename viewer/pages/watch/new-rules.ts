import { css, html, LitElement, nothing, type TemplateResult } from 'lit';
import { customElement, property, state } from 'lit/decorators.js';
import type { GameInfo } from '../../../server/protocol/types.ts';
import { api, serverInfo } from '../../client/api.ts';
import { navigate } from '../../ui/page.ts';
import '../../ui/message.ts';
import type { Viewing } from '../../parts/viewing/viewing.ts';
import { baseStyles } from '../../ui/styles.ts';

const POLL_MILLISECONDS = 2000;

/** Offers to run a replay's inputs under the game's present rules, when those are not the ones that it plays on. */
@customElement('rt-new-rules')
export class NewRules extends LitElement {
  static override styles = [baseStyles, css`:host { display: contents; } button { min-height: 30px; margin: -5px 0; }`];

  @property({ attribute: false }) viewing!: Viewing;
  @state() private game: GameInfo | undefined;

  override firstUpdated(): void {
    void this.poll();
  }

  override render(): TemplateResult | typeof nothing {
    const { cartridge, gameTitle } = this.viewing.info;
    const { game } = this;
    if (game?.buildError) {
      return html`<rt-message kind="error" heading="The latest save did not build">
        <code>${game.buildError}</code> Once it builds, you can compare this replay with it.
      </rt-message>`;
    }
    // Goldens hold a shipped game to one behaviour for each rules version, however its code is rearranged.
    const key = game?.shipped ? 'version' : 'hash';
    if (!game || game.cartridge[key] === cartridge?.[key]) return nothing;
    return html`<rt-message>
      The code of ${gameTitle} has changed since this was recorded. The replay still plays on the code it had.
      <button slot="actions" @click=${this.compare}>Compare with the new code</button>
    </rt-message>`;
  }

  /** Asks again first, since there may have been a save after the last poll. */
  private async compare(): Promise<void> {
    await this.refresh();
    const { id } = this.viewing.info;
    if (!this.game!.buildError) navigate(`/diff/${id}/${id}?against=${this.game!.cartridge.hash}`);
  }

  /** The game may be gone, or the server away: then there is nothing new to offer. */
  private async refresh(): Promise<void> {
    this.game = await api()
      .getGame(this.viewing.info.game)
      .catch(() => this.game);
  }

  /** Only an operator can be editing the game, so only an operator's page polls for new rules. */
  private async poll(): Promise<void> {
    if (!this.isConnected) return;
    if (!document.hidden || !this.game) await this.refresh();
    const server = await serverInfo().catch(() => undefined);
    if (server?.seesAll && this.game) setTimeout(() => this.poll(), POLL_MILLISECONDS);
  }
}
