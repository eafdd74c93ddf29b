import type { Store } from '../store/store.ts';
import type { ReplayRow } from '../store/tables.ts';

/**
 * A ranked run that its owner deletes, or that is pruned, leaves its result behind, so that its heirs still rank.
 * One that the operator deletes does not: that is how a false run is struck off, and it must vouch for nothing more.
 * A match only leaves a player's library, until the last of its players deletes it.
 */
export async function deleteRun(
  store: Store,
  { id, owner }: ReplayRow,
  { owners, isOperator }: { readonly owners: readonly string[]; readonly isOperator: boolean },
): Promise<void> {
  const isPlayer = owner === null && !isOperator;
  if (isPlayer && (await store.matches.removeFromLibrary(id, owners))) return;
  await store.replays.delete(id, { keepResult: isPlayer || (owner !== null && owners.includes(owner)) });
  await store.derived.forget(id);
}
