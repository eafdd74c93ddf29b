import { createHash } from 'node:crypto';
import type { Socket } from 'node:net';
import { Readable } from 'node:stream';
import { normalizeIP } from '@fastify/rate-limit';
import type { FastifyInstance, FastifyReply, FastifyRequest } from 'fastify';
import { LRUCache } from 'lru-cache';
import type { Peer } from '../replays/peer.ts';
import { Refusal } from '../replays/refusal.ts';
import { type Holder, SMALL_BYTES, TransferMemory, type TransferOptions } from './transfer-memory.ts';

declare module 'fastify' {
  interface FastifyRequest {
    peer: Transfer;
  }
}

/** One household or machine has a whole IPv6 network of this size. */
const IPV6_PREFIX_BITS = 64;
const GONE = new Refusal(499, 'gone', 'The client has gone.');

const senders = new LRUCache<string, string>({
  max: 10_000,
  memoMethod: (address) =>
    createHash('sha256').update(normalizeIP(address, IPV6_PREFIX_BITS)).digest('base64url').slice(0, 16),
});

/** A connection may carry several requests at once, and when it closes Node tells only the first. */
const bySocket = new WeakMap<Socket, Set<Transfer>>();

/** Gives each request its `peer`, and counts every body, in and out, against the memory for transfers. */
export function limitTransfers(app: FastifyInstance, options: TransferOptions): void {
  const memory = new TransferMemory(options);
  app.addHook('onClose', async () => memory.close());
  app.decorateRequest('peer');
  app.addHook('onRequest', (request, reply, done) => {
    request.peer = new Transfer(memory, request, reply);
    done();
  });
  app.addHook('preParsing', async ({ peer, headers, routeOptions }, _, body) => {
    if (headers['transfer-encoding']) return Readable.from(counted(body, peer), { objectMode: false });
    // Fastify itself refuses what is past the route's limit.
    const bytes = Number(headers['content-length'] ?? 0);
    if (bytes > 0 && bytes <= routeOptions.bodyLimit) await peer.hold(bytes);
    return body;
  });
  app.addHook('onSend', (request, reply, body, done) => {
    // A file is read as it is sent, and takes little memory. It is held so that a stalled client lets go of it.
    const isLarge = (typeof body === 'string' || body instanceof Uint8Array) && body.length > SMALL_BYTES;
    if (request.method === 'HEAD' || !(isLarge || body instanceof Readable)) return done(null, body);
    try {
      request.peer.take(isLarge ? body.length : SMALL_BYTES);
    } catch (refusal) {
      if (body instanceof Readable) body.destroy();
      for (const name of ['content-disposition', 'content-encoding', 'etag']) reply.removeHeader(name);
      return done(refusal as Error);
    }
    if (!isLarge) return done(null, body);
    const bytes = typeof body === 'string' ? Buffer.from(body) : body;
    reply.header('content-length', bytes.length);
    done(null, Readable.from(slicesOf(bytes), { objectMode: false }));
  });
}

class Transfer implements Peer, Holder {
  private readonly memory: TransferMemory;
  private readonly request: FastifyRequest;
  private readonly reply: FastifyReply;
  private readonly socket: Socket;
  private readonly address: string;
  private stop: AbortController | undefined;
  private hasEnded = false;

  constructor(memory: TransferMemory, request: FastifyRequest, reply: FastifyReply) {
    this.memory = memory;
    this.request = request;
    this.reply = reply;
    this.socket = request.raw.socket;
    this.address = request.ip ?? '';
    const siblings = transfersOn(this.socket).add(this);
    reply.raw.once('close', () => siblings.delete(this) && this.end());
    if (this.socket.destroyed) this.end();
  }

  get sender(): string {
    return senders.memo(this.address);
  }

  get isOperator(): boolean {
    return this.request.caller.isOperator;
  }

  get signal(): AbortSignal {
    this.stop ??= new AbortController();
    if (this.hasEnded) this.stop.abort(GONE);
    return this.stop.signal;
  }

  async hold(bytes: number): Promise<void> {
    if (!this.hasEnded)
      await this.memory.wait(this, bytes).catch((busy) => Promise.reject(this.hasEnded ? GONE : busy));
    if (this.hasEnded) throw GONE;
  }

  take(bytes: number): void {
    if (this.hasEnded) throw GONE;
    this.memory.take(this, bytes);
  }

  /** For a socket, which outlives its use of the memory. */
  release(): void {
    this.memory.release(this);
  }

  progress(): number | undefined {
    // With nothing left in the socket's buffer, the client has taken all that the server has made so far.
    if (this.reply.raw.headersSent) return this.socket.writableLength > 0 ? this.socket.bytesWritten : undefined;
    return this.request.raw.complete ? undefined : this.socket.bytesRead;
  }

  drop(): void {
    this.socket.destroy();
  }

  end(): void {
    this.hasEnded = true;
    this.stop?.abort(GONE);
    this.memory.release(this);
  }
}

function transfersOn(socket: Socket): Set<Transfer> {
  const transfers = bySocket.get(socket) ?? new Set();
  if (!bySocket.has(socket)) {
    bySocket.set(socket, transfers);
    socket.once('close', () => {
      for (const transfer of transfers) transfer.end();
    });
  }
  return transfers;
}

/** For a body that does not say how long it is. */
async function* counted(body: Readable, transfer: Transfer): AsyncGenerator<Uint8Array> {
  let bytes = 0;
  for await (const part of body.iterator({ destroyOnReturn: false })) {
    bytes += part.length;
    transfer.take(bytes);
    yield part;
  }
}

/** One large write would show no progress until it had all gone. */
function* slicesOf(bytes: Uint8Array): Generator<Uint8Array> {
  for (let start = 0; start < bytes.length; start += SMALL_BYTES) yield bytes.subarray(start, start + SMALL_BYTES);
}
