import { type CSSResult, css, html, type TemplateResult } from 'lit';
import { Link } from 'lucide';
import type { RoomInfo } from '../../../../server/protocol/types.ts';
import type { RoomVisit } from '../../../client/online/room-visit.ts';
import { copyLink } from '../../../ui/copy-link.ts';
import { icon } from '../../../ui/icon.ts';
import { nameField } from '../../../ui/name-field.ts';
import { seatList } from './seat-list.ts';

export const lobbyStyles: CSSResult = css`
  .lobby { max-width: 440px; margin: clamp(16px, 8vh, 80px) auto; padding: 24px; gap: 18px; box-shadow: var(--rt-shadow); }
  .lobby header { gap: 4px; }
  .lobby .row { flex-wrap: nowrap; }
  .lobby .row input { width: 0; }
  @media (max-width: 480px) { .lobby { margin-inline: var(--rt-gutter); padding: 18px; } }
`;

/** The room while no match is on screen: who has come, and the link that brings the others. */
export function lobby(info: RoomInfo, visit: RoomVisit): TemplateResult {
  const select = ({ target }: Event): void => (target as HTMLInputElement).select();
  const { room } = visit;
  const mayVote = visit.phase === 'ended' && !room!.seats[room!.seat]!.wantsAgain;
  return html`<section class="lobby card stack" aria-label="Lobby">
    <header class="stack">
      <span class="label">Play online</span>
      <h1>${info.gameTitle}</h1>
      <p class="muted" role="status">${standing(visit)}</p>
    </header>
    ${seatList(visit)}
    <button class="primary" ?hidden=${!mayVote} @click=${() => visit.again()}>Ready to play</button>
    <div class="field"><label for="link">Send this link to the others</label>
      <div class="row">
        <input id="link" class="grow" readonly .value=${info.url} @focus=${select} />
        <button class=${mayVote ? '' : 'primary'} @click=${() => copyLink(`/room/${info.id}`)}>${icon(Link)}Copy link</button>
      </div>
    </div>
    ${nameField(`Player ${(room?.seat ?? 0) + 1}`, (name) => visit.rename(name))}
    <p class="muted small">The match is recorded, and each player has it in their library. It stays unlisted until one of you publishes it.</p>
  </section>`;
}

function standing({ phase, seats, refusal }: RoomVisit): string {
  if (phase === 'connecting') return refusal?.message ?? 'Connecting to the room.';
  const missing = seats.filter((seat) => !seat?.isConnected).length;
  if (missing > 0)
    return `Waiting for ${missing === 1 ? 'one more player' : `${missing} more players`}. The match starts when every seat is taken.`;
  const isVoting = seats.some((seat) => seat?.wantsAgain) && !seats.every((seat) => seat?.wantsAgain);
  return phase === 'ended' || isVoting ? 'The next match starts when everyone is ready.' : 'The match is starting.';
}
