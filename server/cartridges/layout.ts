import { existsSync, readFileSync, realpathSync, statSync } from 'node:fs';
import { basename, dirname, extname, isAbsolute, join, posix, relative, resolve, sep } from 'node:path';
import type { Metafile, Plugin } from 'esbuild';

interface Module {
  /** Where it seems to stand, from the game's folder. */
  readonly name: string;
  /** The name as an absolute path, which need not exist. */
  readonly path: string;
  /** Where it really is. Null for one that a package turns off in browsers. */
  readonly file: string | null;
  /** By `importKey`. */
  readonly imports: Map<string, Module>;
}

/**
 * A game's files as they would stand on any machine: with no symbolic links, each package in the game's own
 * node_modules, and no package.json around them.
 */
export interface Layout {
  readonly modules: readonly Module[];
  /** Each module's real file, by its path. */
  readonly files: ReadonlyMap<string, string | null>;
}

const DISABLED = '(disabled):';
const PACKAGE_NAME = /^(@[^/]+\/)?[^/]+/;

const importKey = (kind: string, specifier: string): string => `${kind} ${specifier}`;

/** Names each file after the first import that reaches it. `folder` is what the metafile's paths start from. */
export function layOut(entry: string, folder: string, { inputs, outputs }: Metafile): Layout {
  const modules = new Map<string, Module>();
  const files = new Map<string, string | null>();
  const fileOf = (input: string): string => resolve(folder, input);
  const hasTranspiledModules = Object.entries(inputs).some(
    ([input, { format }]) =>
      format === 'cjs' && existsSync(fileOf(input)) && readFileSync(fileOf(input)).includes('__esModule'),
  );

  function add(input: string, wantedName: string): Module {
    const file = input.startsWith(DISABLED) ? null : fileOf(input);
    let name = wantedName.normalize();
    // Here alone "type": "module" changes what code means: it decides what such a module's default export is.
    const importsCommonJs = inputs[input]?.imports.some(({ path }) => inputs[path]?.format === 'cjs');
    if (hasTranspiledModules && importsCommonJs && isTypeModule(file!)) name = name.replace(/\.([jt]s)$/, '.m$1');
    // Two versions of one package would otherwise share a name.
    while (files.has(resolve(folder, name))) name = posix.join('other', name.replaceAll('../', ''));
    const module = { name, path: resolve(folder, name), file, imports: new Map() };
    files.set(module.path, file);
    modules.set(input, module);
    return module;
  }

  const entryInput = Object.values(outputs).find(({ entryPoint }) => entryPoint)!.entryPoint!;
  add(entryInput, withExtensionOf(entryInput, basename(entry)));
  for (const [input, importer] of modules) {
    for (const { path, kind, external, original = path } of inputs[input]?.imports ?? []) {
      const isDisabled = path.startsWith(DISABLED);
      if (external || !(isDisabled || existsSync(fileOf(path)))) continue;
      const name = () => (isDisabled ? `disabled/${basename(original)}.cjs` : nameOf(fileOf(path), original, importer));
      importer.imports.set(importKey(kind, original), modules.get(path) ?? add(path, name()));
    }
  }
  return { modules: [...modules.values()], files };
}

/** Makes esbuild see the files where the layout puts them. */
export function layoutPlugin({ modules }: Layout): Plugin {
  const byPath = new Map(modules.map((module) => [module.path, module]));
  const effects = new Map<Module, Promise<{ sideEffects: boolean }>>();
  return {
    name: 'layout',
    setup: (plugin) =>
      plugin.onResolve({ filter: /./ }, async ({ path, kind, importer }) => {
        const module = kind === 'entry-point' ? modules[0] : byPath.get(importer)?.imports.get(importKey(kind, path));
        if (!module?.file || !module.name.includes('node_modules/')) return module && { path: module.path };
        // A package may say that its unused files can be left out.
        if (!effects.has(module))
          effects.set(module, plugin.resolve(module.file, { kind, resolveDir: dirname(module.file) }));
        return { path: module.path, sideEffects: (await effects.get(module)!).sideEffects };
      }),
  };
}

function nameOf(file: string, specifier: string, importer: Module): string {
  if (specifier.startsWith('.')) {
    const name = posix.join(posix.dirname(importer.name), specifier);
    const within = pathWithin(resolve(dirname(importer.file!), specifier), file);
    return within ? posix.join(name, within) : withExtensionOf(file, name);
  }
  const packageFolder = `node_modules/${PACKAGE_NAME.exec(specifier)?.[0]}`;
  const within = pathWithin(findAbove(importer.file!, packageFolder), file);
  if (within) return posix.join(packageFolder, within);
  // Retick's own modules, and aliases. esbuild names an index file after its folder.
  return posix.join('aliased', /^index\.\w+$/.test(basename(file)) ? basename(dirname(file)) : '', basename(file));
}

/** An import may leave out the extension, or say .js for .ts. */
function withExtensionOf(file: string, name: string): string {
  const extension = extname(file);
  return name.endsWith(extension) ? name : name.replace(/\.[cm]?jsx?$/, '') + extension;
}

/** Undefined unless `folder` is a folder, and the file is somewhere in it. */
function pathWithin(folder: string | undefined, file: string): string | undefined {
  if (!folder || !statSync(folder, { throwIfNoEntry: false })?.isDirectory()) return undefined;
  const path = relative(realpathSync(folder), file);
  return path.startsWith(`..${sep}`) || isAbsolute(path) ? undefined : path.replaceAll(sep, '/');
}

function isTypeModule(file: string): boolean {
  const manifest = findAbove(file, 'package.json');
  return manifest !== undefined && /"type"\s*:\s*"module"/.test(readFileSync(manifest, 'utf8'));
}

function findAbove(path: string, name: string): string | undefined {
  const folder = dirname(path);
  if (folder === path) return undefined;
  return existsSync(join(folder, name)) ? join(folder, name) : findAbove(folder, name);
}
