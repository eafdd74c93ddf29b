import type { Command } from 'commander';
import { startWebhook } from '../../service/crashes/webhook.ts';
import { createLogger, openJobRunner } from '../../service/startup/job-runner.ts';
import { DEFAULT_DATA } from '../common/options.ts';
import { print } from '../common/output.ts';
import {
  checkWebhook,
  closeOnSignal,
  databaseOption,
  logLevelOption,
  parseOrigin,
  threadsOption,
  webhookOption,
} from '../common/service-options.ts';

interface Options {
  readonly database: string;
  readonly threads?: number;
  readonly logLevel: string;
  readonly webhook?: string;
  readonly publicUrl?: string;
}

export default function define(command: Command): void {
  command
    .addOption(databaseOption().makeOptionMandatory())
    .addOption(threadsOption(1))
    .addOption(webhookOption())
    .option('--public-url <url>', "the server's address, for the webhook's links", parseOrigin)
    .addOption(logLevelOption())
    .action(run);
}

async function run(options: Options): Promise<void> {
  const url = checkWebhook(options.webhook);
  const runner = await openJobRunner({ ...options, data: DEFAULT_DATA, log: createLogger(options.logLevel) });
  const stopWebhook = url === undefined ? undefined : await startWebhook(runner, { url, origin: options.publicUrl });
  closeOnSignal(async () => {
    await stopWebhook?.();
    await runner.close();
  });
  print(`The worker is taking jobs, ${runner.pool.threads} at a time.`);
}
