import type { Command } from 'commander';
import { copyStore } from '../../store/copy.ts';
import { requireStore } from '../../store/sqlite.ts';
import { openStore, type StoreOptions } from '../../store/store.ts';
import { dataOption, jsonOption } from '../options.ts';
import { printResult } from '../output.ts';
import { databaseOption } from '../service-options.ts';
import { count } from '../text.ts';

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
