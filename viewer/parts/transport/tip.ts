import { type CSSResult, css, html, nothing, type TemplateResult } from 'lit';
import { formatClock } from '../../../engine/base/index.ts';
import { formatNumber } from '../../ui/format.ts';

export interface Tip {
  /** The pointer's distance from the left edge of the positioned element that holds the tip. */
  readonly x: number;
  readonly tick: number;
  readonly tickRate: number;
  readonly label?: string;
  readonly picture?: unknown;
}

export const tipStyles: CSSResult = css`
  .tip {
    position: absolute; z-index: 5; bottom: calc(100% + 4px); left: clamp(0px, var(--x) - 108px, 100% - 216px);
    display: grid; gap: 3px; width: 216px; padding: 5px; text-align: center; font-size: 0.75rem; line-height: 1.35;
    border-radius: var(--rt-radius); box-shadow: var(--rt-shadow); pointer-events: none; overflow-wrap: anywhere;
  }
`;

/** What floats above the pointer on a scrubber or a timeline. */
export function renderTip({ x, tick, tickRate, label, picture }: Tip): TemplateResult {
  return html`<div class="tip card" role="tooltip" .style="--x: ${x}px">
    ${picture}${label ? html`<strong>${label}</strong>` : nothing}
    <span class="mono muted">${formatClock(tick, tickRate)} · tick ${formatNumber(tick)}</span>
  </div>`;
}
