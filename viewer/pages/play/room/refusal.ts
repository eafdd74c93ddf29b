import { html, nothing, type TemplateResult } from 'lit';
import { Eye } from 'lucide';
import type { RoomVisit } from '../../../client/online/room-visit.ts';
import { desyncNotice } from '../../../ui/desync-notice.ts';
import { icon } from '../../../ui/icon.ts';
import '../../../ui/message.ts';

const HEADINGS: Readonly<Record<string, string>> = {
  room_full: 'No free seat',
  desynced: 'This game keeps falling out of step',
};

/** The page of a player who is not in the room. `failure` is this page's own, as opposed to the room's word. */
export function refusal(visit: RoomVisit | undefined, failure: string | undefined): TemplateResult {
  const { message = failure, code = '', replay } = visit?.refusal ?? {};
  const own = visit?.match?.replay;
  const watched = replay ?? own;
  const heading = HEADINGS[code] ?? (failure ? 'This room did not open' : 'You are not in this room');
  const reports =
    code === 'desynced' && desyncNotice(visit!.match?.player.desyncs ?? [], (player) => visit!.nameOf(player));
  return html`<rt-message page kind="error" heading=${heading}>
    ${reports ? 'It played differently here than on the server, again and again.' : message}
    ${failure && visit ? 'During a match your seat is kept.' : nothing}
    ${watched && html`<a slot="actions" class="button primary" href="/r/${watched}">${icon(Eye)}Watch the match</a>`}
    ${own && own !== watched ? html`<a slot="actions" class="button" href="/r/${own}">Your last match</a>` : nothing}
    <button slot="actions" @click=${() => location.reload()}>Try again</button>
    <a slot="actions" class="button" href="/">See the games</a>
  </rt-message>
  ${reports ? html`<div style="max-width: 34rem; margin: -10vh auto 24px; padding-inline: var(--rt-gutter)">${reports}</div>` : nothing}`;
}
