import { setFlagsFromString } from 'node:v8';
import type { Command } from 'commander';
import { RetickError } from '../../../engine/base/index.ts';
import { networkUrls } from '../../base/listening.ts';
import { MIN_SECRET_LENGTH } from '../../protocol/constants.ts';
import { listen, type ServerOptions } from '../../service/http/listen.ts';
import { DEFAULT_QUOTA_MEGABYTES } from '../../service/replays/quota.ts';
import { ROOM_LIMITS } from '../../service/rooms/limits.ts';
import { createLogger } from '../../service/startup/job-runner.ts';
import { collect, dataOption, jsonOption, wholeNumber } from '../common/options.ts';
import { note, printResult } from '../common/output.ts';
import { rememberAddress } from '../common/server-address.ts';
import {
  checkWebhook,
  closeOnSignal,
  DEFAULT_PORT,
  databaseOption,
  logLevelOption,
  parseOrigin,
  parseSite,
  threadsOption,
  tokenOption,
  uploadTokenOption,
  webhookOption,
} from '../common/service-options.ts';

interface Options extends ServerOptions {
  readonly game?: string[];
  readonly logLevel: string;
}

export default function define(command: Command): void {
  command
    .option('--port <n>', 'the port to listen on; 0 takes a free one', wholeNumber(0, 65_535), DEFAULT_PORT)
    .option('--host <host>', 'the address to listen on; 0.0.0.0 lets other machines in', '127.0.0.1')
    .option('--game <game>', 'serve this game too, and rebuild it on save; may be repeated', collect)
    .addOption(dataOption())
    .addOption(databaseOption())
    .option('--public-url <url>', 'the address that players use; set it behind any proxy or tunnel', parseOrigin)
    .option(
      '--allow-origin <origin>',
      "let this site's pages record, as in https://example.com; may be repeated",
      (text, sites?: string[]) => [...(sites ?? []), parseSite(text)],
    )
    .option('--trust-proxy <addresses>', 'believe X-Forwarded-For from these, as in 127.0.0.1,10.0.0.0/8')
    .addOption(tokenOption())
    .addOption(uploadTokenOption('take recordings and uploads only from those who hold this'))
    .option('--rate-limit <n>', 'requests a minute from one address; 0 turns limits off', wholeNumber(0, 1e9), 60_000)
    .option(
      '--quota <megabytes>',
      'how much one address may store in a day; 0 sets no limit',
      wholeNumber(0, 1e9),
      DEFAULT_QUOTA_MEGABYTES,
    )
    .addOption(webhookOption())
    .option(
      '--max-rooms <n>',
      'how many rooms for online play to run at once',
      wholeNumber(0, 10_000),
      ROOM_LIMITS.openRooms,
    )
    .option('--peer-url <url>', 'where other servers of the same database reach this one', parseOrigin)
    .addOption(threadsOption(0))
    .addOption(logLevelOption())
    .addOption(jsonOption())
    .action(run);
}

async function run(options: Options): Promise<void> {
  const mistake = findMistake(options);
  if (mistake) throw new RetickError('bad_usage', mistake);
  // A full garbage collection holds up every room. By itself V8 starts one as soon as a small heap has grown by 8 MB.
  setFlagsFromString('--heap-growing-percent=100');
  const { url, close } = await listen({
    ...options,
    webhook: checkWebhook(options.webhook),
    games: options.game ?? [],
    givesWay: true,
    log: createLogger(options.logLevel),
  });
  closeOnSignal(close);
  await rememberAddress(options, options.publicUrl ?? url);
  noteSites(options.allowOrigin ?? []);
  const others = options.publicUrl ? [options.publicUrl] : networkUrls(options.host, Number(new URL(url).port));
  printResult({ url }, [`Retick is at ${url}`, ...others.map((other) => `From other machines: ${other}`)].join('\n'));
}

function findMistake({ token, uploadToken, threads, database, host }: Options): string | undefined {
  for (const [name, text] of Object.entries({ token, 'upload token': uploadToken })) {
    if (text !== undefined && (text.length < MIN_SECRET_LENGTH || !/^[!-~]+$/.test(text)))
      return `The ${name} must be ${MIN_SECRET_LENGTH} or more ASCII characters, without spaces. Make one with: openssl rand -hex 16`;
  }
  if (token !== undefined && token === uploadToken)
    return "The upload token must differ from the operator's, or every player would be the operator.";
  if (threads === 0 && database === undefined) return '--threads 0 leaves jobs to workers, which need --database.';
  return host.trim() === '' ? '--host is empty. Give an address, such as 127.0.0.1.' : undefined;
}

function noteSites(sites: readonly string[]): void {
  if (sites.some((site) => site.endsWith('.itch.io')) && !sites.some((site) => site.endsWith('.itch.zone')))
    note('itch.io runs a game in a frame from another site. Add: --allow-origin https://html-classic.itch.zone');
}
