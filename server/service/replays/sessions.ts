import { LIMITS, RetickError } from '../../../engine/base/index.ts';
import type { ReplayHeader } from '../../../engine/replay/index.ts';
import { maxInputs, refuseAbove } from '../../../engine/replay/index.ts';
import type { ChunkReceipt } from '../../protocol/types.ts';
import { ownerOfRun } from '../ranking/arrival.ts';
import { NO_CARTRIDGE } from '../store/cartridges.ts';
import type { Totals } from '../store/chunks.ts';
import type { ReplayRow } from '../store/tables.ts';
import { type Caller, mayRecord } from './caller.ts';
import type { Service } from './context.ts';
import { admit, needGame } from './intake.ts';
import { keepUpWith } from './keyframes.ts';
import { type Peer, readersFor } from './peer.ts';
import { isQuickToRead } from './quick-read.ts';
import { ROW_BYTES } from './quota.ts';
import { READING, readChunkTask, readFileTask } from './read-tasks.ts';
import { notOwner, Refusal } from './refusal.ts';
import { queueVerification } from './verification.ts';
import { cureFor } from './waiting.ts';

export interface SentChunk {
  readonly id: string;
  readonly number: number;
  readonly bytes: Uint8Array;
  /** For a branch, the id of the replay that it plays on from. */
  readonly parent?: string | undefined;
  readonly isPublic?: boolean | undefined;
}

/** A sent chunk may hold a span and an ending, and each counts towards the format's limit. */
const MAX_CHUNKS = LIMITS.chunks / 2;

/**
 * Takes chunks of a live session, joined in `bytes`, from `number` on. Each is stored as if it had come alone, so a
 * repeat changes nothing however it is grouped. They are durable when this resolves.
 */
export async function appendChunks(
  service: Service,
  { id, number, bytes, parent, isPublic }: SentChunk,
  sizes: readonly number[],
  caller: Caller,
  peer: Peer,
): Promise<ChunkReceipt> {
  const total = sizes.reduce((sum, size) => sum + size);
  if (total !== bytes.length)
    throw new Refusal(400, 'bad_request', `The sizes add up to ${total} bytes, but the body has ${bytes.length}.`);
  let receipt!: ChunkReceipt;
  let start = 0;
  for (const [index, size] of sizes.entries()) {
    const chunk = { id, parent, isPublic, number: number + index, bytes: bytes.subarray(start, start + size) };
    const next = await appendChunk(service, chunk, caller, peer);
    receipt = { ...next, notice: next.notice ?? receipt?.notice };
    start += size;
  }
  return receipt;
}

async function appendChunk(service: Service, chunk: SentChunk, caller: Caller, peer: Peer): Promise<ChunkReceipt> {
  // An attempt fails only because another request changed the session, and the next sees what that did.
  for (let attempt = 0; attempt < 5; attempt++) {
    // An append checks that the row still stands, so the one that the last append left can be tried unread.
    const known = service.sessions.get(chunk.id);
    service.sessions.delete(chunk.id);
    const session =
      known?.next_chunk === chunk.number && mayRecord(caller, known)
        ? known
        : await service.store.replays.get(chunk.id);
    await needTurn(service, session, chunk.id, chunk.number, caller);
    const receipt = session ? await extend(service, session, chunk, peer) : await open(service, chunk, caller, peer);
    if (receipt) return receipt;
  }
  throw new Refusal(503, 'busy', 'This session is changing too quickly. Send the chunk again.');
}

/** Refuses a chunk for all that does not depend on its bytes. One that was sent before passes. */
export async function needTurn(
  service: Service,
  session: ReplayRow | undefined,
  id: string,
  number: number,
  caller: Caller,
): Promise<void> {
  if (session && !mayRecord(caller, session)) throw notOwner();
  if (!session && (await service.store.replays.wasDeleted(id)))
    throw new Refusal(410, 'deleted', 'This replay was deleted from the server.');
  const nextChunk = session?.next_chunk ?? 0;
  if (number < nextChunk) return;
  if (session?.sealed) throw sealed(session.notice);
  if (number > nextChunk) throw gap(number, nextChunk);
  await service.needRoom();
}

