import { once } from 'node:events';
import { connect } from 'node:net';
import { OWNER } from '../../support/server.ts';

/** One page's connection. It speaks HTTP itself, because a thousand of Node's clients would cost as much as the server. */
export function connectPage(url: string) {
  const { host, hostname, port } = new URL(url);
  const socket = connect({ host: hostname, port: Number(port), noDelay: true }).setEncoding('latin1');
  return {
    async put(path: string, body: Uint8Array): Promise<void> {
      const headers = `host: ${host}\r\nauthorization: Bearer ${OWNER}\r\ncontent-type: application/octet-stream`;
      const head = `PUT /api/replays/${path} HTTP/1.1\r\n${headers}\r\ncontent-length: ${body.length}\r\n\r\n`;
      socket.write(Buffer.concat([Buffer.from(head), body]));
      let answer = '';
      while (!answer.endsWith('}')) answer += (await once(socket, 'data'))[0];
      if (!answer.startsWith('HTTP/1.1 200')) throw new Error(`${path}: ${answer}`);
    },
    close: () => void socket.end(),
  };
}
