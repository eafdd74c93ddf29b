import type { Command } from 'commander';
import { RetickError } from '../../../engine/base/index.ts';
import { serverAt } from '../../base/proxy-login.ts';
import { MAX_CARTRIDGE_BYTES } from '../../protocol/constants.ts';
import type { Publication } from '../../protocol/types.ts';
import { buildCartridge } from '../../tools/build/build.ts';
import { readSiteScripts } from '../../tools/site/scripts.ts';
import { jsonOption } from '../common/options.ts';
import { note, printResult } from '../common/output.ts';
import { askServer } from '../common/remote.ts';
import { serverOption, tokenOption } from '../common/service-options.ts';

interface Options {
  readonly to: string;
  readonly token?: string;
  readonly site?: string;
}

export default function define(command: Command): void {
  command
    .argument('<game>', "a game's file or folder")
    .addOption(serverOption())
    .addOption(tokenOption())
    .option('--site <dir>', 'your built site, whose source maps give a crash on it its file and line')
    .addOption(jsonOption())
    .action(run);
}

async function run(game: string, options: Options): Promise<void> {
  // A secret store often adds a line's end.
  const secret = options.token?.trim();
  if (!secret || !/^[!-~]+$/.test(secret)) {
    const cure = 'Set RETICK_TOKEN to the token that the server was started with.';
    throw new RetickError('bad_usage', `Publishing needs the operator's token. ${cure}`);
  }
  const site = options.site === undefined ? undefined : await readSiteScripts(options.site);
  const { outline: _outline, files: _files, warnings = [], ...built } = await buildCartridge(game);
  const cartridge = { ...built, site };
  for (const warning of warnings) note(warning);
  const sizeBytes = Buffer.byteLength(JSON.stringify(cartridge));
  if (sizeBytes > MAX_CARTRIDGE_BYTES) {
    const [size, limit] = [sizeBytes, MAX_CARTRIDGE_BYTES].map((bytes) => Math.ceil(bytes / 2 ** 20));
    const cure = `Make its images and sounds smaller${site ? ', or leave out --site' : ''}.`;
    throw new RetickError(
      'too_large',
      `The cartridge of ${game} takes ${size} MB, and the limit is ${limit} MB. ${cure}`,
    );
  }
  const publication = await askServer({ ...serverAt(options.to), secret }, (client) => client.publish(cartridge));
  if (publication.notice) note(publication.notice);
  printResult(publication, describe(publication));
}

function describe({ game, version, cartridge, changed, waiting, url }: Publication): string {
  const name = `${game} rules ${version} (cartridge ${cartridge.slice(0, 12)})`;
  const runs = waiting > 0 ? [`Runs that waited for it, and are verified now: ${waiting}`] : [];
  return [changed ? `Published ${name}.` : `The server already offers ${name}.`, ...runs, `Play it at ${url}`].join(
    '\n',
  );
}
