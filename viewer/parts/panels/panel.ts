import { type CSSResultGroup, css, html, LitElement, type TemplateResult } from 'lit';
import type { IconNode } from 'lucide';
import { Follow } from '../../ui/follow.ts';
import { icon } from '../../ui/icon.ts';
import { baseStyles } from '../../ui/styles.ts';
import type { Workbench } from '../viewing/workbench.ts';

export const panelStyles: CSSResultGroup = [
  baseStyles,
  css`
    :host { display: flex; flex-direction: column; min-width: 0; font-size: 0.8125rem; scroll-margin: 12px; }
    .bar { display: flex; flex: none; align-items: center; gap: 4px; min-height: 40px; padding: 4px 6px 4px 14px; border-bottom: 1px solid var(--rt-border); }
    .bar h2 { flex: none; margin-right: 6px; }
    .bar :is(input:not([type='range']), select) { min-height: 28px; padding: 2px 8px; border-color: var(--rt-border); background: var(--rt-background); }
    @media (pointer: fine) { .bar :is(input, select) { font-size: 0.8125rem; } }
    button.square { width: 28px; min-height: 28px; }
    .body { flex: 1; min-height: 0; overflow: auto; scrollbar-width: thin; contain: content; outline-offset: -2px; }
    .empty { padding: 14px; color: var(--rt-muted); overflow-wrap: anywhere; }
    .clip { min-width: 0; overflow: hidden; text-overflow: ellipsis; white-space: nowrap; }
    .number, .boolean { color: var(--rt-side-a); }
    .string { color: var(--rt-side-b); }
    .object, .undefined { color: var(--rt-muted); }
  `,
];

/** A named region of the workbench that follows the tick on screen. */
export class Panel extends LitElement {
  bench!: Workbench;
  protected readonly heading: string;

  constructor(heading: string) {
    super();
    this.heading = heading;
    new Follow(this, () => this.bench, 'change');
    new Follow(this, () => this.bench.viewing, 'inspect');
  }

  override connectedCallback(): void {
    super.connectedCallback();
    this.setAttribute('role', 'region');
    this.setAttribute('aria-label', this.heading);
    if (this.localName !== `rt-${this.bench.opened}-panel`) return;
    this.bench.opened = undefined;
    requestAnimationFrame(() => this.scrollIntoView({ block: 'nearest' }));
  }

  protected renderBar(...controls: unknown[]): TemplateResult {
    return html`<div class="bar"><h2 class="label">${this.heading}</h2>${controls}</div>`;
  }
}

export function iconButton(label: string, shape: IconNode, run: () => unknown, disabled = false): TemplateResult {
  return html`<button type="button" class="quiet square" aria-label=${label} title=${label} ?disabled=${disabled} @click=${run}>${icon(shape)}</button>`;
}
