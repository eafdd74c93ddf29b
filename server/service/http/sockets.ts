// What the WebSockets of rooms and of spectators share.
import { IncomingMessage } from 'node:http';
import type { Socket } from 'node:net';
import websocket from '@fastify/websocket';
import type { FastifyInstance, FastifyRequest } from 'fastify';
import type { Registry } from 'prom-client';
import { MAX_PLAYER_MESSAGE_BYTES } from '../../../engine/net/index.ts';
import { Refusal } from '../replays/refusal.ts';
import { ROOM_LIMITS } from '../rooms/limits.ts';
import type { RouteContext } from './context.ts';
import type { Sites } from './sites.ts';

export interface SocketContext extends RouteContext {
  readonly sites: Sites;
  readonly sockets: Sockets;
  readonly registry: Registry;
}

const SOCKET_PATH = /^\/api\/(rooms\/[^/?]+\/socket|replays\/[^/?]+\/live)(\?|$)/;
/** Up to this size, a message that is too large gets a refusal in words. Past it, the socket closes with 1009. */
const MAX_FRAME_BYTES = 4 * MAX_PLAYER_MESSAGE_BYTES;
const GOODBYE_MILLISECONDS = 1000;
const NOT_A_SOCKET = 'This address takes a WebSocket. A proxy must pass on the Upgrade and Connection headers.';

/**
 * Once a server takes WebSockets, Node reads no body of any request that offers an upgrade. Some HTTP clients offer
 * HTTP/2 that way on every upload. With this class, only a socket's own address counts as an upgrade.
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

export class Sockets {
  /** Each is awaited before the sockets are closed. */
  readonly farewells: (() => Promise<void>)[] = [];
  private readonly open = new Set<Socket>();
  private readonly countBySender = new Map<string, number>();

  async addTo(app: FastifyInstance): Promise<void> {
    await app.register(websocket, {
      options: { maxPayload: MAX_FRAME_BYTES, clientTracking: false },
      // The library has begun to close the socket, with the cause.
      errorHandler: (err, socket, { log }) => {
        log.debug({ err }, 'a socket failed');
        setTimeout(() => socket.terminate(), GOODBYE_MILLISECONDS).unref();
      },
      preClose: async () => {
        for (const farewell of this.farewells) await farewell();
        for (const socket of this.open) socket.destroySoon();
        setTimeout(() => {
          for (const socket of this.open) socket.destroy();
        }, GOODBYE_MILLISECONDS).unref();
      },
    });
  }

  /** Refuses a request that is no WebSocket. */
  admit({ ws, socket }: FastifyRequest): void {
    if (!ws) throw new Refusal(426, 'not_websocket', NOT_A_SOCKET);
    this.open.add(socket);
    whenClosed(socket, () => this.open.delete(socket));
  }

  /** `who` says what the sockets are, as in "spectators". Each kind has a count of its own. */
  countAgainstAddress({ peer, socket }: FastifyRequest, who: string): void {
    const { countBySender } = this;
    const key = `${who} ${peer.sender}`;
    const count = countBySender.get(key) ?? 0;
    if (count >= ROOM_LIMITS.socketsOfAddress)
      throw new Refusal(503, 'too_many_sockets', `One address may have ${count} ${who} at once.`);
    countBySender.set(key, count + 1);
    whenClosed(socket, () => {
      const left = countBySender.get(key)! - 1;
      if (left > 0) countBySender.set(key, left);
      else countBySender.delete(key);
    });
  }
}

export function whenClosed(socket: Socket, action: () => void): void {
  if (socket.closed) action();
  else socket.once('close', action);
}
