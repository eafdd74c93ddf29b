import { existsSync } from 'node:fs';
import { cp } from 'node:fs/promises';
import { join } from 'node:path';
import type { Command } from 'commander';
import { RetickError } from '../../../engine/base/index.ts';
import { commandLine } from '../../base/text.ts';
import { backUpSqlite } from '../../service/store/sqlite.ts';
import type { StoreOptions } from '../../service/store/store.ts';
import { dataOption, jsonOption } from '../common/options.ts';
import { printResult } from '../common/output.ts';
import { databaseOption } from '../common/service-options.ts';

export default function define(command: Command): void {
  command
    .argument('<dir>', 'a new folder for the copy')
    .addOption(dataOption())
    .addOption(databaseOption().hideHelp())
    .addOption(jsonOption())
    .action(run);
}

async function run(destination: string, { data, database }: StoreOptions): Promise<void> {
  if (database !== undefined)
    throw new RetickError('bad_usage', 'Back up a PostgreSQL store with pg_dump. It holds the cartridges too.');
  const file = await backUpSqlite(data, destination);
  // The cartridges that the command line recorded with.
  const kept = join(data, 'cartridges');
  if (existsSync(kept)) await cp(kept, join(destination, 'cartridges'), { recursive: true, preserveTimestamps: true });
  printResult({ file }, `Wrote ${file}. To use it: ${commandLine(['serve', '--data', destination])}`);
}
