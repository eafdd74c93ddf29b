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
  taken: 'It is a copy of an earlier run, or replays its seed. Only the first run of a seed ranks.',
  resumed: 'This run was resumed, and ranks once. Another of its replays holds that place, with at least this score.',
  unverified: 'It did not verify.',
} as const;

/** Why each of these stored runs does not rank, by id. Null if nothing speaks against it so far. */
export async function reasonsOf(store: Store, rows: readonly ReplayRow[]): Promise<Map<string, string | null>> {
  // The replays of a resumed run all stay ranked in the store, and the best public one stands on the leaderboard.
  // So when that one is unlisted or deleted, the next best is back without a write.
  const ranked = rows.filter(({ status, unranked }) => status === 'verified' && unranked === null);
  const outranked = await store.rankings.outranked(ranked.map(({ id }) => id));
  const reasonOf = ({ id, status, unranked }: ReplayRow): string | null => {
    if (unranked !== null) return unranked;
    if (status === 'desynced' || status === 'failed') return UNRANKED.unverified;
    return outranked.has(id) ? UNRANKED.resumed : null;
  };
  return new Map(rows.map((row) => [row.id, reasonOf(row)]));
}

/** The stored reason, unless it is one that ends when an ancestor arrives. */
export function lastingReason({ unranked }: ReplayRow): string | null {
  return unranked === UNRANKED.ancestors ? null : unranked;
}
