import type { TaskRunner } from '../../pool/pool.ts';
import type { Store } from '../store/store.ts';

export interface RankingContext {
  readonly store: Store;
  /** It must take the turns of whoever the run belongs to. */
  readonly pool: TaskRunner;
}

export const MAX_CHECK_MILLISECONDS = 60_000;
