import { readdir, readFile } from 'node:fs/promises';
import { basename, join } from 'node:path';
import { RetickError } from '../../../engine/base/index.ts';
import { MAX_SITE_SCRIPTS } from '../../protocol/constants.ts';
import type { SiteScript } from '../../protocol/types.ts';

const SCRIPT_MAP = /\.m?js\.map$/;

/** The scripts of a built site that have a source map beside them. The sources' own text is left out. */
export async function readSiteScripts(folder: string): Promise<SiteScript[]> {
  const refusal = (cause: string): RetickError => new RetickError('bad_usage', `--site ${folder}: ${cause}`);
  const paths = await readdir(folder, { recursive: true }).catch(() => {
    throw refusal('there is no such folder. Build the site first.');
  });
  const files = new Set(paths);
  const scripts = paths.flatMap((path) => (SCRIPT_MAP.test(path) ? path.slice(0, -'.map'.length) : []));
  const mapped = scripts.filter((path) => files.has(path));
  if (mapped.length === 0)
    throw refusal("no script there has a source map. With Vite, set build: { sourcemap: 'hidden' }.");
  if (mapped.length > MAX_SITE_SCRIPTS)
    throw refusal(
      `${mapped.length} scripts have a source map, and the limit is ${MAX_SITE_SCRIPTS}. Name a smaller folder.`,
    );
  return Promise.all(
    mapped.map(async (path) => {
      const [code, map] = await Promise.all(['', '.map'].map((end) => readFile(join(folder, path + end), 'utf8')));
      try {
        const sourceMap = JSON.stringify({ ...JSON.parse(map!), sourcesContent: undefined });
        return { name: basename(path), code: code!, sourceMap };
      } catch {
        throw refusal(`${path}.map is not JSON.`);
      }
    }),
  );
}
