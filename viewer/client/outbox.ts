export type Chunk = Uint8Array<ArrayBuffer>;

/** What the outbox knows of a session besides its chunks. */
export interface SessionRecord {
  readonly id: string;
  readonly gameTitle: string;
  /** The owner when it began. The browser's secret may have changed since. */
  readonly secret: string;
  /** The id of the replay that it plays on from. That one is sent first, or the server could not rank this. */
  readonly parentId?: string | undefined;
  /** On another site: lets the player take the run over in the viewer. */
  readonly claim?: string | undefined;
  /** It is to be listed and ranked from the start. */
  readonly isPublic?: boolean | undefined;
  /** ISO 8601. */
  readonly createdAt: string;
  readonly ticks: number;
  readonly ended: boolean;
  readonly chunkCount: number;
  /** When its tab last added a chunk, in milliseconds since 1970. */
  readonly writtenAt: number;
}

const STORES = ['sessions', 'chunks'];

/** Sessions that the server has yet to check, in an IndexedDB database. */
export class Outbox {
  private readonly name: string;
  private opening: Promise<IDBDatabase> | undefined;

  /** The database is not opened until it is used. */
  constructor(name: string) {
    this.name = name;
  }

  /** Adds the chunks that the outbox lacks. That is all of them if another tab took the session for abandoned and cleared it. */
  store(record: SessionRecord, all: readonly Chunk[]): Promise<void> {
    return this.transact(async (sessions, chunks) => {
      for (let index = await countChunks(sessions, record.id); index < record.chunkCount; index++) {
        chunks.put(all[index], [record.id, index]);
      }
      sessions.put(record);
    });
  }

  /** Where the browser refuses storage, there are none. */
  sessions(): Promise<SessionRecord[]> {
    return this.transact((sessions) => resultOf(sessions.getAll())).catch(() => []);
  }

  chunks({ id, chunkCount }: SessionRecord): Promise<Chunk[]> {
    return this.transact((_, chunks) => resultOf(chunks.getAll(keysOf(id), chunkCount)));
  }

  /** With `chunkCount`, a session that has grown past it meanwhile stays. */
  drop(id: string, chunkCount = Infinity): Promise<void> {
    return this.transact(async (sessions, chunks) => {
      if ((await countChunks(sessions, id)) > chunkCount) return;
      sessions.delete(id);
      chunks.delete(keysOf(id));
    }).catch(() => {
      // Either the browser refuses storage and holds nothing, or the next visit tries again.
    });
  }

  private async transact<Result>(
    work: (sessions: IDBObjectStore, chunks: IDBObjectStore) => Promise<Result>,
  ): Promise<Result> {
    this.opening ??= this.open();
    const transaction = (await this.opening).transaction(STORES, 'readwrite');
    const done = new Promise((resolve, reject) => {
      transaction.oncomplete = resolve;
      transaction.onabort = () => reject(transaction.error);
    });
    const [sessions, chunks] = STORES.map((name) => transaction.objectStore(name));
    return (await Promise.all([work(sessions!, chunks!), done]))[0];
  }

  private async open(): Promise<IDBDatabase> {
    const request = indexedDB.open(this.name, 1);
    request.onupgradeneeded = () => {
      request.result.createObjectStore('sessions', { keyPath: 'id' });
      request.result.createObjectStore('chunks');
    };
    const database = await resultOf(request);
    database.onclose = () => (this.opening = undefined);
    return database;
  }
}

function resultOf<Result>(request: IDBRequest<Result>): Promise<Result> {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

async function countChunks(sessions: IDBObjectStore, id: string): Promise<number> {
  return (await resultOf<SessionRecord | undefined>(sessions.get(id)))?.chunkCount ?? 0;
}

function keysOf(id: string): IDBKeyRange {
  return IDBKeyRange.bound([id, 0], [id, Infinity]);
}
