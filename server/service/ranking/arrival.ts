// Only the first run of a seed may rank, or anyone could upload a good run again as their own. That holds across a
// game's rules versions, since a copy can name another version and often plays just the same there.
import { isCaptured, type ReplayHeader } from '../../../engine/replay/index.ts';
import { Rankings } from '../store/rankings.ts';
import type { Alongside } from '../store/replays.ts';
import type { Store } from '../store/store.ts';
import type { Database, ReplayRow } from '../store/tables.ts';
import { MAX_CHECK_MILLISECONDS, type RankingContext } from './context.ts';
import { digestTask } from './tasks.ts';
import { lastingReason, UNRANKED } from './unranked.ts';

/** Who plays a run, and where it starts. */
export type Origin = Pick<ReplayHeader, 'game' | 'version' | 'seed' | 'playedBy' | 'parent' | 'meta'>;

export interface Standing {
  readonly unranked: string | null;
  /** The id of the replay that this run resumes. It takes the seed over from that one. */
  readonly resumes?: string;
}

const READING = { game: 'Reading the resumed replay', timeLimitMilliseconds: MAX_CHECK_MILLISECONDS } as const;

/** Applies the rules that need only a new replay's header. Give the result to `replays.create`. */
export async function rankArrival(
  context: RankingContext,
  origin: Origin,
  { id, owner }: Pick<ReplayRow, 'id' | 'owner'>,
): Promise<Alongside> {
  const standing = await judgeOrigin(context, origin, owner);
  return async (db) => {
    const unranked = await claimSeed(db, id, origin, standing);
    if (unranked) await new Rankings(db).setReason(id, unranked);
  };
}

/** Someone who may hold several secrets. `owner` is the one that new replays get. */
export interface Player {
  readonly owner: string | null;
  readonly owners: readonly string[];
}

/** A branch stays with the secret of the run that it goes on from, or it could not count as a resume. */
export async function ownerOfRun(store: Store, origin: Origin, { owner, owners }: Player): Promise<string | null> {
  const run = origin.parent && owners.length > 1 ? await store.rankings.holderOfSeed(origin) : undefined;
  return owners.find((held) => held === run?.owner || held === run?.recorder) ?? owner;
}

/** A branch is a resume, and may rank, if it goes on from the last tick of its owner's own ranked run. */
export async function judgeOrigin(
  { store, pool }: RankingContext,
  origin: Origin,
  owner: string | null,
): Promise<Standing> {
  const { playedBy, parent } = origin;
  if (isCaptured(origin)) return { unranked: UNRANKED.captured };
  if (playedBy !== 'person') return { unranked: playedBy === 'script' ? UNRANKED.script : UNRANKED.bot };
  if (!parent) return { unranked: null };
  const run = owner === null ? undefined : await store.rankings.holderOfSeed(origin);
  // The site that recorded a run may resume it after the player has claimed it in the viewer.
  if (!run || ![run.owner, run.recorder].includes(owner) || lastingReason(run) !== null)
    return { unranked: UNRANKED.takeOver };
  // Going back to an earlier tick, or to a replay that was already resumed, would be a second try at the same moment.
  if (parent.tick < run.ticks) return { unranked: UNRANKED.rewound };
  const digest = run.ticks === parent.tick && (await pool.run(digestTask, () => store.chunks.file(run.id), READING));
  return digest === parent.digest ? { unranked: null, resumes: run.id } : { unranked: UNRANKED.takeOver };
}

/** Claims the seed for this replay, and gives the reason why it is unranked after that, if it is. */
export async function claimSeed(
  db: Database,
  id: string,
  { game, version, seed }: Origin,
  { unranked, resumes }: Standing,
): Promise<string | null> {
  const isClaimed = await new Rankings(db).claimSeed({ game, version, seed, replay: id }, resumes);
  return unranked ?? (isClaimed ? null : resumes ? UNRANKED.rewound : UNRANKED.taken);
}
