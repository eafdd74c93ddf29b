import { type ChildProcess, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as delay } from 'node:timers/promises';
import { PACKAGE_ROOT } from '../../server/base/files.ts';
import type { ReplayInfo } from '../../server/protocol/types.ts';
import { listen, type Server, type ServerOptions } from '../../server/service/http/listen.ts';

export const OWNER = 'owner-secret-0123456789abcdefghi';
export const STRANGER = 'stranger-secret-0123456789abcdef';

export interface Sending {
  method?: string;
  secret?: string;
  body?: Uint8Array | string;
  json?: unknown;
  headers?: Record<string, string>;
}

/** Calls the API of the server at `url`. */
export function clientOf(url: string) {
  const send = (path: string, { method, secret, body, json, headers }: Sending = {}) =>
    fetch(url + path, {
      method: method ?? (body === undefined ? 'GET' : 'POST'),
      body: (body as BodyInit) ?? JSON.stringify(json),
      headers: {
        ...(secret && { authorization: `Bearer ${secret}` }),
        ...(body !== undefined && { 'content-type': 'application/octet-stream' }),
        ...(json !== undefined && { 'content-type': 'application/json' }),
        ...headers,
      },
    });
  const ask = async (path: string, sending?: Sending) => {
    const response = await send(path, sending);
    if (!response.ok) throw new Error(`${path} answered ${response.status}: ${await response.text()}`);
    return response;
  };
  const json = async (path: string, sending?: Sending) => (await ask(path, sending)).json();
  const info = (id: string, secret?: string): Promise<ReplayInfo> => json(`/api/replays/${id}`, { secret });
  return {
    url,
    /** The raw response, whatever its status. The others throw unless it is a success. */
    send,
    json,
    info,
    file: async (id: string) => new Uint8Array(await (await ask(`/api/replays/${id}/file`)).arrayBuffer()),
    /** Gives the new replay's id. */
    upload: async (body: Uint8Array | string, secret?: string): Promise<string> =>
      (await json('/api/replays', { body, secret })).id,
    edit: (id: string, edit: object, secret = OWNER): Promise<ReplayInfo> =>
      json(`/api/replays/${id}`, { method: 'PATCH', json: edit, secret }),
    /** Waits until the replay has been verified, or has failed to. */
    async settled(id: string, secret?: string): Promise<ReplayInfo> {
      for (const deadline = Date.now() + 110_000; ; await delay(25)) {
        const replay = await info(id, secret);
        if (replay.status !== 'recording' && replay.status !== 'pending') return replay;
        if (Date.now() > deadline) throw new Error(`The replay is still ${replay.status}.`);
      }
    },
  };
}

export type Client = ReturnType<typeof clientOf>;
export type TestServer = Client & Server & { data: string };

/**
 * The real server in this process, on a free port of loopback, without rate limits. Without `data` it gets a folder
 * that `close` removes; to restart a server, give both the same `data` and the second the first one's `port`.
 * `shipped: false` saves building the shipped games.
 */
export async function startServer(options: Partial<ServerOptions> = {}): Promise<TestServer> {
  const data = options.data ?? mkdtempSync(join(tmpdir(), 'retick-store-'));
  const server = await listen({ host: '127.0.0.1', port: 0, rateLimit: 0, ...options, data });
  let closing: Promise<void> | undefined;
  const close = async () => {
    await server.close();
    if (!options.data) rmSync(data, { recursive: true, force: true });
  };
  return { ...server, ...clientOf(server.url), data, close: () => (closing ??= close()) };
}

export interface Spawned {
  child: ChildProcess;
  /** Its first line of standard output. */
  greeting: string;
  stderr(): string;
  /** Gives its exit status, or null if the signal killed it. */
  stop(signal?: NodeJS.Signals): Promise<number | null>;
}

/** Runs the built command line until it has printed a line. */
export async function spawnRetick(args: readonly string[], env: NodeJS.ProcessEnv = {}): Promise<Spawned> {
  const child = spawn(process.execPath, [join(PACKAGE_ROOT, 'dist/server/cli/main.js'), ...args], {
    env: { ...process.env, ...env },
  });
  let stderr = '';
  child.stderr.on('data', (text) => (stderr += text));
  const ended = once(child, 'close');
  const [greeting] = await Promise.race([once(child.stdout, 'data'), ended.then(() => [])]);
  if (!greeting) throw new Error(`retick ${args[0]} ended: ${stderr}`);
  const stop = async (signal: NodeJS.Signals = 'SIGTERM') => {
    child.kill(signal);
    return (await ended)[0];
  };
  return { child, greeting: String(greeting), stderr: () => stderr, stop };
}

/** `retick serve` as a process of its own, for a test that kills it. */
export async function spawnServer(args: readonly string[], env: NodeJS.ProcessEnv = {}): Promise<Spawned & Client> {
  const spawned = await spawnRetick(['serve', '--port', '0', '--rate-limit', '0', ...args], env);
  return { ...spawned, ...clientOf(/http:\S+/.exec(spawned.greeting)![0]) };
}
