import { type CSSResult, css, html, type TemplateResult } from 'lit';
import { repeat } from 'lit/directives/repeat.js';
import type { MatchSession } from '../../../client/online/match-session.ts';
import type { RoomVisit } from '../../../client/online/room-visit.ts';
import { aimOfVote } from './votes.ts';

export const newsStyles: CSSResult = css`
  .news { position: absolute; inset: auto 8px 8px; display: grid; justify-items: center; pointer-events: none; }
  .news p {
    max-width: 100%; height: 0; padding-inline: 14px; overflow: hidden; border-radius: 99px; background: #060909dd;
    font-size: 0.8125rem; font-weight: 560; line-height: 30px; text-overflow: ellipsis; white-space: nowrap;
    /* It is a timer and no motion, so it holds with reduced motion too. */
    animation: tell 5s step-end !important;
  }
  @keyframes tell { from { height: 30px; margin-top: 4px; } }
`;

/** On a phone or in full screen the panels are out of sight, so each vote and desync lies on the picture for a moment. */
export function newsOf(visit: RoomVisit, { player, seat: own }: MatchSession): TemplateResult {
  const aim = aimOfVote(visit);
  const voters = visit.seats.flatMap((seat, index) => (aim && seat?.wantsAgain && index !== own ? [index] : []));
  const tell = (who: number, what: string): TemplateResult => html`<p><bdi>${visit.nameOf(who)}</bdi>${what}</p>`;
  return html`<div class="news" aria-hidden="true">
    ${player.desyncs.map((report) => tell(report.player, "'s game fell out of step"))}
    ${repeat(voters, String, (who) => tell(who, ` votes to ${aim}`))}
  </div>`;
}
