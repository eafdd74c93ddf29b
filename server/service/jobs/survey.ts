// A survey runs one piece of work over many stored replays, as jobs. Impact reports and probes are both surveys.
import { LRUCache } from 'lru-cache';
import pMap from 'p-map';
import type { Cartridge } from '../../cartridges/cartridge.ts';
import type { TaskRunner } from '../../pool/pool.ts';
import type { Store } from '../store/store.ts';
import type { ReplayRow, WaitingList } from '../store/tables.ts';
import type { JobKind } from './job.ts';
import { whileWanted } from './wanted.ts';

export interface StoredRun {
  readonly row: ReplayRow;
  readonly file: Uint8Array;
  /** The replay's own. */
  readonly cartridge: Cartridge;
}

/** Plays one replay and stores the result, which takes it off the waiting list. It may run twice. */
export type Visit = (run: StoredRun, pool: TaskRunner) => Promise<void>;

export interface SurveyKind {
  readonly name: string;
  waitingList(store: Store): WaitingList;
  /** Reads what a batch's replays share. Undefined if the survey has been deleted. */
  open(store: Store, survey: string): Promise<Visit | undefined>;
}

export interface Batch {
  readonly survey: string;
  readonly replays: readonly string[];
}

export type SurveyJob = SurveyKind & JobKind<Batch>;

const MAX_CACHED_CARTRIDGES = 32;
/** While one replay plays, the next is read and the last is stored. */
const REPLAYS_AT_ONCE = 2;

const cachedRules = new LRUCache<string, Cartridge>({ max: MAX_CACHED_CARTRIDGES });

/** The job that runs a batch. Each result is stored as it comes, so a batch that is run again skips those. */
export function surveyJob(kind: SurveyKind): SurveyJob {
  return {
    ...kind,
    // A job that the first release left in the queue has no list. Its replay is sent again when the report resumes.
    async run({ survey, replays = [] }, { store, pool }) {
      const visit = replays.length > 0 && (await kind.open(store, survey));
      if (!visit) return;
      const runOne = async (replay: string): Promise<void> => {
        const isWaiting = () => kind.waitingList(store).isWaiting(survey, replay);
        if (!(await isWaiting())) return;
        // The row first: a session may grow meanwhile, and its result must not pass for newer than it is.
        const row = await store.replays.get(replay);
        const file = await store.chunks.file(replay);
        if (!row || !file) return;
        const cartridge = await rulesOf(store, row.cartridge);
        // As a client of its own, a survey never makes a verification wait for its turn.
        await whileWanted(isWaiting, (signal) =>
          visit({ row, file, cartridge }, pool.onBehalfOf({ client: kind.name, signal })),
        );
      };
      await pMap(replays, runOne, { concurrency: REPLAYS_AT_ONCE });
    },
  };
}

/** Without the view, whose assets would be sent to the pool for every replay. */
export async function rulesOf(store: Store, hash: string): Promise<Cartridge> {
  const rules = cachedRules.get(hash) ?? { ...(await store.cartridges.get(hash))!, view: null };
  cachedRules.set(hash, rules);
  return rules;
}
