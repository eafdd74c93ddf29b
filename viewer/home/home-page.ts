import { html, type TemplateResult } from 'lit';
import { customElement } from 'lit/decorators.js';
import { Page } from '../app/page.ts';
import { baseStyles } from '../ui/styles.ts';

@customElement('rt-home-page')
export class HomePage extends Page {
  static override styles = baseStyles;

  override render(): TemplateResult {
    return html`<div class="page"><h1>Every game you play is a replay.</h1></div>`;
  }
}
