import { IncomingMessage } from 'node:http';
import type { AddressInfo, Socket } from 'node:net';
import { setTimeout as delay } from 'node:timers/promises';
import websocket from '@fastify/websocket';
import type { FastifyInstance, FastifyRequest } from 'fastify';
import type { Registry } from 'prom-client';
import { Value } from 'typebox/value';
import { messageOf } from '../../../engine/base/index.ts';
import { MAX_PLAYER_MESSAGE_BYTES } from '../../../engine/net/index.ts';
import { listeningUrl, networkUrls } from '../../base/listening.ts';
import { Id } from '../../protocol/schemas.ts';
import { Refusal, refusalFor } from '../replays/refusal.ts';
import { Connection } from '../rooms/connection.ts';
import { RoomHost } from '../rooms/host.ts';
import { ROOM_LIMITS } from '../rooms/limits.ts';
import { roomMetrics } from '../rooms/metrics.ts';
import { noSuchRoom, roomMoved } from '../rooms/refusals.ts';
import { Room } from '../rooms/room.ts';
import { costly, FREQUENT, type RouteContext } from './context.ts';
import type { Sites } from './sites.ts';
import { HOLDER_HEADER, tunnel } from './tunnel.ts';

export interface SocketContext extends RouteContext {
  readonly sites: Sites;
  readonly registry: Registry;
}

const SOCKET_PATH = /^\/api\/rooms\/[^/?]+\/socket(\?|$)/;
/** Longer than a lease, so that a dead server's room is taken over within it. */
const MAX_SEARCH_MILLISECONDS = 5000;
const SEARCH_PAUSE_MILLISECONDS = 150;
/** Up to this size, a message that is too large gets a refusal in words. Past it, the socket closes with 1009. */
const MAX_FRAME_BYTES = 4 * MAX_PLAYER_MESSAGE_BYTES;
const GOODBYE_MILLISECONDS = 1000;
const NOT_A_SOCKET = 'This address takes a WebSocket. A proxy must pass on the Upgrade and Connection headers.';

/**
 * Once a server takes WebSockets, Node reads no body of any request that offers an upgrade. Some HTTP clients offer
 * HTTP/2 that way on every upload. With this class, only a room's socket counts as an upgrade.
 */
export class UpgradableRequest extends IncomingMessage {
  declare private offersUpgrade: boolean;

  get upgrade(): boolean {
    return this.offersUpgrade && this.method === 'GET' && SOCKET_PATH.test(this.url ?? '');
  }

  set upgrade(offersUpgrade: boolean) {
    this.offersUpgrade = offersUpgrade;
  }
}

/** Leads each player's socket to its room, on this server or another. */
export async function roomSockets(app: FastifyInstance, context: SocketContext): Promise<void> {
  const { service, options, sites, registry } = context;
  const metrics = roomMetrics(registry);
  let ownUrl = options.peerUrl;
  const host = new RoomHost(service, metrics, () => (ownUrl ??= guessOwnUrl(app)), options);
  const sockets = new Set<Socket>();
  const countBySender = new Map<string, number>();
  const destinations = new WeakMap<FastifyRequest, Room | Refusal>();

  await app.register(websocket, {
    options: { maxPayload: MAX_FRAME_BYTES, clientTracking: false },
    // The library has begun to close the socket, with the cause.
    errorHandler: (err, socket, { log }) => {
      log.debug({ err }, "a room's socket failed");
      setTimeout(() => socket.terminate(), GOODBYE_MILLISECONDS).unref();
    },
    async preClose() {
      await host.close();
      for (const socket of sockets) socket.destroySoon();
      setTimeout(() => {
        for (const socket of sockets) socket.destroy();
      }, GOODBYE_MILLISECONDS).unref();
    },
  });

  function countAgainstAddress({ peer: { sender }, socket }: FastifyRequest): void {
    const count = countBySender.get(sender) ?? 0;
    if (count >= ROOM_LIMITS.socketsOfAddress)
      throw new Refusal(503, 'too_many_sockets', `One address may have ${count} players in rooms at once.`);
    countBySender.set(sender, count + 1);
    whenClosed(socket, () => {
      const left = countBySender.get(sender)! - 1;
      if (left > 0) countBySender.set(sender, left);
      else countBySender.delete(sender);
    });
  }

  function measure(socket: Socket, kind: 'own' | 'forwarded'): void {
    metrics.sockets.inc({ kind });
    whenClosed(socket, () => metrics.sockets.dec({ kind }));
  }

  /** Undefined once the socket has been passed on. */
  async function lead(request: FastifyRequest, id: string): Promise<Room | undefined> {
    const isForwarded = HOLDER_HEADER in request.headers;
    sites.needAllowed(request);
    if (!Value.Check(Id, id)) throw noSuchRoom();
    if (!isForwarded && options.rateLimit > 0) countAgainstAddress(request);
    for (const deadline = Date.now() + MAX_SEARCH_MILLISECONDS; ; await delay(SEARCH_PAUSE_MILLISECONDS)) {
      const found = await host.find(id);
      if (found instanceof Room) return found;
      if (isForwarded || request.socket.destroyed) throw roomMoved();
      try {
        await tunnel(request.raw, found);
        return undefined;
      } catch (error) {
        if (Date.now() < deadline) continue;
        service.log.warn(
          `Cannot reach the server that runs a room at ${found.url}: ${messageOf(error)}. Start that one with --peer-url.`,
        );
        throw new Refusal(503, 'room_unreachable', 'Another server runs this room, and this one cannot reach it.');
      }
    }
  }

  app.get<{ Params: { id: string } }>(
    '/api/rooms/:id/socket',
    {
      ...FREQUENT,
      websocket: true,
      config: costly(options),
      async preHandler(request, reply) {
        const { socket, headers, params } = request;
        if (!request.ws) throw new Refusal(426, 'not_websocket', NOT_A_SOCKET);
        // The lease names a server that has since been restarted at this address.
        if (HOLDER_HEADER in headers && headers[HOLDER_HEADER] !== host.key)
          throw new Refusal(421, 'room_moved', 'This server does not hold that lease.');
        sockets.add(socket);
        whenClosed(socket, () => sockets.delete(socket));
        const destination = await lead(request, params.id).catch((error) => {
          if (!(error instanceof Refusal)) request.log.error({ err: error }, 'could not open a room');
          return refusalFor(error);
        });
        measure(socket, destination ? 'own' : 'forwarded');
        if (destination) destinations.set(request, destination);
        else reply.hijack();
      },
    },
    (socket, request) => {
      const destination = destinations.get(request)!;
      const connection = new Connection(socket, request.socket, metrics);
      if (destination instanceof Room) destination.accept(connection);
      else connection.refuse(destination);
    },
  );
}

function guessOwnUrl({ server }: FastifyInstance): string {
  const { address, port } = server.address() as AddressInfo;
  return networkUrls(address, port)[0] ?? listeningUrl(address, port);
}

function whenClosed(socket: Socket, action: () => void): void {
  if (socket.closed) action();
  else socket.once('close', action);
}
