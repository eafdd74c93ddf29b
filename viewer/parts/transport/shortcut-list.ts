import { css, html, LitElement, type TemplateResult } from 'lit';
import { customElement } from 'lit/decorators.js';
import '../../ui/dialog.ts';
import { baseStyles } from '../../ui/styles.ts';
import type { Shortcut } from './shortcuts.ts';

@customElement('rt-shortcut-list')
class ShortcutList extends LitElement {
  static override styles = [
    baseStyles,
    css`
      dl { display: grid; grid-template-columns: auto 1fr; gap: 6px 16px; margin: 0; font-size: 0.875rem; }
      dt { display: flex; gap: 4px; align-items: start; }
      dd { margin: 0; }
    `,
  ];

  shortcuts: readonly Shortcut[] = [];

  override render(): TemplateResult {
    return html`<rt-dialog open heading="Keyboard shortcuts" @close=${() => this.remove()}>
      <dl>${this.shortcuts.map(({ shown, does }) => html`<dt>${shown.map((key) => html`<kbd>${key}</kbd>`)}</dt><dd>${does}</dd>`)}</dl>
    </rt-dialog>`;
  }
}

export function showShortcuts(shortcuts: readonly Shortcut[]): void {
  document.body.appendChild(Object.assign(new ShortcutList(), { shortcuts }));
}
