import { type Command, InvalidArgumentError, Option } from 'commander';
import { RetickError } from '../../../engine/base/index.ts';
import { commandLine, count, indent } from '../../base/text.ts';
import { SHIPPED_GAMES } from '../../cartridges/source.ts';
import { readLabelFilter, readLabels } from '../../protocol/labels.ts';
import type { SiteSettings } from '../../protocol/types.ts';
import { buildOnce } from '../../tools/build/build.ts';
import { siteFiles, writeSite } from '../../tools/site/site.ts';
import { keepCartridge } from '../common/cartridges.ts';
import { dataOption, jsonOption } from '../common/options.ts';
import { note, printResult } from '../common/output.ts';
import { labelOption, parseOrigin } from '../common/service-options.ts';

interface Options extends Omit<SiteSettings, 'labels'> {
  readonly output: string;
  readonly label?: string[];
  readonly data: string;
}

export default function define(command: Command): void {
  command
    .argument('<game>', "a shipped game's id, a game's file or folder, or a folder with an index.html")
    .requiredOption('-o, --output <dir>', 'the folder to write')
    .addOption(
      new Option('--server <url>', 'the Retick server that runs are sent to')
        .env('RETICK_SERVER')
        .argParser((text) => (text ? parseOrigin(text) : undefined)),
    )
    .addOption(labelOption('give every run this label'))
    .option('--ask', 'record nothing until the player agrees')
    .option('--sample <share>', 'record only this share of the runs, from 0 to 1', parseShare)
    .option('--public', 'list and rank every run, without waiting for its player to publish it')
    .option('--upload-token <token>', "the server's upload token; anyone who opens the site can read it")
    .addOption(dataOption())
    .addOption(jsonOption())
    .action(run);
}

function parseShare(text: string): number {
  if (/^\s*(0?\.\d+|[01](\.0*)?)\s*$/.test(text)) return Number(text);
  throw new InvalidArgumentError('Give a number from 0 to 1, as in 0.25.');
}

async function run(game: string, options: Options): Promise<void> {
  const { output, label = [], ask, sample, uploadToken } = options;
  const server = options.server || undefined;
  const { labels, mistake } = readLabels(Object.fromEntries(label.map((text) => readLabelFilter(text)!)));
  if (mistake) throw new RetickError('bad_usage', mistake);
  const cartridge = await buildOnce(game);
  for (const warning of cartridge.warnings ?? []) note(warning);
  const settings = { server, ask, sample, uploadToken, public: options.public, ...(label.length > 0 && { labels }) };
  const files = await siteFiles(cartridge, settings);
  await writeSite(output, files);
  // So that a run which a player downloads and sends in still plays here after the game has changed.
  await keepCartridge(cartridge, options.data);
  const bytes = [...files.values()].reduce((sum, content) => sum + Buffer.byteLength(content), 0);
  const size = `${count(files.size, 'file')}, ${Math.ceil(bytes / 1024)} KB`;
  printResult(
    { dir: output, game: cartridge.game, cartridge: cartridge.hash, server: server ?? null, files: files.size, bytes },
    [`Wrote ${output} (${size}). Put it on any static host.`, ...nextSteps(game, server)].join('\n'),
  );
}

function nextSteps(game: string, server: string | undefined): string[] {
  if (!server) return ['It names no --server, so runs wait in the browser, and players can download them.'];
  const publish = SHIPPED_GAMES.includes(game) ? [] : [commandLine(['publish', game, '--to', server])];
  const allow = `${commandLine(['serve', '--allow-origin'])} SITE   # on the server; SITE as in https://you.github.io`;
  return [`Its runs go to ${server}, once you have run:`, ...indent([allow, ...publish])];
}
