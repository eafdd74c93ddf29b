import { RetickError } from '../../../engine/base/index.ts';
import { type Trouble, troubleOf } from '../store/trouble.ts';

/** A request that the service turns down, with its HTTP status. The message is fit to show to a player. */
export class Refusal extends Error {
  override name = 'Refusal';
  readonly status: number;
  readonly code: string;
  /** More fields for the answer's body. */
  readonly details: Readonly<Record<string, unknown>>;

  constructor(status: number, code: string, message: string, details: Record<string, unknown> = {}) {
    super(message);
    this.status = status;
    this.code = code;
    this.details = details;
  }
}

/** What a client may be told of any failure. */
export function refusalFor(error: unknown): Refusal {
  if (error instanceof Refusal) return error;
  if (error instanceof RetickError)
    return new Refusal(error.code === 'too_large' ? 413 : 400, error.code, error.message);
  const trouble = troubleOf(error);
  return trouble ? storeFailed(trouble) : new Refusal(500, 'internal', 'The server failed. Its log has the cause.');
}

export function noSuchReplay(): Refusal {
  return new Refusal(404, 'not_found', 'There is no replay with this link. It may be mistyped, or deleted.');
}

export function notOwner(): Refusal {
  return new Refusal(403, 'not_owner', "Only this replay's owner or the server's operator can change it.");
}

export function diskFull(): Refusal {
  return new Refusal(507, 'disk_full', "The server's disk is nearly full, so it takes no more recordings for now.");
}

export function storeFailed(trouble: Trouble): Refusal {
  if (trouble === 'full') return diskFull();
  return trouble === 'away'
    ? new Refusal(503, 'store_unavailable', 'The server cannot reach its store just now. Try again soon.')
    : new Refusal(503, 'store_unwritable', 'The server cannot write to its disk just now. Try again soon.');
}
