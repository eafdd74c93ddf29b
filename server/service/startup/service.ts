import { statfs } from 'node:fs/promises';
import { LRUCache } from 'lru-cache';
import { Pool } from '../../pool/pool.ts';
import { readEarlierFailures } from '../crashes/earlier.ts';
import { Catalog, type CatalogOptions } from '../replays/catalog.ts';
import type { Service } from '../replays/context.ts';
import { DEFAULT_QUOTA_MEGABYTES, Quota } from '../replays/quota.ts';
import { diskFull } from '../replays/refusal.ts';
import { Spectators } from '../replays/spectators.ts';
import { startSweeping } from '../replays/sweep.ts';
import { type WaitingOptions, WaitingRoom } from '../replays/waiting.ts';
import { type JobRunnerOptions, openJobRunner } from './job-runner.ts';

export interface ServiceOptions extends JobRunnerOptions, CatalogOptions, WaitingOptions {
  /** How long a session may send nothing before it counts as an unfinished replay. */
  readonly silenceMilliseconds?: number;
  /** Recording stops when the disk has less than this free, so that deleting still has room to work. */
  readonly reserveBytes?: number;
  /** How many megabytes one address may store in a day. 0 sets no limit. */
  readonly quota?: number;
}

export const SILENCE_MILLISECONDS: number = 5 * 60_000;
const KNOWN_SESSIONS = { max: 10_000, ttl: 30_000 };
const DISK_CHECK_MILLISECONDS = 1000;

export async function openService(options: ServiceOptions): Promise<Service> {
  const { silenceMilliseconds = SILENCE_MILLISECONDS, reserveBytes = 200 * 1024 * 1024 } = options;
  const runner = await openJobRunner(options);
  const catalog = await Catalog.open(runner, options).catch(async (error) => {
    await runner.close();
    throw error;
  });
  const readers = new Pool({ readyThreads: 0, threads: 2, memoryMegabytes: 1024 });
  const players = new Pool({ readyThreads: 0, memoryMegabytes: 1024, ...options, threads: 2, givesWay: false });
  const stopSweeping = startSweeping(runner, silenceMilliseconds, Boolean(options.allowOrigin?.length));
  const closing = new AbortController();
  const reading = readEarlierFailures(runner, closing).catch((err) => {
    if (!closing.signal.aborted) runner.log.warn({ err }, 'could not find the crashes of earlier replays');
  });
  let disk = { checkedAt: 0, hasRoom: Promise.resolve(true) };
  return {
    ...runner,
    catalog,
    readers,
    players,
    quota: new Quota(runner.store, options.quota ?? DEFAULT_QUOTA_MEGABYTES),
    waitingRoom: new WaitingRoom(runner.store, catalog, options),
    spectators: new Spectators({ store: runner.store, readers }, options.database !== undefined),
    sessions: new LRUCache(KNOWN_SESSIONS),
    async needRoom() {
      if (options.database === undefined && Date.now() - disk.checkedAt > DISK_CHECK_MILLISECONDS) {
        const hasRoom = statfs(options.data).then(({ bavail, bsize }) => bavail * bsize >= reserveBytes);
        disk = { checkedAt: Date.now(), hasRoom };
      }
      if (!(await disk.hasRoom)) throw diskFull();
    },
    async close() {
      closing.abort();
      await Promise.all([reading, catalog.close(), stopSweeping(), readers.close(), players.close()]);
      await runner.close();
    },
  };
}
