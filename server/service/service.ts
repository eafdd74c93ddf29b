import { statfs } from 'node:fs/promises';
import { openRuntime, type Runtime, type RuntimeOptions } from '../jobs/runtime.ts';
import { Pool, type PoolOptions } from '../pool/pool.ts';
import { Backlog } from './backlog.ts';
import { Catalog, type CatalogOptions } from './catalog.ts';
import { diskFull } from './refusal.ts';
import { startSweeping } from './sweep.ts';

export interface ServiceOptions extends RuntimeOptions, CatalogOptions {
  /** How long a session may send nothing before it counts as an unfinished replay. */
  readonly silenceMilliseconds?: number;
  /** Recording stops when the disk has less than this free, so that deleting still has room to work. */
  readonly reserveBytes?: number;
}

type LazyPool = Pick<Pool, 'run' | 'close'>;

/** All that the routes work with. */
export interface Service extends Runtime {
  readonly catalog: Catalog;
  /** Decodes what clients send. It runs no game, so nothing slow can stand in its way. */
  readonly readers: LazyPool;
  /** Runs games for a request that is waiting: pictures, and scripts to seal. */
  readonly players: LazyPool;
  /** Stored files that wait to be repacked, for a spectator or an export. */
  readonly downloads: Backlog;
  /** Throws if the disk is nearly full. */
  needRoom(): Promise<void>;
}

const DISK_CHECK_MILLISECONDS = 1000;

export async function openService(options: ServiceOptions): Promise<Service> {
  const { silenceMilliseconds = 5 * 60_000, reserveBytes = 200 * 1024 * 1024 } = options;
  const runtime = await openRuntime(options);
  const catalog = await Catalog.open(runtime, options).catch(async (error) => {
    await runtime.close();
    throw error;
  });
  const readers = lazyPool({ threads: 2, memoryMegabytes: 1024 });
  const players = lazyPool({ memoryMegabytes: 1024, ...options, threads: 2 });
  const stopSweeping = startSweeping(runtime, silenceMilliseconds);
  let disk = { checkedAt: 0, hasRoom: Promise.resolve(true) };
  return {
    ...runtime,
    catalog,
    readers,
    players,
    downloads: new Backlog('downloads'),
    async needRoom() {
      if (options.database === undefined && Date.now() - disk.checkedAt > DISK_CHECK_MILLISECONDS) {
        const hasRoom = statfs(options.data).then(({ bavail, bsize }) => bavail * bsize >= reserveBytes);
        disk = { checkedAt: Date.now(), hasRoom };
      }
      if (!(await disk.hasRoom)) throw diskFull();
    },
    async close() {
      await Promise.all([catalog.close(), stopSweeping(), readers.close(), players.close()]);
      await runtime.close();
    },
  };
}

/** Starts no thread until it has a task. */
function lazyPool(options: PoolOptions): LazyPool {
  let pool: Pool | undefined;
  return {
    run(task, input, limits) {
      pool ??= new Pool(options);
      return pool.run(task, input, limits);
    },
    close: async () => pool?.close(),
  };
}
