import { type DBSchema, type IDBPDatabase, openDB } from 'idb';

export type Chunk = Uint8Array<ArrayBuffer>;

/** What the outbox knows of a session besides its chunks. */
export interface SessionRecord {
  readonly id: string;
  readonly gameTitle: string;
  /** The owner when it began. The browser's secret may have changed since. */
  readonly secret: string;
  /** The id of the replay that it plays on from. That one is sent first, or the server could not rank this. */
  readonly parentId?: string | undefined;
  /** ISO 8601. */
  readonly createdAt: string;
  readonly ticks: number;
  readonly ended: boolean;
  readonly chunkCount: number;
  /** When its tab last added a chunk, in milliseconds since 1970. */
  readonly writtenAt: number;
}

interface Schema extends DBSchema {
  sessions: { key: string; value: SessionRecord };
  chunks: { key: [string, number]; value: Chunk };
}

let opening: Promise<IDBPDatabase<Schema>> | undefined;

async function begin() {
  opening ??= openDB<Schema>('retick-outbox', 1, {
    upgrade(database) {
      database.createObjectStore('sessions', { keyPath: 'id' });
      database.createObjectStore('chunks');
    },
    terminated() {
      opening = undefined;
    },
  });
  const transaction = (await opening).transaction(['sessions', 'chunks'], 'readwrite');
  return {
    sessions: transaction.objectStore('sessions'),
    chunks: transaction.objectStore('chunks'),
    done: transaction.done,
  };
}

function chunksOf(id: string): IDBKeyRange {
  return IDBKeyRange.bound([id, 0], [id, Infinity]);
}

/** Adds the chunks that the outbox lacks. That is all of them if another tab took the session for abandoned and cleared it. */
export async function store(record: SessionRecord, all: readonly Chunk[]): Promise<void> {
  const { sessions, chunks, done } = await begin();
  const write = async (): Promise<unknown> => {
    const first = (await sessions.get(record.id))?.chunkCount ?? 0;
    const added = all
      .slice(first, record.chunkCount)
      .map((chunk, index) => chunks.put(chunk, [record.id, first + index]));
    return Promise.all([...added, sessions.put(record)]);
  };
  await Promise.all([write(), done]);
}

export async function storedSessions(): Promise<SessionRecord[]> {
  return (await begin()).sessions.getAll();
}

export async function storedChunks({ id, chunkCount }: SessionRecord): Promise<Chunk[]> {
  return (await begin()).chunks.getAll(chunksOf(id), chunkCount);
}

/** With `chunkCount`, a session that has grown past it meanwhile stays. */
export async function drop(id: string, chunkCount = Infinity): Promise<void> {
  try {
    const { sessions, chunks, done } = await begin();
    const remove = async (): Promise<unknown> => {
      const hasGrown = ((await sessions.get(id))?.chunkCount ?? 0) > chunkCount;
      return hasGrown || Promise.all([sessions.delete(id), chunks.delete(chunksOf(id))]);
    };
    await Promise.all([remove(), done]);
  } catch {
    // Either the browser refuses storage and holds nothing, or the next visit tries again.
  }
}
