import { request as httpRequest, type IncomingMessage } from 'node:http';
import { request as httpsRequest } from 'node:https';
import type { Socket } from 'node:net';
import type { Holder } from '../store/rooms.ts';

/** Carries the key from a room's lease. It shows that the request comes from a server of the same store. */
export const HOLDER_HEADER = 'retick-holder';

const HANDSHAKE_HEADERS = ['host', 'connection', 'upgrade', 'sec-websocket-key', 'sec-websocket-version'];
const MAX_HANDSHAKE_MILLISECONDS = 1500;
/** A room speaks once a second. */
const MAX_SILENCE_MILLISECONDS = 20_000;

/**
 * Joins a player's socket to the server that holds their room. The bytes pass unread, so pings and refusals go from
 * end to end. Rejects, with the player's socket untouched, if that server does not take it.
 */
export function tunnel({ url: path, headers, socket: near }: IncomingMessage, { url, key }: Holder): Promise<void> {
  const passed = Object.entries(headers).filter(([name]) => HANDSHAKE_HEADERS.includes(name));
  return new Promise((resolve, reject) => {
    const request = (url.startsWith('https:') ? httpsRequest : httpRequest)(url, {
      path,
      headers: { ...Object.fromEntries(passed), [HOLDER_HEADER]: key },
      servername: new URL(url).hostname,
      agent: false,
    });
    const timer = setTimeout(() => request.destroy(new Error('it did not answer')), MAX_HANDSHAKE_MILLISECONDS);
    request.on('close', () => clearTimeout(timer));
    request.on('error', reject);
    request.on('response', ({ statusCode }) => request.destroy(new Error(`it answered ${statusCode}`)));
    request.on('upgrade', (answer, far, head) => {
      const accept = `Sec-WebSocket-Accept: ${answer.headers['sec-websocket-accept']}`;
      near.write(`HTTP/1.1 101 Switching Protocols\r\nUpgrade: websocket\r\nConnection: Upgrade\r\n${accept}\r\n\r\n`);
      near.write(head);
      join(near, far);
      join(far, near);
      if (near.destroyed) far.destroy();
      resolve();
    });
    request.end();
  });
}

function join(from: Socket, to: Socket): void {
  // A machine that dies closes nothing.
  from.setNoDelay().setTimeout(MAX_SILENCE_MILLISECONDS, () => from.destroy());
  from.on('error', () => from.destroy());
  from.on('close', () => to.destroySoon());
  from.pipe(to);
}
