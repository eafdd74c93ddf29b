import { css, html, LitElement, type TemplateResult } from 'lit';
import { customElement, state } from 'lit/decorators.js';
import { repeat } from 'lit/directives/repeat.js';
import { X } from 'lucide';
import { icon } from './icon.ts';
import './message.ts';
import type { Message } from './message.ts';
import { baseStyles } from './styles.ts';

interface Toast {
  readonly text: string;
  readonly kind: Message['kind'];
}

const SHOWN_MILLISECONDS = { info: 4000, warning: 12_000, error: 20_000 };
const MAX_SHOWN = 3;

@customElement('rt-toasts')
class Toasts extends LitElement {
  static override styles = [
    baseStyles,
    css`
      :host {
        position: fixed; z-index: 100; inset: auto 0 20px; display: grid; gap: 8px; justify-items: center;
        padding: 0 12px; pointer-events: none;
      }
      rt-message {
        --wrap: nowrap; max-width: 34rem; border-radius: var(--rt-radius); box-shadow: var(--rt-shadow); pointer-events: auto;
        animation: rise 0.16s ease-out;
      }
      button.square { width: 26px; min-height: 26px; margin: -2px -6px -3px 0; }
      @keyframes rise { from { translate: 0 8px; } }
    `,
  ];

  @state() private toasts: readonly Toast[] = [];

  show(toast: Toast): void {
    this.toasts = [...this.toasts.filter(({ text }) => text !== toast.text), toast].slice(-MAX_SHOWN);
    setTimeout(() => this.dismiss(toast), SHOWN_MILLISECONDS[toast.kind]);
  }

  override render(): TemplateResult {
    return html`${repeat(
      this.toasts,
      (toast) => toast,
      (toast) => html`<rt-message .kind=${toast.kind}>
        ${toast.text}
        <button slot="actions" class="quiet square" aria-label="Dismiss" @click=${() => this.dismiss(toast)}>${icon(X)}</button>
      </rt-message>`,
    )}`;
  }

  private dismiss(toast: Toast): void {
    this.toasts = this.toasts.filter((other) => other !== toast);
  }
}

let toasts: Toasts | undefined;

/** Shows a short message at the foot of the window for a few seconds. */
export function toast(text: string, kind: Message['kind'] = 'info'): void {
  toasts ??= document.body.appendChild(new Toasts());
  toasts.show({ text, kind });
}
