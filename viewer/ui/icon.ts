import { html, type TemplateResult } from 'lit';
import { guard } from 'lit/directives/guard.js';
import { createElement, type IconNode } from 'lucide';

/**
 * Draws a lucide icon at the size and colour of the text. It is decoration: name the control around it.
 *
 * @example import { Play } from 'lucide'; html`<button aria-label="Play">${icon(Play)}</button>`
 */
export function icon(shape: IconNode): TemplateResult {
  return html`${guard([shape], () => createElement(shape, { class: 'icon', 'aria-hidden': 'true' }))}`;
}
