import { networkInterfaces } from 'node:os';

/** The address to open on this machine. */
export function listeningUrl(host: string, port: number): string {
  const name = isEverywhere(host) ? '127.0.0.1' : host.includes(':') ? `[${host}]` : host;
  return `http://${name}:${port}`;
}

/** The addresses for other machines, if the server listens on all of this one's. */
export function networkUrls(host: string, port: number): string[] {
  if (!isEverywhere(host)) return [];
  const addresses = Object.values(networkInterfaces()).flatMap((list) => list ?? []);
  return addresses
    .filter(({ family, internal }) => family === 'IPv4' && !internal)
    .map(({ address }) => `http://${address}:${port}`);
}

function isEverywhere(host: string): boolean {
  return host === '0.0.0.0' || host === '::';
}
