import { html, type TemplateResult } from 'lit';
import type { DesyncReport } from '../../engine/net/index.ts';
import { formatNumber } from './format.ts';
import './message.ts';

/** A match's latest desync. The report's own message counts players from 0, as the rules do, so this gives the name. */
export function desyncNotice(
  reports: readonly DesyncReport[],
  nameOf: (player: number) => string | undefined,
  visit?: (tick: number) => void,
): TemplateResult | undefined {
  const report = reports.at(-1);
  if (!report) return undefined;
  const { player, tick, changes } = report;
  return html`<rt-message kind="warning" style="overflow-wrap: anywhere">
    <bdi>${nameOf(player) ?? `Player ${player + 1}`}</bdi>'s game fell out of step at tick ${formatNumber(tick)}${detailOf(changes[0])}
    ${reports.length > 1 ? `There are ${reports.length} such reports.` : ''} The replay has the right state.
    ${visit && html`<button slot="actions" @click=${() => visit(tick)}>Go to that tick</button>`}
  </rt-message>`;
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
