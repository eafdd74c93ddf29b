import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { chmodSync, existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { expect, onTestFinished } from 'vitest';
import { scratchFolder, writeFiles } from './cli.ts';
import { freePort, query } from './postgres.ts';

export const PGBOUNCER = ['/usr/sbin', ...(process.env.PATH ?? '').split(delimiter)]
  .map((folder) => join(folder, 'pgbouncer'))
  .find(existsSync);

/** Puts PgBouncer, in transaction mode, in front of a database for one test. Gives the address through it. */
export async function startPgBouncer(database: string): Promise<string> {
  const url = new URL(database);
  const [folder, port] = [scratchFolder(), await freePort()];
  chmodSync(folder, 0o755);
  writeFiles(folder, {
    users: `"${url.username}" "${url.password}"`,
    'pgbouncer.ini': [
      '[databases]',
      `* = host=127.0.0.1 port=${url.port}`,
      '[pgbouncer]',
      'listen_addr = 127.0.0.1',
      `listen_port = ${port}`,
      'unix_socket_dir =',
      'auth_type = plain',
      `auth_file = ${join(folder, 'users')}`,
      'pool_mode = transaction',
      'default_pool_size = 3',
      // So that a client's next transaction lands in another session.
      'server_round_robin = 1',
    ].join('\n'),
  });
  // PgBouncer refuses to run as root.
  const asUser = process.getuid?.() === 0 ? ['-u', 'postgres'] : [];
  const child = spawn(PGBOUNCER!, [...asUser, join(folder, 'pgbouncer.ini')], { stdio: 'ignore' });
  const ended = once(child, 'close');
  onTestFinished(async () => {
    child.kill('SIGKILL');
    await ended;
  });
  url.port = String(port);
  await expect.poll(() => query(url.href, 'select 1'), { timeout: 30_000 }).toHaveLength(1);
  return url.href;
}
