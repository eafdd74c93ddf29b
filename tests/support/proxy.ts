import { once } from 'node:events';
import { createServer, request } from 'node:http';
import { onTestFinished } from 'vitest';

export interface ProxyOptions {
  /** `NAME:PASSWORD`, to demand by Basic authentication. */
  login?: string;
  /** Added to every answer. */
  headers?: Record<string, string>;
}

/** A reverse proxy on loopback, in front of a test's own server, that lasts for one test. Gives its address. */
export async function startProxy(target: string, options: ProxyOptions): Promise<string> {
  const proxy = createServer((incoming, outgoing) => {
    // Read for each request, so that a test can change them.
    const { login, headers } = options;
    if (login && incoming.headers.authorization !== `Basic ${Buffer.from(login).toString('base64')}`) {
      outgoing.writeHead(401, { 'www-authenticate': 'Basic realm="games"' }).end('Log in');
      return;
    }
    const forwarded = { method: incoming.method, headers: { ...incoming.headers, via: '1.1 proxy' } };
    const upstream = request(target + incoming.url, forwarded, (answer) =>
      answer.pipe(outgoing.writeHead(answer.statusCode, { ...answer.headers, ...headers })),
    );
    incoming.pipe(upstream).on('error', () => outgoing.destroy());
  }).listen(0, '127.0.0.1');
  await once(proxy, 'listening');
  onTestFinished(() => void proxy.close().closeAllConnections());
  return `http://127.0.0.1:${proxy.address().port}`;
}
