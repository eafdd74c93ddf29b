// What `retick init` writes. Each folder of template/ is a game, and the files beside them go with every game.

import { existsSync, readFileSync } from 'node:fs';
import { cp, readdir, readFile, realpath } from 'node:fs/promises';
import { basename, dirname, join, resolve } from 'node:path';
import { listChoices, quote, RetickError } from '../../../engine/base/index.ts';
import { PACKAGE_ROOT, writeFileSafely } from '../../base/files.ts';
import { readFrozenCartridges } from '../../cartridges/frozen.ts';
import { SHIPPED_GAMES } from '../../cartridges/source.ts';
import { withPool } from '../../pool/pool.ts';
import { buildCartridge } from '../../tools/build/build.ts';
import { addGolden } from '../../tools/goldens/add.ts';
import { goldenPlace } from '../../tools/goldens/folder.ts';
import { recordTask } from '../../tools/tasks.ts';

interface Template {
  /** The id in its game.ts, which is kept if the folder's name gives none. */
  readonly id: string;
  readonly golden: { readonly name: string; readonly title: string };
  /** What its game imports from npm. The versions are those of Retick's own devDependencies. */
  readonly packages: readonly string[];
  /** True if its view alone imports them, so that its rules run without. */
  readonly onlyForView?: boolean;
  /** What only an editor needs. */
  readonly types?: readonly string[];
}

export const TEMPLATES: Readonly<Record<string, Template>> = {
  canvas: {
    id: 'starfall',
    golden: { name: 'first-night', title: 'The bot plays until the night is over' },
    packages: [],
  },
  physics: {
    id: 'seastack',
    golden: { name: 'first-town', title: 'The bot builds until nightfall' },
    packages: ['@dimforge/rapier2d-deterministic-compat'],
  },
  pixi: {
    id: 'geode',
    golden: { name: 'first-wall', title: 'The bot breaks every gem' },
    packages: ['pixi.js'],
    onlyForView: true,
  },
  three: {
    id: 'duneglide',
    golden: { name: 'first-flight', title: 'The bot flies to the sunset' },
    packages: ['three'],
    onlyForView: true,
    types: ['@types/three'],
  },
  dom: {
    id: 'inkling',
    golden: { name: 'first-word', title: 'The bot finds the word' },
    packages: [],
  },
  versus: {
    id: 'floe',
    golden: { name: 'first-match', title: 'Two bots play until one has won three rounds' },
    packages: [],
  },
};

export interface NewProject {
  readonly game: string;
  /** The files that were written, leaving out those that were there already. */
  readonly files: readonly string[];
  /** The first golden's replay. Null if the game cannot run until its packages are installed. */
  readonly golden: string | null;
  /** False if a package is missing, so that init must run again after it is installed. */
  readonly isComplete: boolean;
  /** What the game imports and the project's own package.json does not list, each as NAME@VERSION. */
  readonly unlisted: readonly string[];
  /** False if the new package.json cannot say where Retick comes from. */
  readonly namesRetick: boolean;
}

const TEMPLATE_ROOT = join(PACKAGE_ROOT, 'server/tools/template');
/** A project that exists keeps its own. */
const SETTINGS = ['package.json', 'tsconfig.json', '.gitignore'];
const FIRST_RUN = { seed: 1, ticks: 36_000, bot: 'skilled' };

/** Overwrites nothing. Run again on a project that lacks only its golden, or the golden's view, it writes that. */
export async function writeProject(dir: string, templateName: string): Promise<NewProject> {
  if (!Object.hasOwn(TEMPLATES, templateName))
    throw new RetickError(
      'bad_usage',
      `There is no template ${quote(templateName)}. There are: ${listChoices(Object.keys(TEMPLATES))}.`,
    );
  const template = TEMPLATES[templateName]!;
  const game = idFrom(basename(resolve(dir)), template.id);
  const manifest = await manifestOf(game, template);
  const files = new Map([
    ['package.json', `${JSON.stringify(manifest, null, 2)}\n`],
    ...(await readSources(TEMPLATE_ROOT, template.id, game)),
    ...(await readSources(join(TEMPLATE_ROOT, templateName), template.id, game)),
  ]);
  const goldens = join(dir, 'replays');
  const isFinished =
    existsSync(goldenPlace(goldens, game, template.golden.name).replayFile) &&
    (await readFrozenCartridges(join(goldens, 'cartridges'), game)).every(({ view }) => view !== null);
  const written = await writeMissing(dir, files, isFinished);

  const supplied = await Promise.all(template.packages.map((name) => supplyPackage(dir, name)));
  const isComplete = !supplied.includes(false);
  return {
    game,
    files: written,
    golden: isComplete || template.onlyForView ? await writeFirstGolden(dir, template, isComplete) : null,
    isComplete,
    unlisted: Object.entries(manifest.dependencies ?? {})
      .filter(([name]) => !readFileSync(join(dir, 'package.json'), 'utf8').includes(`"${name}"`))
      .map(([name, version]) => `${name}@${version}`),
    namesRetick: manifest.devDependencies.retick !== undefined,
  };
}

