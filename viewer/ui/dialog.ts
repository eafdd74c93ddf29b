import { css, html, LitElement, type PropertyValues, type TemplateResult } from 'lit';
import { customElement, property, query } from 'lit/decorators.js';
import { X } from 'lucide';
import { icon } from './icon.ts';
import { baseStyles } from './styles.ts';

/**
 * A modal dialog. It fires `close` however it was closed. `--rt-dialog-width` sets its width.
 *
 * @example html`<rt-dialog heading="Shortcuts" .open=${this.isOpen} @close=${() => (this.isOpen = false)}>...</rt-dialog>`
 */
@customElement('rt-dialog')
export class Dialog extends LitElement {
  static override styles = [
    baseStyles,
    css`
      dialog {
        width: min(var(--rt-dialog-width, 28rem), 100vw - 24px); max-width: none; padding: 0;
        color: var(--rt-text); box-shadow: var(--rt-shadow);
      }
      dialog::backdrop { background: #060909a0; }
      .stack { position: relative; padding: 20px; gap: 16px; }
      h2 { padding-right: 32px; }
      button { position: absolute; top: 12px; right: 12px; }
    `,
  ];

  @property() heading = '';
  @property({ type: Boolean }) open = false;
  @query('dialog') private dialog!: HTMLDialogElement;

  override render(): TemplateResult {
    return html`<dialog class="card" aria-labelledby="heading" @close=${this.closed} @mousedown=${this.closeFromBackdrop}>
      <div class="stack">
        <h2 id="heading">${this.heading}</h2>
        <slot></slot>
        <button class="quiet square" aria-label="Close" @click=${() => this.dialog.close()}>${icon(X)}</button>
      </div>
    </dialog>`;
  }

  override updated(changed: PropertyValues): void {
    if (!changed.has('open') || this.open === this.dialog.open) return;
    if (this.open) this.dialog.showModal();
    else this.dialog.close();
  }

  private closeFromBackdrop(event: Event): void {
    if (event.target === this.dialog) this.dialog.close();
  }

  private closed(): void {
    this.open = false;
    this.dispatchEvent(new Event('close'));
  }
}
