import { extname, join } from 'node:path';
import { type Command, Option } from 'commander';
import { messageOf, RetickError } from '../../../engine/base/index.ts';
import { digestOf, isSealed } from '../../../engine/replay/index.ts';
import { writeReplayFile } from '../../base/files.ts';
import { serverAt, withoutLogin } from '../../base/proxy-login.ts';
import type { ReplayQuery } from '../../protocol/types.ts';
import { dataOption, jsonOption } from '../common/options.ts';
import { EXIT, exitWith, note, noteUnused, print, printJson } from '../common/output.ts';
import { askServer, type RemoteOptions, secretFor } from '../common/remote.ts';
import { isLink, openReplay } from '../common/replays.ts';
import { labelOption, tokenOption } from '../common/service-options.ts';

interface Options extends RemoteOptions {
  readonly output: string;
  readonly scope: 'public' | 'mine' | 'all';
  readonly label?: string[];
}

export default function define(command: Command): void {
  command
    .argument('<link...>', "share links, or a server's address for all its replays")
    .option('-o, --output <path>', 'a folder, or for one link a .retick or .json file', '.')
    .addOption(
      new Option('--scope <scope>', "which of a server's replays").choices(['public', 'mine', 'all']).default('public'),
    )
    .addOption(labelOption())
    .addOption(tokenOption())
    .addOption(dataOption())
    .addOption(jsonOption())
    .action(run);
}

async function run(sources: string[], options: Options): Promise<void> {
  const { output } = options;
  const links: string[] = [];
  for (const source of sources) links.push(...(await linksOf(source, options)));
  const isFile = ['.retick', '.json'].includes(extname(output).toLowerCase());
  if (isFile && links.length > 1)
    throw new RetickError('bad_usage', `${output} can hold one replay, not ${links.length}. Give -o a folder.`);
  if (links.length === 0)
    note(`There are no replays${options.label ? ' with those labels' : ''} in the scope "${options.scope}".`);
  const results: object[] = [];
  for (const link of links) {
    const url = withoutLogin(link);
    try {
      const replay = await openReplay(link);
      if (!isSealed(replay)) throw new RetickError('foreign_file', `${url}: This server sent no .retick file.`);
      // Named by what was played, so that the name gives away no link.
      const file = isFile ? output : join(output, `${replay.game}-${digestOf(replay).slice(0, 12)}.retick`);
      await writeReplayFile(file, replay);
      print(file);
      results.push({ url, file });
    } catch (error) {
      note(`retick: ${messageOf(error)}`);
      exitWith(EXIT.badInput);
      results.push({ url, error: messageOf(error) });
    }
  }
  printJson(results);
}

async function linksOf(source: string, options: Options): Promise<string[]> {
  if (!isLink(source) || !URL.canParse(source)) {
    throw new RetickError(
      'bad_usage',
      `${withoutLogin(source)} is not a link. Give one that begins with http:// or https://.`,
    );
  }
  const { origin, pathname } = new URL(source);
  if (pathname !== '/') {
    noteUnused({ label: options.label }, 'with a link to one replay');
    return [source];
  }
  // RETICK_TOKEN may be set for one's own server, and another's public list must not be sent it.
  const secrets = { mine: () => secretFor(origin, options), all: () => options.token, public: () => undefined };
  const secret = await secrets[options.scope]();
  const { proxyLogin } = serverAt(source);
  let query: ReplayQuery = { scope: options.scope, label: options.label, sort: 'oldest', limit: 200 };
  const links: string[] = [];
  for (;;) {
    const { replays, next } = await askServer({ origin, proxyLogin, secret }, (client) => client.listReplays(query));
    links.push(...replays.map(({ id }) => new URL(`/r/${id}`, source).href));
    if (!next) return links;
    query = { ...query, cursor: next };
  }
}
