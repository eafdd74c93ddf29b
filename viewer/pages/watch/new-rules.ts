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
    const { id, cartridge, gameTitle } = this.viewing.info;
    const { game } = this;
    if (!game || game.cartridge.hash === cartridge?.hash) return nothing;
    const compare = (): void => navigate(`/diff/${id}/${id}?against=${game.cartridge.hash}`);
    return html`<rt-message>
      The code of ${gameTitle} has changed since this was recorded. The replay still plays on the code it had.
      <button slot="actions" @click=${compare}>Compare with the new code</button>
    </rt-message>`;
  }

  /** Only an operator can be editing the game, so only an operator's page polls for new rules. */
  private async poll(): Promise<void> {
    if (!this.isConnected) return;
    // The game may be gone, or the server away: then there is nothing to offer.
    if (!document.hidden || !this.game)
      this.game = await api()
        .getGame(this.viewing.info.game)
        .catch(() => this.game);
    const server = await serverInfo().catch(() => undefined);
    if (server?.seesAll && this.game) setTimeout(() => this.poll(), POLL_MILLISECONDS);
  }
}
