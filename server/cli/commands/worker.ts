import type { Command } from 'commander';
import { createLogger, openJobRunner } from '../../service/startup/job-runner.ts';
import { DEFAULT_DATA } from '../common/options.ts';
import { print } from '../common/output.ts';
import { closeOnSignal, databaseOption, logLevelOption, threadsOption } from '../common/service-options.ts';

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
  const { pool, close } = await openJobRunner({ ...options, data: DEFAULT_DATA, log: createLogger(options.logLevel) });
  closeOnSignal(close);
  print(`The worker is taking jobs, ${pool.threads} at a time.`);
}
