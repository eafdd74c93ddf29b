import { type CSSResult, css, html, nothing, type TemplateResult } from 'lit';
import type { Split } from '../../../parts/splits/splits.ts';
import { formatGap } from '../../../ui/format.ts';

export const gapStyles: CSSResult = css`
  .gain { color: var(--rt-good); }
  .loss { color: var(--rt-danger); }
`;

/** How much later the player got there. Dying sooner is not being ahead, so a setback gets nothing. */
export function splitGap({ behindTicks, isProgress }: Split, tickRate: number): TemplateResult | typeof nothing {
  if (behindTicks === null || !isProgress) return nothing;
  const standing = behindTicks < 0 ? 'gain' : behindTicks > 0 ? 'loss' : 'muted';
  return html`<strong class="mono ${standing}">${formatGap(behindTicks, tickRate)}</strong>`;
}
