import type { FastifyPluginAsyncTypebox } from '@fastify/type-provider-typebox';
import type { FastifyContextConfig } from 'fastify';
import type { Service } from '../replays/context.ts';
import { noSuchReplay } from '../replays/refusal.ts';
import type { HostOptions } from '../rooms/host.ts';
import type { StoreOptions } from '../store/store.ts';
import type { ReplayRow } from '../store/tables.ts';
import type { AccessOptions } from './access.ts';
import type { TransferOptions } from './transfer-memory.ts';

export interface ApiOptions extends AccessOptions, TransferOptions, StoreOptions, HostOptions {
  /** Requests a minute from one address. 0 turns every rate limit off. */
  readonly rateLimit: number;
  /** Where the other servers of the same database reach this one. */
  readonly peerUrl?: string | undefined;
}

export interface RouteContext {
  readonly service: Service;
  readonly options: ApiOptions;
}

export type Routes = FastifyPluginAsyncTypebox<RouteContext>;

/** For a route that every page calls every second. Its answer is never a document, and helmet is a tenth of its cost. */
export const FREQUENT = { helmet: false, compress: false } as const;

const COSTLY_SHARE = 1 / 20;

/** The `config` of a route that makes the server run a game or build a large answer. */
export function costly({ rateLimit }: ApiOptions): FastifyContextConfig {
  return rateLimit > 0 ? { rateLimit: { max: Math.ceil(rateLimit * COSTLY_SHARE) } } : {};
}

export async function findReplay({ store }: Service, id: string): Promise<ReplayRow> {
  const row = await store.replays.get(id);
  if (!row) throw noSuchReplay();
  return row;
}
