import { setTimeout as delay } from 'node:timers/promises';
import { type Rig, startRig } from '../../capture/rig.ts';

/** These games are strangers' code, and need nothing but their own files. */
const ONLY_LOOPBACK = '--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1';
const MAX_CLOSING_MS = 5000;

export interface Visit {
  /** The work is given up after this long, so that one game cannot hold up the rest. */
  readonly maxSeconds: number;
  /** The game's files come after uneven delays of up to this. */
  readonly maxDelayMs?: number;
}

export async function inFreshBrowser<Result>(visit: Visit, work: (rig: Rig) => Promise<Result>): Promise<Result> {
  const rig = await startRig({ maxDelayMs: visit.maxDelayMs, browserArgs: [ONLY_LOOPBACK] });
  const after = (ms: number) => delay(ms, undefined, { ref: false });
  const stalled = after(visit.maxSeconds * 1000).then(() => {
    throw new Error(`It had not ended after ${Math.round(visit.maxSeconds)} seconds.`);
  });
  return Promise.race([work(rig), stalled]).finally(() => Promise.race([rig.close(), after(MAX_CLOSING_MS)]));
}
