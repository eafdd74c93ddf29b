import { transferHandlers } from 'comlink';
import { messageOf, RetickError } from '../../engine/errors.ts';
import type { Failure } from './contract.ts';

/** Lets a `RetickError` keep its code between threads. Both ends call this. */
export function carryErrorCodes(): void {
  transferHandlers.set('throw', {
    canHandle: transferHandlers.get('throw')!.canHandle,
    serialize(thrown): [Failure, Transferable[]] {
      const { value } = thrown as { value: unknown };
      return [{ code: value instanceof RetickError ? value.code : undefined, message: messageOf(value) }, []];
    },
    deserialize(failure): never {
      const { code, message } = failure as Failure;
      throw code ? new RetickError(code, message) : new Error(message);
    },
  });
}
