import type { Command } from 'commander';
import { count } from '../../base/text.ts';
import { prune } from '../../service/store/prune.ts';
import { requireStore } from '../../service/store/sqlite.ts';
import { openStore, type StoreOptions } from '../../service/store/store.ts';
import { dataOption, jsonOption, wholeNumber } from '../common/options.ts';
import { printResult } from '../common/output.ts';
import { databaseOption } from '../common/service-options.ts';

interface Options extends StoreOptions {
  readonly olderThan: number;
  readonly dryRun?: boolean;
}

const DAY_MILLISECONDS = 86_400_000;

export default function define(command: Command): void {
  command
    .requiredOption(
      '--older-than <days>',
      'delete unlisted replays and unused cartridges older than this many days',
      wholeNumber(0, 36_500),
    )
    .option('--dry-run', 'only count them')
    .addOption(dataOption())
    .addOption(databaseOption())
    .addOption(jsonOption())
    .action(run);
}

async function run({ olderThan, dryRun = false, ...place }: Options): Promise<void> {
  if (place.database === undefined) requireStore(place.data);
  const store = await openStore({ ...place, hasSlowQueries: true });
  const pruned = await prune(store.db, Date.now() - olderThan * DAY_MILLISECONDS, dryRun).finally(store.close);
  if (!dryRun) await store.derived.clear();
  const what = `${count(pruned.replays, 'unlisted replay')} (${count(pruned.bytes, 'byte')}) and ${count(pruned.cartridges, 'unused cartridge')}`;
  printResult({ ...pruned, dryRun }, `${dryRun ? 'Would delete' : 'Deleted'} ${what}.`);
}
