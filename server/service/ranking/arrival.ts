// Only the first run of a seed may rank, or anyone could upload a good run again as their own.
import type { ReplayHeader } from '../../../engine/replay/index.ts';
import type { Pool } from '../../pool/pool.ts';
import { Rankings } from '../store/rankings.ts';
import type { Alongside } from '../store/replays.ts';
import type { Store } from '../store/store.ts';
import type { ReplayRow } from '../store/tables.ts';
import { digestTask } from './tasks.ts';
import { UNRANKED } from './unranked.ts';

export interface ArrivalContext {
  readonly store: Store;
  readonly readers: Pick<Pool, 'run'>;
}

const READING = { game: 'Reading the resumed replay', timeLimitMilliseconds: 60_000 } as const;

/** Applies the rules that need only a new replay's header. Give the result to `replays.create`. */
export async function rankArrival(
  context: ArrivalContext,
  header: ReplayHeader,
  { id, owner }: Pick<ReplayRow, 'id' | 'owner'>,
): Promise<Alongside> {
  const { game, version, seed } = header;
  const resumes = await findResumed(context, header, owner);
  const reason = whyHeaderIsUnranked(header, resumes !== undefined);
  return async (db) => {
    const rankings = new Rankings(db);
    if (reason) await rankings.unrank(id, reason);
    if (!(await rankings.claimSeed({ game, version, seed, replay: id }, resumes)))
      await rankings.unrank(id, UNRANKED.taken);
    else if (resumes) await rankings.unrank(resumes, UNRANKED.resumed);
  };
}

function whyHeaderIsUnranked({ playedBy, parent }: ReplayHeader, resumes: boolean): string | null {
  if (playedBy !== 'person') return playedBy === 'script' ? UNRANKED.script : UNRANKED.bot;
  return parent && !resumes ? UNRANKED.takeOver : null;
}

/** A branch counts as a resume if it goes on from the last tick of its owner's own ranked run. Gives that run's id. */
async function findResumed(
  { store, readers }: ArrivalContext,
  header: ReplayHeader,
  owner: string | null,
): Promise<string | undefined> {
  if (!header.parent || header.playedBy !== 'person' || owner === null) return undefined;
  const run = await store.rankings.holderOfSeed(header);
  if (run?.owner !== owner || run.unranked !== null || run.ticks !== header.parent.tick) return undefined;
  const file = await store.chunks.file(run.id);
  const digest = file && (await readers.run(digestTask, file, READING));
  return digest === header.parent.digest ? run.id : undefined;
}
