import { html, nothing, type TemplateResult } from 'lit';
import { Users } from 'lucide';
import { messageOf } from '../../../engine/base/index.ts';
import type { Game } from '../../../engine/game/index.ts';
import { MAX_ROOM_SEATS } from '../../../server/protocol/constants.ts';
import { RoomClient } from '../../../server/protocol/room-client.ts';
import { operatorToken, uploadToken } from '../../client/credentials.ts';
import { icon } from '../../ui/icon.ts';
import { navigate } from '../../ui/page.ts';
import { seatCounts } from '../../ui/seats-field.ts';
import { toast } from '../../ui/toast.ts';
import type { Choices } from './setup-form.ts';

/** A button for each size of room that the game allows. It makes one with the page's setup, and goes there. */
export function newRoomField(game: Game, readChoices: () => Promise<Choices>): TemplateResult | typeof nothing {
  const sizes = seatCounts(game.seats).filter((count) => count >= 2 && count <= MAX_ROOM_SEATS);
  if (sizes.length === 0) return nothing;
  const make = async (players: number): Promise<void> => {
    const credentials = { secret: operatorToken(), uploadToken: uploadToken(), proxyLogin: 'browser' } as const;
    try {
      const { seed, setup } = await readChoices();
      const client = new RoomClient({ origin: location.origin, ...credentials });
      navigate(`/room/${(await client.createRoom({ game: game.id, players, seed, setup })).id}`);
    } catch (error) {
      toast(messageOf(error), 'warning');
    }
  };
  const button = (players: number): TemplateResult =>
    html`<button aria-label="Make a room for ${players}" @click=${() => make(players)}>${icon(Users)}${sizes.length > 1 ? players : 'Make a room'}</button>`;
  return html`<div class="seats field" role="group" aria-label="Play online"><span aria-hidden="true">Play online</span>
    <div class="row" style="gap: 4px">${sizes.map(button)}</div>
  </div>`;
}
