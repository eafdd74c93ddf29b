// A room has one kind of vote. What it would do depends on whether a match is on, and on who is there.
import { html, type TemplateResult } from 'lit';
import { Flag, RotateCcw, Undo2 } from 'lucide';
import type { RoomVisit, Seat } from '../../../client/online/room-visit.ts';
import { ask } from '../../../ui/ask.ts';
import { icon } from '../../../ui/icon.ts';

const isGone = (seat: Seat | null): boolean => !seat || seat.hasLeft || seat.status === 'away';

/** Undefined between matches. Without a player in every seat, no next match can start. */
export function aimOfVote({ room, seats }: RoomVisit): 'restart' | 'end' | undefined {
  if (room?.phase !== 'playing') return undefined;
  return seats.some((seat, index) => index !== room.seat && isGone(seat)) ? 'end' : 'restart';
}

export function withdrawButton(visit: RoomVisit): TemplateResult {
  return html`<button class="grow" ?disabled=${visit.phase === 'connecting'} @click=${() => visit.again(false)}>${icon(Undo2)}Withdraw vote</button>`;
}

/** For a match that is on. */
export function voteButton(visit: RoomVisit): TemplateResult {
  const own = visit.room!.seat;
  const others = visit.seats.filter((_, seat) => seat !== own);
  const isDecisive = others.every((other) => isGone(other) || other!.wantsAgain);
  if (visit.seats[own]?.wantsAgain && !isDecisive) return withdrawButton(visit);
  const aim = aimOfVote(visit) ?? 'restart';
  const mayReturn = others.some((other) => isGone(other) && !other?.hasLeft);
  const vote = (): void => visit.again(true, { waitsForAll: aim === 'restart' });
  return html`<button class="grow" ?disabled=${visit.phase === 'connecting'} title="The match ends when everyone who is here has voted"
    @click=${() => (isDecisive && mayReturn ? endWithoutAbsent(visit) : vote())}
    >${icon(aim === 'end' ? Flag : RotateCcw)}${others.every(isGone) ? 'End the match' : `Vote to ${aim}`}</button>`;
}

async function endWithoutAbsent(visit: RoomVisit): Promise<void> {
  const { replay } = visit.room!;
  const answer = await ask({
    heading: 'End the match?',
    text: 'A player who is away may still come back. Once the match has ended, it cannot go on.',
    action: 'End it',
  });
  if (answer !== undefined && visit.room!.phase === 'playing' && visit.room!.replay === replay) visit.again();
}
