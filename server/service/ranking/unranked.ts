import type { Store } from '../store/store.ts';
import type { ReplayRow } from '../store/tables.ts';

/** Why a run stands on no leaderboard, as the player reads it. The store holds these very words. */
export const UNRANKED = {
  bot: 'A bot played it.',
  script: 'It is a typed script.',
  captured: 'It was captured from a page, and a page reports its own score.',
  commands: 'It uses commands.',
  setup: 'It has a practice setup.',
  takeOver: 'It takes over from another replay.',
  rewound: 'It goes back in time. Only the latest replay of a run can be resumed, from its last tick.',
  ancestors: 'Its ancestors are not all verified, ranked runs.',
  taken: 'Its player has played this seed before. Only their first run of a seed ranks, unless it is the daily seed.',
  copy: 'It is a copy of an earlier run on this seed, or its inputs are too much like one.',
  dailyHeir: 'It brings ancestors to the daily seed, which everyone plays without.',
  closed: 'The first run on this seed was deleted, so it cannot be told from a copy of that.',
  doubtfulPast: 'The part that it resumes is like another run on this seed, and has not ranked.',
  bettered: "Each player ranks once on a day's seed. Another of their runs holds that place, with at least this score.",
  resumed: 'This run was resumed, and ranks once. Another of its replays holds that place, with at least this score.',
  unverified: 'It did not verify.',
} as const;

/** Why each of these stored runs does not rank, by id. Null if nothing speaks against it so far. */
export async function reasonsOf(store: Store, rows: readonly ReplayRow[]): Promise<Map<string, string | null>> {
  // The replays of a resumed run all stay ranked in the store, and the best public one stands on the leaderboard.
  // So when that one is unlisted or deleted, the next best is back without a write.
  const ranked = rows.filter(({ status, unranked }) => status === 'verified' && unranked === null);
  const outranked = await store.rankings.outranked(ranked.map(({ id }) => id));
  const reasonOf = ({ id, status, unranked, day }: ReplayRow): string | null => {
    if (unranked !== null) return unranked;
    if (status === 'desynced' || status === 'failed') return UNRANKED.unverified;
    if (!outranked.has(id)) return null;
    return day === null ? UNRANKED.resumed : UNRANKED.bettered;
  };
  return new Map(rows.map((row) => [row.id, reasonOf(row)]));
}

/** The reasons that end when another run ranks. */
export const PASSING_REASONS: readonly string[] = [UNRANKED.ancestors, UNRANKED.doubtfulPast];

/** The stored reason, unless it is a passing one. */
export function lastingReason({ unranked }: ReplayRow): string | null {
  return unranked !== null && PASSING_REASONS.includes(unranked) ? null : unranked;
}
