// Only a player's first run of a seed may rank, under any rules version, since a seed can be learnt by heart. On the
// daily seed everyone may try again. What keeps other people's runs from being entered as one's own is in copies.ts.
import { isCaptured, type ReplayHeader } from '../../../engine/replay/index.ts';
import { Rankings } from '../store/rankings.ts';
import type { Alongside } from '../store/replays.ts';
import type { Store } from '../store/store.ts';
import type { Database, ReplayRow } from '../store/tables.ts';
import { MAX_CHECK_MILLISECONDS, type RankingContext } from './context.ts';
import { dayOfRun } from './daily.ts';
import { digestTask } from './tasks.ts';
import { lastingReason, UNRANKED } from './unranked.ts';

/** Who plays a run, and where it starts. */
export type Origin = Pick<ReplayHeader, 'game' | 'version' | 'seed' | 'playedBy' | 'parent' | 'meta'>;

export interface Standing {
  readonly unranked: string | null;
  /** The replay that this run resumes. It takes the seed over from that one. */
  readonly resumes?: ReplayRow;
}

const READING = { game: 'Reading the resumed replay', timeLimitMilliseconds: MAX_CHECK_MILLISECONDS } as const;

/** What a new replay's row says about its rank, and the writes that go with `replays.create`. */
export interface Entry extends Pick<ReplayRow, 'runner' | 'day'> {
  readonly claim: Alongside;
}

/** Applies the rules that need only a new replay's header. */
export async function rankArrival(
  context: RankingContext,
  origin: Origin,
  { id, owner }: Pick<ReplayRow, 'id' | 'owner'>,
): Promise<Entry> {
  const standing = await judgeOrigin(context, origin, owner);
  const entry = { runner: runnerOf(owner), day: origin.parent ? null : await dayOfRun(context.store, origin) };
  const claim: Alongside = async (db) => {
    const unranked = await claimSeed(db, { id, ...entry }, origin, standing);
    if (unranked) await new Rankings(db).setReason(id, unranked);
  };
  return { ...entry, claim };
}

/** All who send no secret count as one player. */
export function runnerOf(owner: string | null): string {
  return owner ?? 'nobody';
}

/** Someone who may hold several secrets. `owner` is the one that new replays get. */
export interface Player {
  readonly owner: string | null;
  readonly owners: readonly string[];
}

/** A branch stays with the secret of the run that it goes on from, or it could not count as a resume. */
export async function ownerOfRun(store: Store, origin: Origin, { owner, owners }: Player): Promise<string | null> {
  const run = origin.parent && owners.length > 1 ? await store.rankings.holderOfSeed(origin, owners) : undefined;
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
  const run = owner === null ? undefined : await store.rankings.holderOfSeed(origin, [owner]);
  if (!run || lastingReason(run) !== null) return { unranked: UNRANKED.takeOver };
  // Going back to an earlier tick, or to a replay that was already resumed, would be a second try at the same moment.
  if (parent.tick < run.ticks) return { unranked: UNRANKED.rewound };
  const digest = run.ticks === parent.tick && (await pool.run(digestTask, () => store.chunks.file(run.id), READING));
  return digest === parent.digest ? { unranked: null, resumes: run } : { unranked: UNRANKED.takeOver };
}

/** Claims the seed for this replay, and gives the reason why it is unranked after that, if it is. */
export async function claimSeed(
  db: Database,
  { id, runner, day }: Pick<ReplayRow, 'id' | 'runner' | 'day'>,
  { game, version, seed, parent }: Origin,
  { unranked, resumes }: Standing,
): Promise<string | null> {
  const rankings = new Rankings(db);
  if (resumes) return (await rankings.passSeed(resumes, id)) ? null : UNRANKED.rewound;
  // A take-over uses up nobody's first run, and a bot does not displace the try that its owner may want to resume.
  if (parent || (unranked && day !== null)) return unranked;
  const isClaimed = await rankings.claimSeed({ game, version, seed, runner, replay: id }, { isDaily: day !== null });
  return unranked ?? (isClaimed || day !== null ? null : UNRANKED.taken);
}
