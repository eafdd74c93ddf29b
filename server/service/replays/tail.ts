import type { Pool } from '../../pool/pool.ts';
import type { Store } from '../store/store.ts';
import type { ReplayRow } from '../store/tables.ts';
import { type Peer, readersFor } from './peer.ts';
import { READING, type Tail, tailTask } from './read-tasks.ts';
import { noSuchReplay } from './refusal.ts';

export interface TailContext {
  readonly store: Store;
  readonly readers: Pool;
}

const RECENT_CHUNKS = [8, 600];

/** The chunks that follow a tick. It has no bytes if there are none yet. */
export async function tailOf(
  { store, readers }: TailContext,
  row: ReplayRow,
  afterTick: number,
  peer: Peer,
): Promise<Tail> {
  const [ticks, isLast] = [row.ticks, row.sealed === 1];
  if (afterTick > ticks || (afterTick === ticks && !row.finished))
    return { bytes: new Uint8Array(), ticks: afterTick, isLast };
  for (const count of RECENT_CHUNKS) {
    const chunks = await store.chunks.last(row, count);
    const first = chunks.findIndex((chunk) => chunk.from_tick === afterTick);
    if (first >= 0) return { bytes: Buffer.concat(chunks.slice(first).map((chunk) => chunk.bytes)), ticks, isLast };
  }
  await peer.hold(row.size_bytes);
  const file = await store.chunks.file(row.id);
  if (!file) throw noSuchReplay();
  const tail = await readersFor({ readers }, peer).run(tailTask, { file, afterTick }, READING);
  return { ...tail, isLast: tail.isLast || isLast };
}
