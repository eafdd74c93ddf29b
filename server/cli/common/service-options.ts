import { InvalidArgumentError, Option } from 'commander';
import { RetickError } from '../../../engine/base/index.ts';
import { withoutLogin } from '../../base/proxy-login.ts';
import { ORIGIN_ADVICE, serverOrigin } from '../../base/server-origin.ts';
import { readLabelFilter } from '../../protocol/labels.ts';
import { whenLauncherEnds } from './launcher.ts';
import { wholeNumber } from './options.ts';
import { reportFailure } from './output.ts';

export const DEFAULT_PORT = 8640;

export function databaseOption(): Option {
  return new Option('--database <url>', 'use this PostgreSQL database, postgres://..., as the store').env(
    'RETICK_DATABASE',
  );
}

export function threadsOption(fewest: 0 | 1): Option {
  const none = fewest === 0 ? '; 0 leaves them to workers' : '';
  return new Option(
    '--threads <n>',
    `how many of one address's jobs run at once (default: one a core, and at least 2)${none}`,
  ).argParser(wholeNumber(fewest, 256));
}

export function logLevelOption(): Option {
  return new Option('--log-level <level>', 'what to log, as JSON lines on standard error')
    .choices(['debug', 'info', 'warn', 'error', 'silent'])
    .default(process.stderr.isTTY ? 'warn' : 'info', 'warn at a terminal, else info');
}

export function tokenOption(): Option {
  return new Option('--token <token>', "the operator's token").env('RETICK_TOKEN');
}

export function uploadTokenOption(description: string): Option {
  return new Option('--upload-token <token>', description).env('RETICK_UPLOAD_TOKEN');
}

export function webhookOption(): Option {
  return new Option('--webhook <url>', 'post each new group of crashes to this Slack or Discord webhook').env(
    'RETICK_WEBHOOK',
  );
}

/** Not the option's own parser, whose refusal would print the secret. An empty variable means none. */
export function checkWebhook(text: string | undefined): string | undefined {
  if (!text?.trim()) return undefined;
  const url = URL.canParse(text) ? new URL(text) : undefined;
  if (url && /^https?:$/.test(url.protocol) && !url.username && !url.password) return url.href;
  throw new RetickError(
    'bad_usage',
    'The webhook must be an address that begins with https:// or http://, without a login.',
  );
}

export function parseOrigin(text: string): string {
  const origin = serverOrigin(text);
  if (origin) return origin;
  throw new InvalidArgumentError(ORIGIN_ADVICE);
}

export function labelOption(description = 'only replays with this label'): Option {
  return new Option('--label <name=value>', `${description}; may be repeated`).argParser((text, labels?: string[]) => {
    if (!readLabelFilter(text)) throw new InvalidArgumentError('Give NAME=VALUE, as in build=1.4.2.');
    return [...(labels ?? []), text];
  });
}

export function serverOption(): Option {
  return new Option('--to <url>', "the server's address, with NAME:PASSWORD@ if a proxy asks for it")
    .argParser(parseAddress)
    .default(`http://127.0.0.1:${DEFAULT_PORT}`);
}

function parseAddress(text: string): string {
  const origin = parseOrigin(withoutLogin(text));
  return text === withoutLogin(text) ? origin : text;
}

/** Turns a page's address into its origin, spelt as a browser sends it. */
export function parseSite(text: string): string {
  if (text === '*') return text;
  if (text === 'null' || /^file:/i.test(text))
    throw new InvalidArgumentError(
      "A file or a sandboxed frame has the origin null, which any page can take on. To allow every page, give '*'.",
    );
  const url = URL.canParse(text) ? new URL(text) : undefined;
  // Not `url.origin`, which is null for an app's own scheme, such as capacitor://localhost.
  if (url && /^[\w.:[\]-]+$/.test(url.host) && !url.username && !/[,\s]/.test(text.trim()))
    return `${url.protocol}//${url.host.toLowerCase()}`;
  throw new InvalidArgumentError(
    'Give one site with its scheme, as in https://example.com, and repeat the option for others.',
  );
}

/** The first signal drains. A second one finds no handler, and so ends the process at once. */
export function closeOnSignal(close: () => Promise<void>): void {
  const signals = ['SIGINT', 'SIGTERM'] as const;
  const stop = (): void => {
    for (const signal of signals) process.off(signal, stop);
    stopWatching();
    close().catch(reportFailure);
  };
  const stopWatching = whenLauncherEnds(stop);
  for (const signal of signals) process.on(signal, stop);
}
