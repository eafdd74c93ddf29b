import { rankArrival } from '../ranking/arrival.ts';
import { NO_VERDICT } from '../store/replays.ts';
import type { ReplayRow } from '../store/tables.ts';
import type { Service } from './context.ts';
import { fitsTask, sealTask } from './play-tasks.ts';
import { type ReadFile, readUploadTask } from './read-tasks.ts';
import { queueVerification, timeLimitMilliseconds } from './verification.ts';

/** What the sender decides about a new replay. */
export type Arrival = Pick<ReplayRow, 'id' | 'owner' | 'sealed'> & Partial<Pick<ReplayRow, 'title' | 'shipped'>>;

export const READING = { game: 'Reading this replay', timeLimitMilliseconds: 60_000 } as const;

/** Stores a whole replay in either form. It is durable when this resolves. */
export async function upload(service: Service, bytes: Uint8Array, arrival: Omit<Arrival, 'sealed'>): Promise<void> {
  const { store, readers, players } = service;
  const read = await readers.run(readUploadTask, bytes, READING);
  const wanted = 'script' in read ? read.script : { ...read.header, ticks: read.ticks };
  const choice = await service.catalog.choose(wanted);
  const cartridge = (await store.cartridges.get(choice.cartridge.hash))!;
  const limits = { game: wanted.game, timeLimitMilliseconds: timeLimitMilliseconds(wanted.ticks) };
  // What does not fit a stand-in may well fit its own cartridge, so that is kept.
  if ('file' in read && !choice.standIn) await readers.run(fitsTask, { cartridge, file: read.file }, READING);
  const file = 'file' in read ? read : await players.run(sealTask, { cartridge, file: bytes }, limits);
  await admit(service, file, { ...arrival, sealed: 1 });
}

/** Makes a replay of its first bytes. False if the id is taken. */
export async function admit(service: Service, read: ReadFile, arrival: Arrival): Promise<boolean> {
  const { header, ticks, file } = read;
  const { setup: _setup, meta: _meta, ...outline } = header;
  const { cartridge, standIn } = await service.catalog.choose(header);
  const rank = await rankArrival(service, header, arrival);
  const sealed = read.finished ? 1 : arrival.sealed;
  const now = Date.now();
  const row: ReplayRow = {
    title: '',
    shipped: 0,
    ...arrival,
    ...NO_VERDICT,
    game: header.game,
    version: header.version,
    seed: header.seed,
    cartridge: cartridge.hash,
    missing_cartridge: standIn ? header.cartridge! : null,
    header: JSON.stringify(outline),
    public: 0,
    status: sealed ? 'pending' : 'recording',
    ticks,
    finished: read.finished ? 1 : 0,
    sealed,
    next_chunk: 1,
    size_bytes: file.length,
    input_count: read.inputCount,
    command_count: read.commandCount,
    command_bytes: read.commandBytes,
    notice: read.cutShort ? `The file was cut short. It plays to its last whole chunk, at tick ${ticks}.` : null,
    digest: sealed ? read.digest : null,
    unranked: null,
    created_at: now,
    updated_at: now,
  };
  const created = await service.store.replays.create(row, file, rank);
  if (created && sealed) await queueVerification(service, row);
  return created;
}
