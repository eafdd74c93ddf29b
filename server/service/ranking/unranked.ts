import type { ReplayRow } from '../store/tables.ts';

/** Why a run stands on no leaderboard, as the player reads it. */
export const UNRANKED = {
  bot: 'A bot played it.',
  script: 'It is a typed script.',
  commands: 'It uses commands.',
  setup: 'It has a practice setup.',
  takeOver: 'It takes over from another replay.',
  ancestors: 'Its ancestors are not all verified, ranked runs.',
  taken: 'It is a copy of an earlier run, or replays its seed. Only the first run of a seed ranks.',
  resumed: 'It was resumed, and the later replay ranks in its place.',
  unverified: 'It did not verify.',
} as const;

/** Why a stored run does not rank, or null if nothing speaks against it so far. */
export function whyUnranked({ unranked, status }: ReplayRow): string | null {
  return unranked ?? (status === 'desynced' || status === 'failed' ? UNRANKED.unverified : null);
}
