import { readFileSync, writeFileSync } from 'node:fs';
import { join, posix } from 'node:path';
import { fileURLToPath } from 'node:url';
import { brotliCompressSync, gzipSync } from 'node:zlib';
import { gzipAsync } from '@gfx/zopfli';
import { defineConfig, type Plugin, type Rolldown } from 'vite';

/** Vite bundles a worker apart, so a visitor would fetch the engine twice. As a chunk, it shares the page's copy. */
const workerAsChunk: Plugin = {
  name: 'worker-as-chunk',
  enforce: 'pre',
  transform(code, id) {
    if (!id.endsWith('/simulation/spawn.ts')) return undefined;
    const chunk = this.emitFile({ type: 'chunk', id: id.replace(/spawn\.ts$/, 'worker.ts') });
    return code.replace("new URL('./worker.ts', import.meta.url)", `import.meta.ROLLUP_FILE_URL_${chunk}`);
  },
};

/** Builds the library's service worker, and tells it which files the library page needs. */
const libraryWorker: Plugin = {
  name: 'library-worker',
  buildStart() {
    const id = fileURLToPath(new URL('app/library-worker.ts', import.meta.url));
    this.emitFile({ type: 'chunk', id, fileName: 'library-worker.js' });
  },
  generateBundle(_, bundle) {
    const chunks = Object.values(bundle).filter((file) => file.type === 'chunk');
    const isRoot = (id: string): boolean => /\/(app\/main|app\/unsaved-runs|library\/library-page)\.ts$/.test(id);
    const needed = new Set(chunks.filter(({ moduleIds }) => moduleIds.some(isRoot)));
    for (const { imports } of needed) for (const name of imports) needed.add(bundle[name] as Rolldown.OutputChunk);
    const paths = [...needed].flatMap(({ fileName, viteMetadata }) => [fileName, ...(viteMetadata?.importedCss ?? [])]);
    const worker = bundle['library-worker.js'] as Rolldown.OutputChunk;
    worker.code = worker.code.replace('LIBRARY_FILES', JSON.stringify(paths.map((path) => `/${path}`)));
  },
};

/** Compressed once and hard, scripts are a seventh smaller than the server could make them on each request. */
const precompress: Plugin = {
  name: 'precompress',
  async writeBundle({ dir }, bundle) {
    for (const { fileName, name = '' } of Object.values(bundle).filter((file) => file.fileName.endsWith('.js'))) {
      const path = join(dir!, fileName);
      const code = readFileSync(path);
      writeFileSync(`${path}.br`, brotliCompressSync(code));
      // Zopfli's gzip is 4% smaller, but too slow to spend on every script.
      const isUrgent = ['shell', 'engine', 'player'].includes(name);
      writeFileSync(
        `${path}.gz`,
        isUrgent ? await gzipAsync(code, { numiterations: 1 }) : gzipSync(code, { level: 9 }),
      );
    }
  },
};

type Graph = Pick<Rolldown.PluginContext, 'getModuleInfo'>;

/** An import of an engine folder, or of lucide, counts only for those of its files whose exports the module names. */
function importsOf(id: string, graph: Graph): string[] {
  const { importedIds = [], code } = graph.getModuleInfo(id) ?? {};
  const words = new Set(
    code
      ?.match(/(import|export) \{[^}]*\}/g)
      ?.join()
      .match(/\w+/g),
  );
  return importedIds.flatMap((next) => {
    if (!/\/(engine\/\w+\/index\.ts|lucide\.mjs)$/.test(next)) return [next];
    const exported = [...graph.getModuleInfo(next)!.code!.matchAll(/export \{([^}]*)\} from ['"](.+?)['"]/g)];
    const named = exported.filter(([, names]) => names!.match(/\w+(?=\s*(,|$))/g)?.some((name) => words.has(name)));
    return named.map(([, , file]) => posix.join(next, '..', file!));
  });
}

const modulesByRoot = new Map<string, Set<string>>();

function isImportedBy(root: string, id: string, graph: Graph): boolean {
  if (!modulesByRoot.has(root)) {
    const reached = new Set([fileURLToPath(new URL(root, import.meta.url)).replaceAll('\\', '/')]);
    for (const module of reached) for (const next of importsOf(module, graph)) reached.add(next);
    modulesByRoot.set(root, reached);
  }
  return modulesByRoot.get(root)!.has(id);
}

/** A shared link needs all of these, and thirty small files would compress worse and arrive later than a few. */
function chunkOf(id: string, graph: Graph): string | null {
  if (/(\/main\.ts|worker\.ts|\.css|\.html)$/.test(id)) return null;
  const isInWorker = isImportedBy('simulation/worker.ts', id, graph);
  // The worker has no document, so it cannot load the shell, and the home page should not wait for the engine.
  if (isImportedBy('app/main.ts', id, graph)) return isInWorker ? null : 'shell';
  if (isInWorker) return 'engine';
  if (isImportedBy('pages/watch/watch-page.ts', id, graph)) return 'player';
  return id.includes('/lucide/') ? 'icons' : null;
}

export default defineConfig({
  root: fileURLToPath(new URL('.', import.meta.url)),
  plugins: [workerAsChunk, libraryWorker, precompress],
  build: {
    outDir: '../dist/web',
    emptyOutDir: true,
    target: 'es2022',
    license: { fileName: 'licenses.md' },
    // The content policy allows no font from a data URL.
    assetsInlineLimit: 0,
    // Preloading needs a document, and the engine's chunk runs in the worker too.
    modulePreload: { resolveDependencies: (_, files, { hostId }) => (hostId.includes('/engine-') ? [] : files) },
    rolldownOptions: {
      // Compressing is meant to take most of the build.
      checks: { bundlerTimings: false },
      treeshake: { moduleSideEffects: [{ test: /\/engine\//, sideEffects: false }] },
      output: {
        codeSplitting: { includeDependenciesRecursively: false, groups: [{ name: chunkOf, debugName: 'shared link' }] },
      },
    },
  },
});
