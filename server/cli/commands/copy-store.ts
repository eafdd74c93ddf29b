import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { Command } from 'commander';
import { count } from '../../base/text.ts';
import { copyStore } from '../../service/store/copy.ts';
import { backUpSqlite, requireStore } from '../../service/store/sqlite.ts';
import { openStore, type Store, type StoreOptions } from '../../service/store/store.ts';
import { troubleOf } from '../../service/store/trouble.ts';
import { dataOption, jsonOption } from '../common/options.ts';
import { printResult } from '../common/output.ts';
import { databaseOption } from '../common/service-options.ts';

export default function define(command: Command): void {
  command.addOption(dataOption()).addOption(databaseOption().makeOptionMandatory()).addOption(jsonOption()).action(run);
}

async function run(options: StoreOptions): Promise<void> {
  const scratch = await mkdtemp(join(tmpdir(), 'retick-copy-'));
  let from: Store | undefined;
  try {
    from = await openSource(options.data, scratch);
    const to = await openStore({ ...options, hasSlowQueries: true });
    const rows = await copyStore(from.db, to.db).finally(to.close);
    printResult(
      rows,
      `Copied ${count(rows.replays!, 'replay')} and ${count(rows.cartridges!, 'cartridge')}. Every link stays the same.`,
    );
  } finally {
    await from?.close();
    await rm(scratch, { recursive: true, force: true });
  }
}

/** A store that is read-only cannot be opened or upgraded where it is, so its backup stands in. */
async function openSource(data: string, scratch: string): Promise<Store> {
  requireStore(data);
  try {
    return await openStore({ data });
  } catch (error) {
    if (troubleOf((error as Error).cause) !== 'unwritable') throw error;
    await backUpSqlite(data, scratch);
    return openStore({ data: scratch });
  }
}
