import { css, html, LitElement, type PropertyValues, type TemplateResult } from 'lit';
import { customElement, property, query, state } from 'lit/decorators.js';
import { X } from 'lucide';
import { Follow } from './follow.ts';
import { icon } from './icon.ts';
import { baseStyles } from './styles.ts';

/**
 * A modal dialog. It fires `close` however it was closed. `--rt-dialog-width` sets its width.
 * A click outside it, Escape or Back closes it only if nothing would be lost.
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
  /** Work is under way, so only the dialog's own content can close it. */
  @property({ type: Boolean }) isBusy = false;
  @state() private hasRefused = false;
  @query('dialog') private dialog!: HTMLDialogElement;
  private isEdited = false;

  constructor() {
    super();
    new Follow(
      this,
      () => window,
      'popstate',
      () => this.dismiss(),
    );
    this.addEventListener('input', () => {
      this.isEdited = true;
      this.hasRefused = false;
    });
  }

  override connectedCallback(): void {
    super.connectedCallback();
    addEventListener('beforeunload', this.guardUnload);
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    removeEventListener('beforeunload', this.guardUnload);
  }

  override render(): TemplateResult {
    const hint = this.isBusy
      ? 'This is still at work. Press Cancel to stop it.'
      : 'To discard your changes, press Escape.';
    return html`<dialog class="card" aria-labelledby="heading" @cancel=${this.escaped} @close=${this.closed} @mousedown=${this.pressed}>
      <div class="stack">
        <h2 id="heading">${this.heading}</h2>
        <slot></slot>
        <p class="small muted" role="status" ?hidden=${!this.hasRefused}>${hint}</p>
        <button class="quiet square" aria-label="Close" ?hidden=${this.isBusy} @click=${this.close}>${icon(X)}</button>
      </div>
    </dialog>`;
  }

  override willUpdate(changed: PropertyValues): void {
    if (changed.has('isBusy')) this.hasRefused = false;
  }

  override updated(changed: PropertyValues): void {
    if (!changed.has('open') || this.open === this.dialog.open) return;
    if (this.open) this.dialog.showModal();
    else this.dialog.close();
  }

  private readonly guardUnload = (event: Event): void => {
    if (this.isBusy) event.preventDefault();
  };

  private pressed(event: Event): void {
    if (event.target === this.dialog) this.dismiss();
  }

  private escaped(event: Event): void {
    event.preventDefault();
    if (this.hasRefused && !this.isBusy) this.close();
    else this.dismiss();
  }

  private dismiss(): void {
    if (this.isBusy || this.isEdited) this.hasRefused = true;
    else this.close();
  }

  private close(): void {
    this.open = false;
  }

  private closed(): void {
    // A browser lets a second Escape close any dialog.
    if (this.open && this.isBusy) this.dialog.showModal();
    else {
      this.open = false;
      this.dispatchEvent(new Event('close'));
    }
  }
}