function idFrom(folderName: string, fallback: string): string {
  const words = folderName.normalize('NFKD').replace(/\p{M}/gu, '').toLowerCase();
  const id =
    words
      .replace(/[^a-z0-9_]+/g, '-')
      .replace(/^[^a-z]+|-+$/g, '')
      .slice(0, 40) || fallback;
  return [...SHIPPED_GAMES, 'cartridges'].includes(id) ? `my-${id}` : id;
}

async function readSources(folder: string, templateId: string, id: string): Promise<Map<string, string>> {
  const titleOf = (id: string): string => id[0]!.toUpperCase() + id.slice(1).replace(/[-_]+/g, ' ');
  const files = new Map<string, string>();
  for (const { name } of (await readdir(folder, { withFileTypes: true })).filter((entry) => entry.isFile())) {
    const text = (await readFile(join(folder, name), 'utf8'))
      .replace(`id: '${templateId}'`, `id: '${id}'`)
      .replace(`title: '${titleOf(templateId)}'`, `title: '${titleOf(id)}'`);
    // npm would leave a file named .gitignore out of the package.
    files.set(name === 'gitignore' ? '.gitignore' : name, text);
  }
  return files;
}

async function writeMissing(dir: string, files: Map<string, string>, isFinished: boolean): Promise<string[]> {
  const taken = [...files.keys()].filter((name) => existsSync(join(dir, name)));
  const inTheWay: string[] = [];
  for (const name of taken.filter((name) => !SETTINGS.includes(name))) {
    const found = await readFile(join(dir, name), 'utf8').catch(() => undefined);
    if (isFinished || found !== files.get(name)) inTheWay.push(name);
  }
  if (inTheWay.length > 0)
    throw new RetickError('bad_usage', `${dir} already has ${listChoices(inTheWay)}. Choose another folder.`);
  const missing = [...files.keys()].filter((name) => !taken.includes(name));
  for (const name of missing) await writeFileSafely(join(dir, name), files.get(name)!);
  return missing;
}

/**
 * Whether the project can import a package. If only Retick can, as in a checkout, the project gets a copy. A link would
 * not do, since npm would write its path into the project's lock file.
 */
async function supplyPackage(dir: string, name: string, wantedBy = PACKAGE_ROOT): Promise<boolean> {
  if (findPackage(await realpath(dir), name)) return true;
  const own = findPackage(wantedBy, name);
  if (!own) return false;
  await cp(own, join(dir, 'node_modules', name), { recursive: true, dereference: true });
  const { dependencies = {} } = JSON.parse(await readFile(join(own, 'package.json'), 'utf8'));
  for (const needed of Object.keys(dependencies)) if (!(await supplyPackage(dir, needed, own))) return false;
  return true;
}

function findPackage(folder: string, name: string): string | undefined {
  const path = join(folder, 'node_modules', name);
  if (existsSync(join(path, 'package.json'))) return path;
  return dirname(folder) === folder ? undefined : findPackage(dirname(folder), name);
}

async function writeFirstGolden(dir: string, { golden }: Template, withView: boolean): Promise<string> {
  const source = resolve(dir, 'game.ts');
  return withPool(async (pool) => {
    const cartridge = { ...(await buildCartridge(source, pool, { withView })), source };
    const { replay } = await pool.run(recordTask, { cartridge, options: FIRST_RUN }, { game: cartridge.game });
    return (await addGolden(pool, replay, cartridge, { dir: join(dir, 'replays'), ...golden })).replayFile;
  });
}

async function manifestOf(name: string, { packages, types = [] }: Template) {
  const { dependencies, devDependencies, allowScripts } = JSON.parse(
    await readFile(join(PACKAGE_ROOT, 'package.json'), 'utf8'),
  );
  const versionsOf = (names: readonly string[]): Record<string, string> =>
    Object.fromEntries(names.map((name) => [name, devDependencies[name]]));
  return {
    name,
    private: true,
    type: 'module',
    scripts: { start: 'retick serve --game .', test: 'vitest run' },
    dependencies: packages.length > 0 ? versionsOf(packages) : undefined,
    devDependencies: {
      ...versionsOf(types),
      retick: await ownOrigin(),
      vitest: devDependencies.vitest,
      xstate: dependencies.xstate,
    },
    // npm 12 skips the install scripts that the project itself does not list.
    allowScripts,
  };
}

/** Where this installation came from, so that the new project installs the same Retick. */
async function ownOrigin(): Promise<string | undefined> {
  const modules = dirname(PACKAGE_ROOT);
  if (basename(modules) !== 'node_modules') return `file:${PACKAGE_ROOT}`;
  const lock = await readFile(join(modules, '.package-lock.json'), 'utf8').then(JSON.parse, () => undefined);
  const origin: string | undefined = lock?.packages?.['node_modules/retick']?.resolved;
  return origin?.startsWith('file:') ? `file:${resolve(modules, '..', origin.slice('file:'.length))}` : origin;
}
