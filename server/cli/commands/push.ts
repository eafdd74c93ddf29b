import type { Command } from 'commander';
import { messageOf, oneLine } from '../../../engine/base/index.ts';
import { naming, readBytes } from '../../base/files.ts';
import { serverAt } from '../../base/proxy-login.ts';
import type { ReplayLink } from '../../protocol/types.ts';
import { dataOption, jsonOption } from '../common/options.ts';
import { EXIT, exitWith, note, print, printJson } from '../common/output.ts';
import { askServer, type RemoteOptions, secretFor } from '../common/remote.ts';
import { serverOption, tokenOption, uploadTokenOption } from '../common/service-options.ts';

interface Options extends RemoteOptions {
  readonly to: string;
  readonly uploadToken?: string;
  readonly title?: string;
  readonly public?: boolean;
}

export default function define(command: Command): void {
  command
    .argument('<file...>', 'replays in either form')
    .addOption(serverOption())
    .option('--title <text>', 'name them')
    .option('--public', 'publish them; otherwise they are unlisted')
    .addOption(tokenOption())
    .addOption(uploadTokenOption("the server's upload token, if it has one"))
    .addOption(dataOption())
    .addOption(jsonOption())
    .action(run);
}

async function run(files: string[], options: Options): Promise<void> {
  const results: object[] = [];
  for (const file of files) {
    try {
      const link = await naming(file, () => push(file, options));
      print(oneLine(files.length > 1 ? `${link.url}  ${file}` : link.url));
      if (link.notice) note(oneLine(`${file}: ${link.notice}`));
      results.push({ file, ...link });
    } catch (error) {
      note(`retick: ${messageOf(error)}`);
      exitWith(EXIT.badInput);
      results.push({ file, error: messageOf(error) });
    }
  }
  printJson(results);
}

async function push(file: string, options: Options): Promise<ReplayLink> {
  const body = new Uint8Array(await readBytes(file));
  const place = serverAt(options.to);
  const secret = await secretFor(place.origin, options);
  const server = { ...place, secret, uploadToken: options.uploadToken };
  const link = await askServer(server, (client) => client.uploadReplay(body, { title: options.title }));
  if (options.public) {
    await naming(`Uploaded as ${link.url}, but not published`, () =>
      askServer(server, (client) => client.editReplay(link.id, { public: true })),
    );
  }
  return link;
}
