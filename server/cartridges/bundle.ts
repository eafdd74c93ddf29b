import { createHash } from 'node:crypto';
import { realpathSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, join, relative, resolve } from 'node:path';
import type { BuildFailure, Metafile, Plugin } from 'esbuild';
import { RetickError } from '../../engine/base/index.ts';
import { HOST_MODULES } from '../../engine/game/index.ts';
import { PACKAGE_ROOT } from '../base/files.ts';
import { BUNDLE_PREFIX } from './cartridge.ts';
import { ASSET_LOADERS, contentsPlugin, VIEW_LOADERS } from './contents.ts';
import { layOut, layoutPlugin } from './layout.ts';
import { PIXI_INPUT, pixiPlugin } from './pixi.ts';
import { pathsPlugin } from './tsconfig-paths.ts';

export interface BuiltBundle {
  readonly code: string;
  /** The SHA-256 of `code`. */
  readonly hash: string;
  readonly sourceMap: string;
  readonly files: readonly string[];
}

/** `import` would first scan it for its exports, which takes ten times as long. */
const { build }: typeof import('esbuild') = createRequire(import.meta.url)('esbuild');

type Part = 'rules' | 'view';

/** These are bundled into the cartridge, so that a later fix to them cannot change an old replay. */
const BUNDLED_MODULES: Record<string, string> = {
  'retick/kit': join(PACKAGE_ROOT, 'machines/kit/index.ts'),
  'retick/view': join(PACKAGE_ROOT, 'viewer/view.ts'),
};

const FOOTER = 'return module.exports}';

const retickPlugin: Plugin = {
  name: 'retick',
  setup: (plugin) =>
    plugin.onResolve({ filter: /^(retick|xstate|immer)(\/|$)/ }, ({ path }) => {
      if (Object.hasOwn(HOST_MODULES, path)) return { path, external: true };
      return BUNDLED_MODULES[path] ? { path: BUNDLED_MODULES[path] } : undefined;
    }),
};

/**
 * The same source gives the same code on every machine. esbuild writes files' paths into the code, so the rules are
 * bundled twice: once to find their files, then under paths that come from the imports alone. A view is minified, which
 * leaves the paths out.
 */
export async function bundle(name: string, entry: string, part: Part): Promise<BuiltBundle> {
  const folder = dirname(realpathSync(entry));
  try {
    const settings = new Set<string>();
    const finders = [retickPlugin, ...(part === 'view' ? [pixiPlugin] : []), pathsPlugin(dirname(entry), settings)];
    const found = await runEsbuild(entry, folder, part, [...finders, contentsPlugin()]);
    const inputs = Object.keys(found.metafile.inputs).filter((input) => input !== PIXI_INPUT);
    const files = [...inputs.map((file) => resolve(folder, file)), ...settings];
    const layout = part === 'rules' ? layOut(entry, folder, found.metafile) : undefined;
    const { code, map } = layout
      ? await runEsbuild(entry, folder, part, [layoutPlugin(layout), ...finders, contentsPlugin(layout.files)])
      : found;
    const sources = map.sources.map((source) => resolve(folder, decodeURI(source)));
    const sourceMap = JSON.stringify({ ...map, sources: sources.map((path) => layout?.files.get(path) ?? path) });
    return { code, hash: createHash('sha256').update(code).digest('hex'), sourceMap, files };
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

async function runEsbuild(
  entry: string,
  folder: string,
  part: Part,
  plugins: Plugin[],
): Promise<{ code: string; map: { sources: string[] }; metafile: Metafile }> {
  const { outputFiles, metafile } = await build({
    entryPoints: [entry],
    absWorkingDir: folder,
    // Fixed, so that no option in the game's own tsconfig.json changes the code.
    tsconfigRaw: { compilerOptions: { useDefineForClassFields: true } },
    bundle: true,
    format: 'cjs',
    platform: 'browser',
    target: 'es2022',
    minifyWhitespace: true,
    minifyIdentifiers: part === 'view',
    legalComments: 'none',
    loader: part === 'view' ? VIEW_LOADERS : ASSET_LOADERS,
    plugins,
    banner: { js: `${BUNDLE_PREFIX}(require)=>{"use strict";const module={exports:{}},exports=module.exports;` },
    footer: { js: FOOTER },
    sourcemap: 'external',
    sourcesContent: false,
    outfile: 'bundle.js',
    write: false,
    metafile: true,
    logLevel: 'silent',
  });
  const textOf = (ending: string): string | undefined => outputFiles.find((file) => file.path.endsWith(ending))?.text;
  const code = part === 'view' ? withStyles(textOf('.js')!, textOf('.css')) : textOf('.js')!;
  return { code, map: JSON.parse(textOf('.js.map')!), metafile };
}

/** Puts the CSS that a view imports before the view's own `styles`. It goes last, so that the source map still holds. */
function withStyles(code: string, css: string | undefined): string {
  if (!css) return code;
  const end = code.lastIndexOf(FOOTER);
  const add = `{const view=module.exports.default;if(view)view.styles=${JSON.stringify(css)}+(view.styles??"")}`;
  return code.slice(0, end) + add + code.slice(end);
}
