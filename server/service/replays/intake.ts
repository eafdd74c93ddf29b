import { oneLine } from '../../../engine/base/index.ts';
import type { TaskRunner } from '../../pool/pool.ts';
import { MAX_NAME_LENGTH } from '../../protocol/constants.ts';
import { readLabels } from '../../protocol/labels.ts';
import { outlineOf } from '../../tools/build/outline.ts';
import { rankArrival } from '../ranking/arrival.ts';
import { NO_CARTRIDGE } from '../store/cartridges.ts';
import { addLabels } from '../store/labels.ts';
import { type Alongside, NO_VERDICT } from '../store/replays.ts';
import type { ReplayRow } from '../store/tables.ts';
import type { Service } from './context.ts';
import { type Peer, readersFor } from './peer.ts';
import { fitsTask, type PlayInput, sealTask } from './play-tasks.ts';
import { quickHeaderOf } from './quick-read.ts';
import { ROW_BYTES } from './quota.ts';
import { READING, type ReadFile, readUploadTask } from './read-tasks.ts';
import { timeLimitMilliseconds } from './time-limit.ts';
import { queueVerification } from './verification.ts';
import { cureFor } from './waiting.ts';

/** What the sender decides about a new replay. */
export type Arrival = Pick<ReplayRow, 'id' | 'owner' | 'sealed'> &
  Partial<Pick<ReplayRow, 'title' | 'public' | 'shipped' | 'sender' | 'parent_id' | 'site' | 'claim'>>;

/** What the sender of a new replay should be told, if anything. */
export interface Admission {
  readonly notice?: string | undefined;
}

/** Refuses a `.retick` file of a game or a version that the server lacks and will not wait for, without decoding more than its header. */
export async function needGame({ waitingRoom }: Service, bytes: Uint8Array): Promise<void> {
  const header = quickHeaderOf(bytes);
  if (header) await waitingRoom.choose(header);
}

/** Stores a whole replay in either form. It is durable when this resolves. */
export async function upload(
  service: Service,
  bytes: Uint8Array,
  arrival: Omit<Arrival, 'sealed'>,
  peer: Peer,
): Promise<Admission | undefined> {
  const { store } = service;
  const readers = readersFor(service, peer);
  await needGame(service, bytes);
  const read = await readers.run(readUploadTask, bytes, READING);
  const choice = await ('script' in read
    ? service.catalog.choose(read.script)
    : service.waitingRoom.choose(read.header));
  const cartridge = (await store.cartridges.get(choice.cartridge.hash))!;
  // What does not fit a stand-in may well fit its own cartridge, so that is kept.
  if ('file' in read && !choice.standIn) await readers.run(fitsTask, { cartridge, file: read.file }, READING);
  const file = 'file' in read ? read : await sealScript(service, { cartridge, file: bytes }, read.script.ticks, peer);
  await service.quota.spend(peer, file.file.length + ROW_BYTES);
  return admit(service, file, { ...arrival, sealed: 1, sender: peer.sender }, readers);
}

async function sealScript(service: Service, input: PlayInput, ticks: number, peer: Peer): Promise<ReadFile> {
  const { id, tickRate } = await outlineOf(readersFor(service, peer), input.cartridge);
  const turn = { client: `scripts ${peer.sender}`, signal: peer.signal };
  const limit = timeLimitMilliseconds(ticks, tickRate);
  return service.players.run(sealTask, input, { ...turn, game: id, timeLimitMilliseconds: limit });
}

/** Makes a replay of its first bytes. Undefined if the id is taken. */
export async function admit(
  service: Service,
  read: ReadFile,
  arrival: Arrival,
  readers: TaskRunner,
  alongside?: Alongside,
): Promise<Admission | undefined> {
  const { header, ticks, file } = read;
  const { setup: _setup, meta, ...outline } = header;
  const { cartridge, standIn } = await service.waitingRoom.choose(header);
  if (cartridge.hash === NO_CARTRIDGE) {
    await service.waitingRoom.spend(arrival.sender ?? null, file.length + ROW_BYTES);
    await service.store.cartridges.putPlaceholder();
  }
  // `meta` is free for any use, so what is no label costs the run nothing.
  const { labels, mistake } = readLabels(meta?.labels);
  const { runner, day, claim } = await rankArrival({ store: service.store, pool: readers }, header, arrival);
  const sealed = read.finished ? 1 : arrival.sealed;
  const now = Date.now();
  const row: ReplayRow = {
    title: '',
    public: 0,
    shipped: 0,
    sender: null,
    parent_id: null,
    site: null,
    claim: null,
    recorder: null,
    ...arrival,
    ...NO_VERDICT,
    runner,
    day,
    name: typeof meta?.playerName === 'string' ? oneLine(meta.playerName, MAX_NAME_LENGTH) : '',
    mode: '',
    game: header.game,
    version: header.version,
    seed: header.seed,
    players: header.players,
    cartridge: cartridge.hash,
    missing_cartridge: standIn ? header.cartridge! : null,
    header: JSON.stringify(outline),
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
  const created = await service.store.replays.create(row, file, async (db) => {
    await addLabels(db, row.id, labels);
    await claim(db);
    await alongside?.(db);
  });
  if (!created) return undefined;
  if (sealed) await queueVerification(service, row);
  return { notice: cureFor(row) ?? (mistake && `${mistake} The run is kept without it.`) };
}
