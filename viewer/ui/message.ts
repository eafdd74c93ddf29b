import { css, html, LitElement, nothing, type TemplateResult } from 'lit';
import { customElement, property } from 'lit/decorators.js';
import { CircleAlert, Info, TriangleAlert } from 'lucide';
import { icon } from './icon.ts';
import { baseStyles } from './styles.ts';

const ICONS = { info: Info, warning: TriangleAlert, error: CircleAlert };

/**
 * A plain message: a strip within a page, or with `page` all that the page has to say.
 * An error is an `alert`, anything else a `status`.
 *
 * @example html`<rt-message page kind="error" heading="No such replay">${text}<a slot="actions" class="button" href="/">Home</a></rt-message>`
 */
@customElement('rt-message')
export class Message extends LitElement {
  static override styles = [
    baseStyles,
    css`
      :host { display: block; --tone: var(--rt-accent); --wash: var(--rt-accent-soft); }
      :host([hidden]) { display: none; }
      :host([kind='warning']) { --tone: var(--rt-warning); --wash: var(--rt-warning-soft); }
      :host([kind='error']) { --tone: var(--rt-danger); --wash: var(--rt-danger-soft); }
      .box {
        display: flex; flex-wrap: var(--wrap, wrap); align-items: start; gap: 10px; padding: 11px 14px;
        border-radius: var(--rt-radius); background: var(--wash); color: var(--rt-text); font-size: 0.875rem;
      }
      .body { display: flex; flex: 1 1 16em; min-width: 0; gap: inherit; }
      .mark { color: var(--tone); }
      .words { min-width: 0; overflow-wrap: anywhere; }
      strong { display: block; font-weight: 620; }
      slot[name='actions'] { display: contents; }
      :host([page]) .box {
        max-width: 34rem; margin: 14vh auto; padding: 0 var(--rt-gutter); justify-content: center;
        background: none; text-align: center; font-size: 1rem; gap: 16px 8px;
      }
      :host([page]) .mark { padding: 14px; border-radius: 50%; background: var(--wash); font-size: 22px; line-height: 0; }
      :host([page]) .body { flex-basis: 100%; flex-direction: column; align-items: center; }
      :host([page]) .words { color: var(--rt-muted); }
      h1 { margin-bottom: 8px; color: var(--rt-text); }
    `,
  ];

  @property({ reflect: true }) kind: keyof typeof ICONS = 'info';
  @property() heading = '';
  @property({ type: Boolean, reflect: true }) page = false;

  override willUpdate(): void {
    // On the host, the role covers the slotted text too.
    this.setAttribute('role', this.kind === 'error' ? 'alert' : 'status');
  }

  override render(): TemplateResult {
    const heading = this.page ? html`<h1>${this.heading}</h1>` : html`<strong>${this.heading}</strong>`;
    return html`<div class="box">
      <div class="body">
        <span class="mark">${icon(ICONS[this.kind])}</span>
        <div class="words">${this.heading ? heading : nothing}<slot></slot></div>
      </div>
      <slot name="actions"></slot>
    </div>`;
  }
}
