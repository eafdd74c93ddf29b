import type { TaskRunner } from '../../pool/pool.ts';
import type { Service } from './context.ts';

/** The other end of a request, for as long as it waits for the answer. */
export interface Peer {
  /** A hash of its address. Work, memory and storage are shared out by this. */
  readonly sender: string;
  readonly isOperator: boolean;
  /** Aborts when the answer has been sent, or the client has gone. */
  readonly signal: AbortSignal;
  /** Waits until the request may keep this much in memory, or throws. Call it before loading anything large. */
  hold(bytes: number): Promise<void>;
}

/** The readers, taking this request's turn and stopping when its client goes. */
export function readersFor({ readers }: Pick<Service, 'readers'>, { sender, signal }: Peer): TaskRunner {
  return readers.onBehalfOf({ client: sender, signal });
}
