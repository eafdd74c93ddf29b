import { css, html, LitElement, type TemplateResult } from 'lit';
import { customElement, property, state } from 'lit/decorators.js';
import { Gamepad2 } from 'lucide';
import type { State } from '../../../engine/game/index.ts';
import { start } from '../../../engine/tick/index.ts';
import type { GameInfo } from '../../../server/protocol/types.ts';
import { cartridgeUrls, loadRules } from '../../client/cartridge.ts';
import { isMounted, loadPicture, type Picture } from '../../stage/picture.ts';
import '../../stage/stage.ts';
import { icon } from '../../ui/icon.ts';

/** A game's own first picture, which is usually its title screen. */
@customElement('rt-game-cover')
export class GameCover extends LitElement {
  static override styles = css`
    :host, rt-stage { position: absolute; inset: 0; height: 100%; }
    img { width: 100%; height: 100%; object-fit: cover; }
    .icon { position: absolute; inset: 0; width: 44px; height: 44px; margin: auto; opacity: 0.6; }
  `;

  @property({ attribute: false }) game!: GameInfo;
  @state() private cover: { picture: Picture; state: State } | undefined;
  @state() private image: string | undefined;
  /** A page has about 16 WebGL contexts, so a cover that is out of sight gives its own up. */
  @state() private isInSight = false;
  private readonly sight = new IntersectionObserver((entries) => (this.isInSight = entries.at(-1)!.isIntersecting));

  override connectedCallback(): void {
    super.connectedCallback();
    this.sight.observe(this);
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    this.sight.disconnect();
  }

  override async firstUpdated(): Promise<void> {
    const { rules, view } = cartridgeUrls(this.game.cartridge);
    try {
      if (this.game.cartridge.captured)
        this.image = await (await import('./captured-cover.ts')).capturedCover(this.game);
      if (view === null) return;
      const [game, picture] = await Promise.all([loadRules(rules), loadPicture(view)]);
      this.cover = { picture: picture!, state: start(game, { seed: 1 }).state };
    } catch {
      // A game that needs a setup, or is broken, keeps the plain cover. Its play page says why.
    }
  }

  override render(): TemplateResult {
    if (this.image) return html`<img alt="" src=${this.image} />`;
    if (!this.cover || (isMounted(this.cover.picture.view) && !this.isInSight)) return icon(Gamepad2);
    return html`<rt-stage .picture=${this.cover.picture} .state=${this.cover.state}></rt-stage>`;
  }
}
