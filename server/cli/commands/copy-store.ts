import type { Command } from 'commander';
import { count } from '../../base/text.ts';
import { copyStore } from '../../service/store/copy.ts';
import { requireStore } from '../../service/store/sqlite.ts';
import { openStore, type StoreOptions } from '../../service/store/store.ts';
import { dataOption, jsonOption } from '../common/options.ts';
import { printResult } from '../common/output.ts';
import { databaseOption } from '../common/service-options.ts';

export default function define(command: Command): void {
  command.addOption(dataOption()).addOption(databaseOption().makeOptionMandatory()).addOption(jsonOption()).action(run);
}

async function run(options: StoreOptions): Promise<void> {
  requireStore(options.data);
  const from = await openStore({ data: options.data });
  try {
    const to = await openStore(options);
    const rows = await copyStore(from.db, to.db).finally(to.close);
    printResult(
      rows,
      `Copied ${count(rows.replays!, 'replay')} and ${count(rows.cartridges!, 'cartridge')}. Every link stays the same.`,
    );
  } finally {
    await from.close();
  }
}
