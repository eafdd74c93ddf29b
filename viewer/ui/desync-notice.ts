import { html, nothing, type TemplateResult } from 'lit';
import type { DesyncReport } from '../../engine/net/index.ts';
import { formatNumber } from './format.ts';
import './message.ts';

type NameOf = (player: number) => string | undefined;

/** A match's desyncs. The earliest leads, since the others may follow from it. */
export function desyncNotice(
  reports: readonly DesyncReport[],
  nameOf: NameOf,
  visit?: (tick: number) => void,
): TemplateResult | undefined {
  const [first, ...rest] = [...reports].sort((a, b) => a.tick - b.tick || a.player - b.player);
  if (!first) return undefined;
  const more = html`<details style="padding: 0">
    <summary style="min-height: 28px">${rest.length} more</summary>
    ${rest.map((report) => html`<p style="margin-top: 6px">${describeDesync(report, nameOf)}</p>`)}
  </details>`;
  return html`<rt-message kind="warning" style="overflow-wrap: anywhere">
    ${describeDesync(first, nameOf)} The game's author can find the cause with <span class="mono">retick doctor</span>.
    ${rest.length > 0 ? more : nothing}
    ${visit && html`<button slot="actions" @click=${() => visit(first.tick)}>Go to that tick</button>`}
  </rt-message>`;
}

/** The report's own message counts players from 0, as the rules do, so this gives the name. */
function describeDesync({ player, tick, changes: [change] }: DesyncReport, nameOf: NameOf): TemplateResult {
  return html`<bdi>${nameOf(player) ?? `Player ${player + 1}`}</bdi>'s game fell out of step at tick ${formatNumber(tick)}${detailOf(change)}`;
}

function detailOf(change: DesyncReport['changes'][number] | undefined): TemplateResult | string {
  if (!change) return '.';
  const [path, found, expected] = [change.path, change.found, change.expected].map(
    (text) => html`<bdi class="mono">${text}</bdi>`,
  );
  return change.path === 'fault'
    ? html`. On their machine alone, ${found}`
    : html`: ${path} was ${found}, and should have been ${expected}.`;
}
