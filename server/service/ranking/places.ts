import type { Outcome } from '../../../engine/game/index.ts';
import { MODE_PATTERN } from '../../protocol/constants.ts';
import type { Places } from '../../protocol/types.ts';
import type { Store } from '../store/store.ts';
import type { ReplayRow } from '../store/tables.ts';

/** The leaderboard that an outcome names. Empty for the game's main one. */
export function modeOf(outcome: Outcome | null): string {
  return typeof outcome?.mode === 'string' && new RegExp(MODE_PATTERN).test(outcome.mode) ? outcome.mode : '';
}

/** Where a run stands, or would if it were published, and the best that these owners have done besides. */
export async function placesOf({ listings }: Store, row: ReplayRow, owners: readonly string[]): Promise<Places> {
  const { game, version, players, mode, day } = row;
  const board = { game, version, players, mode };
  const isRanked = row.status === 'verified' && row.unranked === null;
  const best = await listings.personalBest(board, owners, row.id);
  return {
    mode,
    day,
    allTime: isRanked ? await listings.placeOf(row, board) : null,
    daily: isRanked && day !== null ? await listings.placeOf(row, { ...board, day }) : null,
    best: best ?? null,
  };
}
