import { LIMITS } from '../../../engine/base/index.ts';
import { Refusal } from './refusal.ts';

const MAX_BYTES = 8 * LIMITS.fileBytes;
const SMALL_BYTES = 64 * 1024;

/** Large files wait in memory for a thread, so only so many are taken on. Small ones, such as live chunks, always are. */
export class Backlog {
  private readonly what: string;
  private bytesInHand = 0;

  /** `what` names the work in a refusal, in the plural. */
  constructor(what: string) {
    this.what = what;
  }

  async takeOn<Result>(bytes: number, work: () => Promise<Result>): Promise<Result> {
    if (bytes > SMALL_BYTES && this.bytesInHand + bytes > MAX_BYTES)
      throw new Refusal(503, 'busy', `The server is busy with other large ${this.what}. Try again soon.`);
    this.bytesInHand += bytes;
    try {
      return await work();
    } finally {
      this.bytesInHand -= bytes;
    }
  }
}
