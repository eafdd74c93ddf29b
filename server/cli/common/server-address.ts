import { createHash } from 'node:crypto';
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { writeFileSafely } from '../../base/files.ts';
import type { StoreOptions } from '../../service/store/store.ts';
import { DEFAULT_PORT, parseOrigin } from './service-options.ts';

/** Notes where a store is served, so that other commands can print links to it. A server runs well without the note. */
export async function rememberAddress(store: StoreOptions, url: string): Promise<void> {
  await writeFileSafely(addressFile(store), url).catch(() => {});
}

/** Where this store was last served from this data folder, or else where `retick serve` would serve it. */
export function recallAddress(store: StoreOptions): Promise<string> {
  return readFile(addressFile(store), 'utf8')
    .then(parseOrigin)
    .catch(() => `http://127.0.0.1:${DEFAULT_PORT}`);
}

/** A database's address may hold a password, so only a short hash of it names the file. */
function addressFile({ data, database }: StoreOptions): string {
  const suffix = database === undefined ? '' : `-${createHash('sha256').update(database).digest('hex').slice(0, 4)}`;
  return join(data, `address${suffix}.txt`);
}
