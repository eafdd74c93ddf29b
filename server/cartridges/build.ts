import { createHash } from 'node:crypto';
import { dirname, join, relative, resolve } from 'node:path';
import { type BuildFailure, build, type Loader } from 'esbuild';
import { RetickError } from '../../engine/base/index.ts';
import { HOST_MODULES } from '../../engine/game/index.ts';
import { PACKAGE_ROOT } from '../base/files.ts';
import { keepSourceMap } from '../base/places.ts';
import { Pool } from '../pool/pool.ts';
import { BUNDLE_PREFIX, type Cartridge } from './cartridge.ts';
import { type Outline, outlineOf } from './outline.ts';
import { findGameSource, SHIPPED_GAMES } from './source.ts';

export interface BuiltCartridge extends Cartridge {
  readonly outline: Outline;
  /** Every file that went into it, for rebuilding on save. */
  readonly files: readonly string[];
}

interface BuiltBundle {
  readonly code: string;
  readonly sourceMap: string;
  readonly files: readonly string[];
}

const ASSET_EXTENSIONS = [
  'png',
  'jpg',
  'jpeg',
  'gif',
  'webp',
  'avif',
  'svg',
  'wav',
  'mp3',
  'ogg',
  'opus',
  'm4a',
  'flac',
];
const ASSET_LOADERS = Object.fromEntries(
  ASSET_EXTENSIONS.map((extension): [string, Loader] => [`.${extension}`, 'dataurl']),
);

/** These are bundled into the cartridge, so that a later fix to them cannot change an old replay. */
const BUNDLED_MODULES: Record<string, string> = {
  'retick/kit': join(PACKAGE_ROOT, 'machines/kit/index.ts'),
  'retick/view': join(PACKAGE_ROOT, 'viewer/view.ts'),
};

/** Bundles a shipped game by id, or any game by path, and checks that it loads. */
export async function buildCartridge(game: string, pool: Pool = new Pool()): Promise<BuiltCartridge> {
  const { name, rulesFile, viewFile } = findGameSource(game);
  const [rules, view] = await Promise.all([
    bundle(name, rulesFile, 'rules'),
    viewFile ? bundle(name, viewFile, 'view') : undefined,
  ]);
  const code = {
    hash: createHash('sha256').update(rules.code).digest('hex'),
    rules: rules.code,
    view: view?.code ?? null,
    sourceMap: rules.sourceMap,
  };
  keepSourceMap(code.hash, code.sourceMap);
  const outline = await outlineOf(pool, { ...code, game: name });
  const { id, version } = outline;
  return { ...code, game: id, version, outline, files: [...new Set([...rules.files, ...(view?.files ?? [])])] };
}

async function bundle(name: string, entry: string, part: 'rules' | 'view'): Promise<BuiltBundle> {
  const folder = dirname(entry);
  try {
    // A fixed working folder and tsconfig, and no white space, keep the hash the same on every machine.
    const { outputFiles, metafile } = await build({
      entryPoints: [entry],
      absWorkingDir: folder,
      tsconfigRaw: { compilerOptions: { useDefineForClassFields: true } },
      bundle: true,
      format: 'cjs',
      platform: 'browser',
      target: 'es2022',
      minifyWhitespace: true,
      minifyIdentifiers: part === 'view',
      legalComments: 'none',
      loader: ASSET_LOADERS,
      plugins: [
        {
          name: 'retick',
          setup: (plugin) =>
            plugin.onResolve({ filter: /^(retick|xstate|immer)(\/|$)/ }, ({ path }) => {
              if (Object.hasOwn(HOST_MODULES, path)) return { path, external: true };
              return BUNDLED_MODULES[path] ? { path: BUNDLED_MODULES[path] } : undefined;
            }),
        },
      ],
      banner: { js: `${BUNDLE_PREFIX}(require)=>{"use strict";const module={exports:{}},exports=module.exports;` },
      footer: { js: 'return module.exports}' },
      sourcemap: 'external',
      sourcesContent: false,
      outfile: 'bundle.js',
      write: false,
      metafile: true,
      logLevel: 'silent',
    });
    const textOf = (ending: string): string => outputFiles.find((file) => file.path.endsWith(ending))!.text;
    const map = JSON.parse(textOf('.js.map'));
    return {
      code: textOf('.js'),
      sourceMap: JSON.stringify({
        ...map,
        sources: map.sources.map((source: string) => resolve(folder, decodeURI(source))),
      }),
      files: Object.keys(metafile.inputs).map((file) => resolve(folder, file)),
    };
  } catch (error) {
    const [first] = (error as BuildFailure).errors ?? [];
    if (!first) throw error;
    const { location } = first;
    const place = location
      ? `${relative('.', resolve(folder, location.file))}:${location.line}:${location.column + 1}: `
      : '';
    throw new RetickError('bad_game', `${name} failed to build: ${place}${first.text}`);
  }
}

export interface LocalCartridge extends Cartridge {
  /** What it was built from, if known: a shipped game's id or an absolute path. */
  readonly source?: string;
}

const builds = new Map<string, Promise<LocalCartridge>>();

/** Builds a game once for a whole command. */
export function buildOnce(game: string): Promise<LocalCartridge> {
  const build = async (): Promise<LocalCartridge> => ({
    ...(await buildCartridge(game)),
    source: SHIPPED_GAMES.includes(game) ? game : findGameSource(game).rulesFile,
  });
  if (!builds.has(game)) builds.set(game, build());
  return builds.get(game)!;
}
