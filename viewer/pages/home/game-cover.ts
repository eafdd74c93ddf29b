import { css, html, LitElement, type TemplateResult } from 'lit';
import { customElement, property, state } from 'lit/decorators.js';
import { Gamepad2 } from 'lucide';
import type { State } from '../../../engine/game/index.ts';
import { start } from '../../../engine/tick/index.ts';
import type { GameInfo } from '../../../server/protocol/types.ts';
import { cartridgeUrls, loadRules } from '../../client/cartridge.ts';
import { loadPicture, type Picture } from '../../stage/picture.ts';
import '../../stage/stage.ts';
import { icon } from '../../ui/icon.ts';

/** A game's own first picture, which is usually its title screen. */
@customElement('rt-game-cover')
export class GameCover extends LitElement {
  static override styles = css`
    rt-stage { position: absolute; inset: 0; height: 100%; }
    .icon { position: absolute; inset: 0; width: 44px; height: 44px; margin: auto; opacity: 0.6; }
  `;

  @property({ attribute: false }) game!: GameInfo;
  @state() private cover: { picture: Picture; state: State } | undefined;

  override async firstUpdated(): Promise<void> {
    const { rules, view } = cartridgeUrls(this.game.cartridge);
    if (view === null) return;
    try {
      const [game, picture] = await Promise.all([loadRules(rules), loadPicture(view)]);
      this.cover = { picture: picture!, state: start(game, { seed: 1 }).state };
    } catch {
      // A game that needs a setup, or is broken, keeps the plain cover. Its play page says why.
    }
  }

  override render(): TemplateResult {
    if (!this.cover) return icon(Gamepad2);
    return html`<rt-stage .picture=${this.cover.picture} .state=${this.cover.state}></rt-stage>`;
  }
}