async function open(
  service: Service,
  { id, bytes, parent, isPublic }: SentChunk,
  caller: Caller,
  peer: Peer,
): Promise<ChunkReceipt | undefined> {
  const isQuick = isQuickToRead(bytes);
  if (!isQuick) await needGame(service, bytes);
  await service.quota.check(peer, bytes.length + ROW_BYTES);
  const readers = readersFor(service, peer);
  const read = await (isQuick ? readFileTask.run(bytes) : readers.run(readFileTask, bytes, READING));
  if (read.cutShort) throw new RetickError('damaged_file', 'This replay is damaged: it ends inside a chunk.');
  const owner = await ownerOfRun(service.store, read.header, caller);
  await service.quota.spend(peer, bytes.length + ROW_BYTES);
  const arrival = { id, owner, sealed: 0, sender: peer.sender, parent_id: parent ?? null } as const;
  const admission = await admit(
    service,
    read,
    { ...arrival, public: isPublic ? 1 : 0, site: caller.site ?? null, claim: caller.claim ?? null },
    readers,
  );
  return admission && { nextChunk: 1, ticks: read.ticks, ...admission };
}

async function extend(
  service: Service,
  session: ReplayRow,
  { id, number, bytes }: SentChunk,
  peer: Peer,
): Promise<ChunkReceipt | undefined> {
  const { store } = service;
  const notice = cureFor(session);
  if (number < session.next_chunk) {
    if (await store.chunks.holds(id, number, bytes))
      return { nextChunk: session.next_chunk, ticks: session.ticks, notice };
    throw new Refusal(
      409,
      'chunk_conflict',
      `Chunk ${number} of this session already holds other bytes. Only one tab can write a session.`,
    );
  }
  // A session counts against the address that began it, or took it up after a day.
  const sender = session.sender ?? peer.sender;
  await service.quota.spend({ sender, isOperator: peer.isOperator }, bytes.length);
  if (session.cartridge === NO_CARTRIDGE) await service.waitingRoom.spend(sender, bytes.length);
  if (session.sender === null) await store.senders.assign(id, sender);
  const totals = await totalsWith(service, session, bytes, peer).catch(async (error) => {
    if (!(error instanceof RetickError) || error.code !== 'too_large') throw error;
    const reason = `This session reached a limit and was sealed at tick ${session.ticks}. ${error.message}`;
    await store.replays.seal(id, reason);
    await queueVerification(service, session);
    throw sealed(reason);
  });
  if (!(await store.chunks.append(session, bytes, totals))) return undefined;
  service.spectators.tell(id, session.ticks, { bytes, ticks: totals.ticks, isLast: totals.finished === 1 });
  if (totals.finished) await queueVerification(service, { id, ticks: totals.ticks, sender });
  else {
    keepUpWith(service, session, totals.ticks);
    const grown = { ...session, ...totals, sender, status: 'recording', next_chunk: number + 1 } as const;
    // The row of a session that lacks its cartridge changes when that comes.
    if (session.missing_cartridge === null) service.sessions.set(id, grown);
  }
  return { nextChunk: number + 1, ticks: totals.ticks, notice };
}

async function totalsWith(service: Service, session: ReplayRow, bytes: Uint8Array, peer: Peer): Promise<Totals> {
  const header: ReplayHeader = JSON.parse(session.header);
  refuseAbove(LIMITS.fileBytes, session.size_bytes + bytes.length, 'bytes');
  refuseAbove(MAX_CHUNKS, session.next_chunk + 1, 'chunks');
  const input = { header, afterTick: session.ticks, bytes };
  const added = await (isQuickToRead(bytes)
    ? readChunkTask.run(input)
    : readersFor(service, peer).run(readChunkTask, input, READING));
  if (added.ticks === session.ticks && !added.finished) {
    throw new RetickError('bad_replay', 'This chunk holds neither ticks nor an ending.');
  }
  const totals: Totals = {
    ticks: added.ticks,
    finished: added.finished ? 1 : 0,
    size_bytes: session.size_bytes + bytes.length,
    input_count: session.input_count + added.inputCount,
    command_count: session.command_count + added.commandCount,
    command_bytes: session.command_bytes + added.commandBytes,
  };
  refuseAbove(maxInputs(header.axes), totals.input_count, 'inputs');
  refuseAbove(LIMITS.commands, totals.command_count, 'commands and moves');
  refuseAbove(LIMITS.commandBytes, totals.command_bytes, 'bytes of commands and moves');
  return totals;
}

function gap(number: number, nextChunk: number): Refusal {
  return new Refusal(409, 'chunk_gap', `Chunk ${number} came too early: chunk ${nextChunk} is next.`, { nextChunk });
}

function sealed(notice: string | null): Refusal {
  return new Refusal(409, 'session_sealed', notice ?? 'This session has ended, and takes no more chunks.');
}
