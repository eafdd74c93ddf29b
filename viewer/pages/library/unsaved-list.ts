import { css, html, LitElement, type TemplateResult } from 'lit';
import { customElement } from 'lit/decorators.js';
import type { Upload } from '../../client/upload.ts';
import { uploads } from '../../client/uploads.ts';
import { troubleMessage } from '../../parts/cards/trouble-message.ts';
import { ask } from '../../ui/ask.ts';
import { formatDate } from '../../ui/format.ts';
import { baseStyles } from '../../ui/styles.ts';

/** The sessions that this browser could not get to the server. It fires `caught-up` when one arrives there. */
@customElement('rt-unsaved-list')
export class UnsavedList extends LitElement {
  static override styles = [baseStyles, css`:host { display: contents; }`];

  /** The ids that the server is known to have, or to be getting as they are played. */
  private readonly arrived = new Set<string>();

  override connectedCallback(): void {
    super.connectedCallback();
    for (const { id, isSaved } of uploads.all) if (isSaved) this.arrived.add(id);
    uploads.addEventListener('change', this.changed);
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    uploads.removeEventListener('change', this.changed);
  }

  override render(): unknown {
    return uploads.all.map((upload) => {
      const { gameTitle, createdAt } = upload.record;
      return troubleMessage(upload, {
        subject: `${gameTitle}, ${formatDate(createdAt)}.`,
        actions: actionsFor(upload),
      });
    });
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
