import { css, html, LitElement, nothing, type TemplateResult } from 'lit';
import { customElement, property } from 'lit/decorators.js';
import { until } from 'lit/directives/until.js';
import { formatClock } from '../../../engine/base/index.ts';
import type { Replay } from '../../../engine/replay/index.ts';
import type { Upload } from '../../client/upload.ts';
import { replayOf, uploads } from '../../client/uploads.ts';
import { troubleMessage } from '../../parts/cards/trouble-message.ts';
import { ask } from '../../ui/ask.ts';
import { formatDate } from '../../ui/format.ts';
import { baseStyles } from '../../ui/styles.ts';

/** The sessions that wait in this browser for the server. It fires `caught-up` when one arrives there. */
@customElement('rt-unsaved-list')
export class UnsavedList extends LitElement {
  static override styles = [baseStyles, css`:host { display: contents; }`];

  /** False while the server is away, since the game's code comes from there. */
  @property({ attribute: false }) canResume = true;
  /** The ids that the server is known to have, or to be getting as they are played. */
  private readonly arrived = new Set<string>();
  private readonly replays = new WeakMap<Upload, Promise<Replay>>();

  override connectedCallback(): void {
    super.connectedCallback();
    for (const { id, isSaved } of uploads.all) if (isSaved) this.arrived.add(id);
    uploads.addEventListener('change', this.changed);
    void uploads.catchUp();
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    uploads.removeEventListener('change', this.changed);
  }

  override render(): unknown {
    const waiting = uploads.all.filter(({ isSaved }) => !isSaved);
    return waiting.map((upload) => {
      if (!this.replays.has(upload)) this.replays.set(upload, replayOf(upload));
      // A copy that cannot be read is refused by the server too, and can still be downloaded or discarded.
      const damaged = (): unknown => troubleMessage(upload, { actions: actionsFor(upload) });
      return until(this.replays.get(upload)!.then((replay) => this.renderWaiting(upload, replay), damaged));
    });
  }

  private renderWaiting(upload: Upload, { game, ticks, tickRate, ending }: Replay): unknown {
    const { id, gameTitle, createdAt } = upload.record;
    const isOver = ending !== undefined && ending.reason !== 'quit';
    const subject = `${gameTitle}, ${formatClock(ticks, tickRate)} long, played ${formatDate(createdAt)}.`;
    const resume =
      this.canResume && !isOver && !upload.isLost
        ? html`<a slot="actions" class="button" href="/play/${game}?from=${id}">Resume</a>`
        : nothing;
    if (!upload.trouble) return html`<rt-message heading="On its way to the server">${subject}${resume}</rt-message>`;
    return troubleMessage(upload, { subject, actions: html`${resume}${actionsFor(upload)}` });
  }

  private readonly changed = (): void => {
    this.requestUpdate();
    const fresh = uploads.all.filter(({ id, isSaved }) => isSaved && !this.arrived.has(id));
    for (const { id } of fresh) this.arrived.add(id);
    if (fresh.length > 0) this.dispatchEvent(new Event('caught-up'));
  };
}

function actionsFor(upload: Upload): TemplateResult {
  const discard = async (): Promise<void> => {
    const text = 'Whatever the server lacks of it will be gone for good, unless you have downloaded it.';
    const answer = await ask({ heading: 'Discard this run?', text, action: 'Discard', danger: true });
    if (answer !== undefined) await uploads.discard(upload.id);
  };
  return html`<button slot="actions" @click=${() => upload.retry()}>Try again</button>
    <button slot="actions" class="danger" @click=${discard}>Discard</button>`;
}
