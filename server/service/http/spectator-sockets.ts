import type { FastifyInstance, FastifyRequest } from 'fastify';
import { Gauge } from 'prom-client';
import type { Static } from 'typebox';
import type { WebSocket } from 'ws';
import { TailQuery } from '../../protocol/replays.ts';
import { IdParams } from '../../protocol/schemas.ts';
import { Refusal, refusalFor } from '../replays/refusal.ts';
import type { Spectator } from '../replays/spectators.ts';
import { FREQUENT, findReplay } from './context.ts';
import type { SocketContext } from './sockets.ts';

const MAX_SPECTATORS = 10_000;
/** Short enough that a proxy does not take a paused game's socket for dead. */
const PING_MILLISECONDS = 20_000;
/** Beyond the largest single message, which may be a whole replay. */
const MAX_UNREAD_BYTES = 256 * 1024;
const CLOSE_CODES = { ended: 1000, refused: 1008, tryAgain: 1013 };

/** Pushes a live session's chunks to each spectator. */
export async function spectatorSockets(app: FastifyInstance, context: SocketContext): Promise<void> {
  const { service, options, sites, sockets, registry } = context;
  const { spectators } = service;
  new Gauge({
    name: 'retick_spectators',
    help: 'Sockets that a live session is being pushed to.',
    registers: [registry],
    collect() {
      this.set(spectators.count);
    },
  });

  app.get<{ Params: Static<typeof IdParams>; Querystring: Static<typeof TailQuery> }>(
    '/api/replays/:id/live',
    {
      ...FREQUENT,
      websocket: true,
      schema: { params: IdParams, querystring: TailQuery },
      async preHandler(request) {
        sockets.admit(request);
        sites.needOwn(request);
        if (spectators.count >= MAX_SPECTATORS)
          throw new Refusal(503, 'too_many_sockets', `This server pushes to at most ${MAX_SPECTATORS} spectators.`);
        if (options.rateLimit > 0) sockets.countAgainstAddress(request, 'spectators');
        await findReplay(service, request.params.id);
      },
    },
    (socket, { params: { id }, query, peer }) => {
      const spectator = spectatorOn(socket, peer);
      socket.on('close', () => spectators.remove(id, spectator));
      spectators.add(id, spectator, query.after);
    },
  );
}

/** A spectator only listens. One that speaks, stops reading or misses a ping is dropped. */
function spectatorOn(socket: WebSocket, peer: FastifyRequest['peer']): Spectator {
  let [isAnswering, longestMessage] = [true, 0];
  const pinging = setInterval(() => {
    if (isAnswering) socket.ping();
    else socket.terminate();
    isAnswering = false;
  }, PING_MILLISECONDS).unref();
  socket
    .on('pong', () => (isAnswering = true))
    .on('message', () => socket.terminate())
    .on('close', () => clearInterval(pinging));
  return {
    peer,
    send(bytes) {
      longestMessage = Math.max(longestMessage, bytes.length);
      if (socket.bufferedAmount > MAX_UNREAD_BYTES + longestMessage) socket.terminate();
      else socket.send(bytes, () => peer.release());
    },
    close(error) {
      if (error === undefined) return socket.close(CLOSE_CODES.ended);
      const { status, code } = refusalFor(error);
      socket.close(status >= 500 ? CLOSE_CODES.tryAgain : CLOSE_CODES.refused, code);
    },
  };
}
