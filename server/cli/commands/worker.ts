import type { Command } from 'commander';
import { createLogger, openRuntime } from '../../jobs/runtime.ts';
import { DEFAULT_DATA } from '../options.ts';
import { print } from '../output.ts';
import { closeOnSignal, databaseOption, logLevelOption, threadsOption } from '../service-options.ts';

interface Options {
  readonly database: string;
  readonly threads?: number;
  readonly logLevel: string;
}

export default function define(command: Command): void {
  command
    .addOption(databaseOption().makeOptionMandatory())
    .addOption(threadsOption(1))
    .addOption(logLevelOption())
    .action(run);
}

async function run(options: Options): Promise<void> {
  const { pool, close } = await openRuntime({ ...options, data: DEFAULT_DATA, log: createLogger(options.logLevel) });
  closeOnSignal(close);
  print(`The worker is taking jobs, ${pool.threads} at a time.`);
}
