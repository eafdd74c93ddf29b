import { css, html, LitElement, nothing, type TemplateResult } from 'lit';
import { customElement, property, query, state } from 'lit/decorators.js';
import { X } from 'lucide';
import { icon } from '../../ui/icon.ts';
import { baseStyles } from '../../ui/styles.ts';
import { panelStyles } from './panel.ts';

/** A field that adds paths to a list, and a chip that removes each. It fires `paths` with the new list. */
@customElement('rt-path-list')
export class PathList extends LitElement {
  static override styles = [
    baseStyles,
    panelStyles,
    css`input { flex: 1 1 10rem; font-family: var(--rt-mono); } .stack { gap: 8px; }`,
  ];

  @property({ attribute: false }) paths: readonly string[] = [];
  @property({ attribute: false }) suggestions: readonly string[] = [];
  @property({ attribute: false }) problemOf: (path: string) => string | undefined = () => undefined;
  /** What is done with a path, as in `Ignore`. */
  @property() verb = '';
  @property() example = '';
  @state() private problem: string | undefined;
  @query('input') private input!: HTMLInputElement;

  override render(): TemplateResult {
    const verb = this.verb.toLowerCase();
    return html`<div class="stack">
      <form class="row" @submit=${this.add}>
        <input aria-label="Path to ${verb}" placeholder=${this.example} list="known" autocomplete="off"
          autocapitalize="off" spellcheck="false" required />
        <datalist id="known">${this.suggestions.map((path) => html`<option value=${path}></option>`)}</datalist>
        <button>${this.verb}</button>
      </form>
      ${this.problem ? html`<p class="problem" role="alert">${this.problem}</p>` : nothing}
      <div class="row" ?hidden=${this.paths.length === 0}>
        ${this.paths.map(
          (path) => html`<span class="chip"><code>${path}</code>
            <button class="quiet square" aria-label="Do not ${verb} ${path}" @click=${() => this.drop(path)}>${icon(X)}</button>
          </span>`,
        )}
      </div>
    </div>`;
  }

  private add(event: Event): void {
    event.preventDefault();
    const path = this.input.value.trim();
    this.problem = this.problemOf(path);
    if (this.problem) return;
    this.input.value = '';
    this.dispatchEvent(new CustomEvent('paths', { detail: [...new Set([...this.paths, path])] }));
  }

  private drop(path: string): void {
    this.dispatchEvent(new CustomEvent('paths', { detail: this.paths.filter((other) => other !== path) }));
  }
}
