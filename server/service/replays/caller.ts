import type { ReplayRow } from '../store/tables.ts';

/** Who is asking. There are no accounts, only secrets. */
export interface Caller {
  /** The SHA-256 of the secret that came with the request. */
  readonly owner: string | null;
  /** That secret is the operator's token. */
  readonly isOperator: boolean;
  /** May list every replay: the operator, or someone at the very machine that a private server runs on. */
  readonly seesAll: boolean;
}

export function owns({ owner }: Caller, row: ReplayRow): boolean {
  return owner !== null && owner === row.owner;
}

export function mayEdit(caller: Caller, row: ReplayRow): boolean {
  return caller.isOperator || owns(caller, row);
}
