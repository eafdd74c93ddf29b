import { css, html, LitElement, nothing, type PropertyValues, type TemplateResult } from 'lit';
import { customElement, property, state } from 'lit/decorators.js';
import { usesCommands } from '../../../engine/game/index.ts';
import { api } from '../../client/api.ts';
import { uploads } from '../../client/uploads.ts';
import type { Run } from './run.ts';
import '../../ui/message.ts';

const ASK_AGAIN_MILLISECONDS = 2000;

/** Asks the server whether a run will rank, and says why if it will not. Set `ready` until play starts. */
@customElement('rt-rank-warning')
export class RankWarning extends LitElement {
  static override styles = css`
    :host { display: contents; }
    /* Here the panels are under the game, and may be out of sight. It makes way as soon as play starts. */
    @media (max-width: 940px) {
      :host([ready]) rt-message {
        position: fixed; z-index: 5; inset: auto 12px 12px; border-radius: var(--rt-radius); box-shadow: var(--rt-shadow);
        pointer-events: none;
      }
    }
  `;

  @property({ attribute: false }) run!: Run;
  /** The result of the run before is on show too, and the warning is not about that one. */
  @property({ type: Boolean }) next = false;
  @state() private reason: string | null = null;
  private asking = new AbortController();

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    this.asking.abort();
  }

  override willUpdate(changed: PropertyValues): void {
    if (!changed.has('run')) return;
    this.asking.abort();
    this.asking = new AbortController();
    this.reason = null;
    void this.ask(this.run, this.asking.signal);
  }

  override render(): TemplateResult | typeof nothing {
    if (!this.reason) return nothing;
    return html`<rt-message kind="warning" heading="${this.next ? 'The next' : 'This'} run will not rank">${this.reason}</rt-message>`;
  }

  private async ask({ session, upload }: Run, signal: AbortSignal): Promise<void> {
    const { cartridge, seed, setup, parent, commands } = session.recorder.replay;
    const outline = {
      id: upload.id,
      cartridge: cartridge!,
      seed,
      setup,
      parent,
      usesCommands: usesCommands({ commands }),
    };
    for (let isFirst = true; !signal.aborted; isFirst = false) {
      // The server can judge a resumed run only once it has all of the run before it.
      const forecast = await uploads
        .sendParent(upload)
        .then((delay) => (delay ? undefined : api({ signal }).forecastRank(outline)))
        .catch(() => undefined);
      if (signal.aborted) return;
      // The ancestor is most often the run that ended a moment ago, so it gets a little time to be verified.
      if (forecast && !(isFirst && forecast.awaitsAncestor)) this.reason = forecast.unranked;
      if (forecast ? !forecast.awaitsAncestor : session.phase !== 'ready') return;
      await new Promise((resolve) => setTimeout(resolve, ASK_AGAIN_MILLISECONDS));
    }
  }
}
