import type { LRUCache } from 'lru-cache';
import type { Pool } from '../../pool/pool.ts';
import type { JobRunner } from '../jobs/job.ts';
import type { ReplayRow } from '../store/tables.ts';
import type { Catalog } from './catalog.ts';
import type { Quota } from './quota.ts';
import type { Spectators } from './spectators.ts';
import type { WaitingRoom } from './waiting.ts';

/** All that the routes work with. */
export interface Service extends JobRunner {
  readonly catalog: Catalog;
  /** Decodes what clients send, and asks a game about it. It plays no tick, so nothing slow can stand in its way. */
  readonly readers: Pool;
  /** Runs games for a request that is waiting: pictures, and scripts to seal. */
  readonly players: Pool;
  readonly quota: Quota;
  readonly waitingRoom: WaitingRoom;
  readonly spectators: Spectators;
  /** The rows of the sessions that this server has just added to, by id. */
  readonly sessions: LRUCache<string, ReplayRow>;
  /** Throws if the disk is nearly full. */
  needRoom(): Promise<void>;
}
