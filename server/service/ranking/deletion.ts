import type { Store } from '../store/store.ts';
import type { ReplayRow } from '../store/tables.ts';

/**
 * A ranked run that its owner deletes, or that is pruned, leaves its result behind, so that its heirs still rank.
 * One that the operator deletes does not: that is how a false run is struck off, and it must vouch for nothing more.
 */
export async function deleteRun(store: Store, { id, owner }: ReplayRow, deletedBy: readonly string[]): Promise<void> {
  await store.replays.delete(id, { keepResult: owner !== null && deletedBy.includes(owner) });
  await store.derived.forget(id);
}
