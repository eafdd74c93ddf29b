import { html, nothing, type TemplateResult } from 'lit';
import type { Seats } from '../../engine/game/index.ts';

/** Each number of players in a range. */
export function seatCounts({ min, max }: Seats): number[] {
  return Array.from({ length: max - min + 1 }, (_, index) => min + index);
}

/** A row of buttons for the number of players, if there is a choice. */
export function seatsField(
  seats: Seats,
  chosen: number,
  choose: (players: number) => void,
): TemplateResult | typeof nothing {
  if (seats.min === seats.max) return nothing;
  return html`<div class="field" role="group" aria-label="Players"><span aria-hidden="true">Players</span>
    <div class="row" style="gap: 4px">${seatCounts(seats).map(
      (count) => html`<button style="min-width: 40px" aria-pressed=${count === chosen}
        aria-label="${count} ${count === 1 ? 'player' : 'players'}" @click=${() => choose(count)}>${count}</button>`,
    )}</div>
  </div>`;
}
