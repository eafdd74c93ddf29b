import { type CSSResult, css, html, nothing, type TemplateResult } from 'lit';
import type { RoomVisit, Seat } from '../../../client/online/room-visit.ts';
import { aimOfVote } from './votes.ts';

/** Past this round trip, rollbacks are deep enough to see. */
const SLOW_MILLISECONDS = 150;

export const seatListStyles: CSSResult = css`
  .seat-list { margin: 0; padding: 0; list-style: none; }
  .seat-list li { display: flex; align-items: center; gap: 10px; min-height: 44px; font-size: 0.875rem; }
  .seat-list li + li { border-top: 1px solid var(--rt-border); }
  .seat-list .number {
    display: grid; flex: none; place-items: center; width: 26px; height: 26px; border-radius: 50%;
    background: var(--rt-accent-soft); color: var(--rt-accent); font-size: 0.75rem; font-weight: 650;
  }
  .seat-list .free .number { border: 1px dashed var(--rt-border-strong); background: none; color: var(--rt-muted); }
  .seat-list bdi { overflow: hidden; font-weight: 560; text-overflow: ellipsis; white-space: nowrap; }
  .seat-list .badge { margin-left: auto; }
`;

/** Who is in each seat, and how their connection is, which a page without a connection cannot know. */
export function seatList(visit: RoomVisit): TemplateResult {
  const { seats, room, phase } = visit;
  const aim = aimOfVote(visit);
  const rows = seats.map((seat, index) => {
    const number = html`<span class="number">${index + 1}</span>`;
    if (!seat) return html`<li class="free muted">${number}Free seat</li>`;
    return html`<li>${number}<bdi>${seat.name}</bdi>${index === room!.seat ? html`<span class="muted">you</span>` : nothing}${phase === 'connecting' ? nothing : badge(seat, aim)}</li>`;
  });
  return html`<ol class="seat-list" aria-label="Seats">${rows}</ol>`;
}

function badge(seat: Seat, aim: string | undefined): TemplateResult | typeof nothing {
  const { isConnected, status, hasLeft, wantsAgain, pingMilliseconds } = seat;
  if (hasLeft) return html`<span class="badge">Left</span>`;
  if (!isConnected || status === 'away') return html`<span class="badge warning">Away</span>`;
  if (wantsAgain) return html`<span class="badge accent">${aim ? `Wants to ${aim}` : 'Ready for the next'}</span>`;
  if (pingMilliseconds === null) return nothing;
  const tone = status === 'late' || pingMilliseconds > SLOW_MILLISECONDS ? 'warning' : 'good';
  return html`<span class="badge mono ${tone}" title="The round trip to the server">${pingMilliseconds} ms</span>`;
}
