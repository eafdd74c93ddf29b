import { sep } from 'node:path';
import type { Plugin } from 'esbuild';
import { createPathsMatcher, findTsconfig, type PathsMatcher, parseTsconfig } from 'get-tsconfig';
import { messageOf } from '../../engine/base/index.ts';

const NOT_RELATIVE = /^[^./]/;
const RETRY = Symbol('a second try, which this plugin leaves to esbuild');

/** Resolves the `paths` and `baseUrl` of the tsconfig.json in or above `folder`, and adds that file to `used`. */
export function pathsPlugin(folder: string, used: Set<string>): Plugin {
  const file = findTsconfig(folder) ?? findTsconfig(folder, 'jsconfig.json');
  let match: PathsMatcher | null = null;
  let problem: string | undefined;
  try {
    if (file) match = createPathsMatcher({ path: file, config: parseTsconfig(file) });
  } catch (error) {
    // It matters only to a game that has an import which is found nowhere else.
    problem = `${file} cannot be read: ${messageOf(error)}`;
  }
  return {
    name: 'tsconfig-paths',
    setup: (plugin) =>
      plugin.onResolve({ filter: NOT_RELATIVE }, async ({ path, importer, kind, resolveDir, pluginData }) => {
        if (!file || !importer || pluginData === RETRY || importer.includes(`${sep}node_modules${sep}`))
          return undefined;
        used.add(file);
        const find = (target: string) => plugin.resolve(target, { kind, resolveDir, pluginData: RETRY });
        for (const candidate of match?.(path) ?? []) {
          const found = await find(candidate);
          if (found.path && !found.path.endsWith('.d.ts')) return { path: found.path };
        }
        if (!problem || (await find(path)).path) return undefined;
        return { errors: [{ text: `Could not resolve "${path}", and ${problem}` }] };
      }),
  };
}
