import { type CSSResult, css, html, LitElement, type TemplateResult } from 'lit';
import { property } from 'lit/decorators.js';
import { Follow } from '../../ui/follow.ts';
import type { Comparison } from './comparison.ts';

/** A part of the comparison's page, drawn again whenever the comparison changes. */
export class Panel extends LitElement {
  @property({ attribute: false }) comparison!: Comparison;

  constructor() {
    super();
    new Follow(this, () => this.comparison, 'change');
  }
}

/** Shared by the panels of a comparison. */
export const panelStyles: CSSResult = css`
  :host { display: block; min-width: 0; }
  .A { --side: var(--rt-side-a); }
  .B { --side: var(--rt-side-b); }
  .side {
    display: inline-grid; place-content: center; flex: none; width: 19px; height: 19px; border-radius: 5px;
    background: var(--side); color: var(--rt-surface); font: 700 0.75rem / 1 var(--rt-font);
  }
  .panel { padding: 14px 16px; }
  .panel h2 { font-size: 0.95rem; }
  .rows { position: relative; max-height: 22rem; overflow: auto; margin: 0 -16px -8px; }
  table { width: 100%; border-collapse: collapse; font-size: 0.8125rem; font-variant-numeric: tabular-nums; }
  th, td { padding: 5px 8px; text-align: left; font-weight: 400; overflow-wrap: anywhere; }
  :is(th, td):first-child { padding-left: 16px; }
  :is(th, td):last-child { padding-right: 12px; }
  thead th { position: sticky; top: 0; background: var(--rt-surface); color: var(--rt-muted); font-size: 0.75rem; }
  tbody tr { border-top: 1px solid var(--rt-border); }
  td button, .chip button { min-height: 26px; }
  :is(td, .chip) button.square { width: 26px; color: var(--rt-muted); }
  .tools { width: 1%; white-space: nowrap; text-align: right; }
  .chip {
    display: inline-flex; align-items: center; max-width: 100%; padding-left: 10px; overflow-wrap: anywhere;
    border-radius: var(--rt-radius); background: var(--rt-sunken); font-size: 0.8125rem;
  }
  .problem { color: var(--rt-danger); font-size: 0.8125rem; overflow-wrap: anywhere; }
`;

export function sideTag(name: 'A' | 'B'): TemplateResult {
  return html`<span class="side ${name}">${name}</span>`;
}
