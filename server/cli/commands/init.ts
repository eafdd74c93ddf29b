import { existsSync } from 'node:fs';
import { readdir, readFile } from 'node:fs/promises';
import { basename, dirname, join, resolve } from 'node:path';
import type { Command } from 'commander';
import { listChoices, RetickError } from '../../../engine/base/index.ts';
import { PACKAGE_ROOT, writeFileSafely } from '../../base/files.ts';
import { commandLine, indent, shellWord } from '../../base/text.ts';
import { buildOnce } from '../../cartridges/build.ts';
import { SHIPPED_GAMES } from '../../cartridges/source.ts';
import { withPool } from '../../pool/pool.ts';
import { addGolden } from '../../tools/goldens/add.ts';
import { recordTask } from '../../tools/tasks.ts';
import { jsonOption } from '../common/options.ts';
import { note, printResult } from '../common/output.ts';

const TEMPLATE = join(PACKAGE_ROOT, 'server/tools/template');
const TEMPLATE_ID = 'starfall';
/** A project that exists keeps its own. */
const SETTINGS = ['package.json', 'tsconfig.json', '.gitignore'];
const FIRST_RUN = { seed: 1, ticks: 36_000, bot: 'skilled' };

export default function define(command: Command): void {
  command.argument('<dir>', 'the folder to write it in; its name becomes the id').addOption(jsonOption()).action(run);
}

async function run(dir: string): Promise<void> {
  const id = idFrom(basename(resolve(dir)));
  const files = await projectFiles(id);
  const taken = [...files.keys()].filter((name) => existsSync(join(dir, name)));
  const inTheWay = taken.filter((name) => !SETTINGS.includes(name));
  if (inTheWay.length > 0)
    throw new RetickError('bad_usage', `${dir} already has ${listChoices(inTheWay)}. Choose another folder.`);
  const written = [...files.keys()].filter((name) => !taken.includes(name));
  for (const name of written) await writeFileSafely(join(dir, name), files.get(name)!);

  const cartridge = await buildOnce(resolve(dir, 'game.ts'));
  const golden = await withPool(async (pool) => {
    const { replay } = await pool.run(recordTask, { cartridge, options: FIRST_RUN }, { game: id });
    const title = 'The bot plays until the night is over';
    return addGolden(pool, replay, cartridge, { dir: join(dir, 'replays'), name: 'first-night', title });
  });
  const steps = [
    ...(resolve(dir) === resolve() ? [] : [`cd ${shellWord(dir)}`]),
    ...(written.includes('package.json') ? ['npm install'] : []),
    commandLine(['serve', '--game', '.']),
    commandLine(['golden', 'test']),
  ];
  printResult(
    { dir, game: id, files: written, golden: golden.replayFile },
    [`Wrote the game ${id}, and its first golden, ${golden.replayFile}. Next:`, ...indent(steps)].join('\n'),
  );
}

function idFrom(folderName: string): string {
  const words = folderName.normalize('NFKD').replace(/\p{M}/gu, '').toLowerCase();
  const id =
    words
      .replace(/[^a-z0-9_]+/g, '-')
      .replace(/^[^a-z]+|-+$/g, '')
      .slice(0, 40) || TEMPLATE_ID;
  return [...SHIPPED_GAMES, 'cartridges'].includes(id) ? `my-${id}` : id;
}

async function projectFiles(id: string): Promise<Map<string, string>> {
  const title = id[0]!.toUpperCase() + id.slice(1).replace(/[-_]+/g, ' ');
  const files = new Map([['package.json', await packageFile(id)]]);
  for (const name of await readdir(TEMPLATE)) {
    const text = await readFile(join(TEMPLATE, name), 'utf8');
    const named = text.replace(`id: '${TEMPLATE_ID}'`, `id: '${id}'`).replace("title: 'Starfall'", `title: '${title}'`);
    // npm would leave a file named .gitignore out of the package.
    files.set(name === 'gitignore' ? '.gitignore' : name, named);
  }
  return files;
}

async function packageFile(name: string): Promise<string> {
  const { dependencies, devDependencies, allowScripts } = JSON.parse(
    await readFile(join(PACKAGE_ROOT, 'package.json'), 'utf8'),
  );
  const manifest = {
    name,
    private: true,
    type: 'module',
    scripts: { start: 'retick serve --game .', test: 'vitest run' },
    devDependencies: { retick: await ownOrigin(), vitest: devDependencies.vitest, xstate: dependencies.xstate },
    // npm 12 skips the install scripts that the project itself does not list.
    allowScripts,
  };
  return `${JSON.stringify(manifest, null, 2)}\n`;
}

/** Where this installation came from, so that the new project installs the same Retick. */
async function ownOrigin(): Promise<string | undefined> {
  const modules = dirname(PACKAGE_ROOT);
  if (basename(modules) !== 'node_modules') return `file:${PACKAGE_ROOT}`;
  const lock = await readFile(join(modules, '.package-lock.json'), 'utf8').then(JSON.parse, () => undefined);
  const origin: string | undefined = lock?.packages?.['node_modules/retick']?.resolved;
  if (!origin) note('Install Retick in the new project as you installed it here; its types and vitest need it there.');
  return origin?.startsWith('file:') ? `file:${resolve(modules, '..', origin.slice('file:'.length))}` : origin;
}
