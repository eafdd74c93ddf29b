import type { AddressInfo, Socket } from 'node:net';
import { setTimeout as delay } from 'node:timers/promises';
import type { FastifyInstance, FastifyRequest } from 'fastify';
import { Value } from 'typebox/value';
import { messageOf } from '../../../engine/base/index.ts';
import { listeningUrl, networkUrls } from '../../base/listening.ts';
import { Id } from '../../protocol/schemas.ts';
import { Refusal, refusalFor } from '../replays/refusal.ts';
import { Connection } from '../rooms/connection.ts';
import { RoomHost } from '../rooms/host.ts';
import { roomMetrics } from '../rooms/metrics.ts';
import { noSuchRoom, roomMoved } from '../rooms/refusals.ts';
import { Room } from '../rooms/room.ts';
import { costly, FREQUENT } from './context.ts';
import { type SocketContext, whenClosed } from './sockets.ts';
import { HOLDER_HEADER, tunnel } from './tunnel.ts';

/** Longer than a lease, so that a dead server's room is taken over within it. */
const MAX_SEARCH_MILLISECONDS = 5000;
const SEARCH_PAUSE_MILLISECONDS = 150;

/** Leads each player's socket to its room, on this server or another. */
export async function roomSockets(app: FastifyInstance, context: SocketContext): Promise<void> {
  const { service, options, sites, sockets, registry } = context;
  const metrics = roomMetrics(registry);
  let ownUrl = options.peerUrl;
  const host = new RoomHost(service, metrics, () => (ownUrl ??= guessOwnUrl(app)), options);
  sockets.farewells.push(() => host.close());
  const destinations = new WeakMap<FastifyRequest, Room | Refusal>();

  function measure(socket: Socket, kind: 'own' | 'forwarded'): void {
    metrics.sockets.inc({ kind });
    whenClosed(socket, () => metrics.sockets.dec({ kind }));
  }

  /** Undefined once the socket has been passed on. */
  async function lead(request: FastifyRequest, id: string): Promise<Room | undefined> {
    const isForwarded = HOLDER_HEADER in request.headers;
    sites.needAllowed(request);
    if (!Value.Check(Id, id)) throw noSuchRoom();
    if (!isForwarded && options.rateLimit > 0) sockets.countAgainstAddress(request, 'players in rooms');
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
        sockets.admit(request);
        // The lease names a server that has since been restarted at this address.
        if (HOLDER_HEADER in headers && headers[HOLDER_HEADER] !== host.key)
          throw new Refusal(421, 'room_moved', 'This server does not hold that lease.');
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
