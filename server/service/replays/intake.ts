import type { TaskRunner } from '../../pool/pool.ts';
import { outlineOf } from '../../tools/build/outline.ts';
import { rankArrival } from '../ranking/arrival.ts';
import { NO_VERDICT } from '../store/replays.ts';
import type { ReplayRow } from '../store/tables.ts';
import type { Service } from './context.ts';
import { type Peer, readersFor } from './peer.ts';
import { fitsTask, type PlayInput, sealTask } from './play-tasks.ts';
import { quickHeaderOf } from './quick-read.ts';
import { ROW_BYTES } from './quota.ts';
import { READING, type ReadFile, readUploadTask } from './read-tasks.ts';
import { timeLimitMilliseconds } from './time-limit.ts';
import { queueVerification } from './verification.ts';

/** What the sender decides about a new replay. */
export type Arrival = Pick<ReplayRow, 'id' | 'owner' | 'sealed'> &
  Partial<Pick<ReplayRow, 'title' | 'shipped' | 'sender' | 'parent_id'>>;

/** Refuses a `.retick` file of a game or a version that the server lacks, without decoding more than its header. */
export async function needGame({ catalog }: Service, bytes: Uint8Array): Promise<void> {
  const header = quickHeaderOf(bytes);
  if (header) await catalog.choose(header);
}

/** Stores a whole replay in either form. It is durable when this resolves. */
export async function upload(
  service: Service,
  bytes: Uint8Array,
  arrival: Omit<Arrival, 'sealed'>,
  peer: Peer,
): Promise<void> {
  const { store } = service;
  const readers = readersFor(service, peer);
  await needGame(service, bytes);
  const read = await readers.run(readUploadTask, bytes, READING);
  const choice = await service.catalog.choose('script' in read ? read.script : read.header);
  const cartridge = (await store.cartridges.get(choice.cartridge.hash))!;
  // What does not fit a stand-in may well fit its own cartridge, so that is kept.
  if ('file' in read && !choice.standIn) await readers.run(fitsTask, { cartridge, file: read.file }, READING);
  const file = 'file' in read ? read : await sealScript(service, { cartridge, file: bytes }, read.script.ticks, peer);
  await service.quota.spend(peer, file.file.length + ROW_BYTES);
  await admit(service, file, { ...arrival, sealed: 1, sender: peer.sender }, readers);
}

async function sealScript(service: Service, input: PlayInput, ticks: number, peer: Peer): Promise<ReadFile> {
  const { id, tickRate } = await outlineOf(readersFor(service, peer), input.cartridge);
  const turn = { client: `scripts ${peer.sender}`, signal: peer.signal };
  const limit = timeLimitMilliseconds(ticks, tickRate);
  return service.players.run(sealTask, input, { ...turn, game: id, timeLimitMilliseconds: limit });
}

/** Makes a replay of its first bytes. False if the id is taken. */
export async function admit(service: Service, read: ReadFile, arrival: Arrival, readers: TaskRunner): Promise<boolean> {
  const { header, ticks, file } = read;
  const { setup: _setup, meta: _meta, ...outline } = header;
  const { cartridge, standIn } = await service.catalog.choose(header);
  const rank = await rankArrival({ store: service.store, pool: readers }, header, arrival);
  const sealed = read.finished ? 1 : arrival.sealed;
  const now = Date.now();
  const row: ReplayRow = {
    title: '',
    shipped: 0,
    sender: null,
    parent_id: null,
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
