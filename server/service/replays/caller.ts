import { createHash } from 'node:crypto';
import type { ReplayRow } from '../store/tables.ts';

/** Whose library something is in: a replay, or one seat of a match. */
type Owned = Pick<ReplayRow, 'owner' | 'recorder'>;

/** Who is asking. There are no accounts, only secrets. */
export interface Caller {
  /** The SHA-256 of the secret that came with the request. New replays belong to it. */
  readonly owner: string | null;
  /** That, and the SHA-256 of each earlier secret. The replays of all of them are the caller's own. */
  readonly owners: readonly string[];
  /** That secret is the operator's token. */
  readonly isOperator: boolean;
  /** May list every replay: the operator, or someone at the very machine that a private server runs on. */
  readonly seesAll: boolean;
  /** The origin of the allowed site whose page is asking, if it is one. */
  readonly site?: string | undefined;
  /** The SHA-256 of the claim that came with the request. */
  readonly claim?: string | undefined;
}

/** A secret, a claim or a seat's token, as the store keeps it. */
export function hashOfSecret(secret: string): string {
  return createHash('sha256').update(secret).digest('hex');
}

export function owns({ owners }: Caller, row: Owned): boolean {
  return row.owner !== null && owners.includes(row.owner);
}

export function mayEdit(caller: Caller, row: Owned): boolean {
  return caller.isOperator || owns(caller, row);
}

/** A site goes on recording a run that the player has claimed in the viewer, but can no longer change or delete it. */
export function mayRecord(caller: Caller, row: Owned): boolean {
  return mayEdit(caller, row) || (row.recorder !== null && caller.owners.includes(row.recorder));
}
