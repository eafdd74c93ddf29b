import { execFile } from 'node:child_process';
import { once } from 'node:events';
import { chmodSync, existsSync, mkdtempSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { type AddressInfo, createServer } from 'node:net';
import { tmpdir } from 'node:os';
import { delimiter, join } from 'node:path';
import { promisify } from 'node:util';
import pg from 'pg';

const DEBIAN = '/usr/lib/postgresql';
export const PASSWORD = 'hunter2-not-for-printing';

/** The folder with PostgreSQL's programs. RETICK_POSTGRES names one, or with "none" leaves PostgreSQL out. */
export function findPostgres(): string | undefined {
  const { RETICK_POSTGRES, PATH = '' } = process.env;
  const debian = existsSync(DEBIAN) ? readdirSync(DEBIAN).map((version) => join(DEBIAN, version, 'bin')) : [];
  const folders = RETICK_POSTGRES ? [RETICK_POSTGRES] : [...debian, ...PATH.split(delimiter)];
  return folders.find((folder) => existsSync(join(folder, 'initdb')) && existsSync(join(folder, 'postgres')));
}

export type Postgres = Awaited<ReturnType<typeof startPostgres>>;

/** A private PostgreSQL in a temporary folder, on a free port of loopback. */
export async function startPostgres() {
  const folder = mkdtempSync(join(tmpdir(), 'retick-postgres-'));
  chmodSync(folder, 0o777);
  const [data, passwordFile] = [join(folder, 'data'), join(folder, 'password')];
  const run = (name: string, ...args: string[]) => {
    // PostgreSQL refuses to run as root.
    const asUser = process.getuid?.() === 0 ? ['runuser', '-u', 'postgres', '--'] : [];
    const [program, ...rest] = [...asUser, join(findPostgres()!, name), '-D', data, ...args];
    return promisify(execFile)(program!, rest, {
      cwd: folder,
      env: { ...process.env, PATH: `${process.env.PATH}:/usr/sbin` },
    });
  };
  writeFileSync(passwordFile, PASSWORD);
  chmodSync(passwordFile, 0o644);
  await run(
    'initdb',
    '--no-sync',
    '-U',
    'retick',
    '-A',
    'password',
    '--pwfile',
    passwordFile,
    '-E',
    'UTF8',
    '--no-locale',
  );
  const port = await freePort();
  const settings = `-p ${port} -c listen_addresses=127.0.0.1 -c unix_socket_directories= -c max_connections=200`;
  const start = () => run('pg_ctl', 'start', '-w', '-t', '100', '-l', join(folder, 'log'), '-o', settings);
  const crash = () => run('pg_ctl', 'stop', '-w', '-m', 'immediate');
  const urlOf = (name: string) => `postgres://retick:${PASSWORD}@127.0.0.1:${port}/${name}`;
  let count = 0;
  await start();
  return {
    start,
    crash,
    /** The address of a new, empty database. */
    async createDatabase(): Promise<string> {
      const name = `test_${++count}`;
      await query(urlOf('postgres'), `create database ${name}`);
      return urlOf(name);
    },
    async close() {
      await crash().finally(() => rmSync(folder, { recursive: true, force: true }));
    },
  };
}

export async function query(url: string, text: string) {
  const client = new pg.Client(url);
  await client.connect();
  return (await client.query(text).finally(() => client.end())).rows;
}

export async function freePort(): Promise<number> {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address() as AddressInfo;
  await once(server.close(), 'close');
  return port;
}
