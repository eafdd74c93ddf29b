// Node takes over a millisecond to load each module, and a command needs hundreds. So the server ships bundled.
// A module that another process loads by its address keeps its place under dist/server.
import { readdirSync, readFileSync, rmSync } from 'node:fs';
import { join, relative } from 'node:path';
import { fileURLToPath } from 'node:url';
import { defineConfig, type Plugin } from 'vite';

const ROOT = fileURLToPath(new URL('..', import.meta.url));

const WAY_TO_DIST = '__WAY_TO_DIST__';

const PROGRAMS = [
  'server/cli/main.ts',
  'server/cli/draw-showcase.ts',
  'server/pool/child.ts',
  'server/pool/watchdog.ts',
  'server/tools/site/vite.ts',
  'server/tools/goldens/vitest.ts',
];

/** Plain JavaScript that most commands need, or that comes in very many files. */
const BUNDLED_PACKAGES = [
  '@cfworker/json-schema',
  '@jridgewell/resolve-uri',
  '@jridgewell/sourcemap-codec',
  '@jridgewell/trace-mapping',
  'commander',
  'fflate',
  'immer',
  'jsonc-parser',
  'kysely',
  'lru-cache',
  'p-map',
  'typebox',
  'xstate',
];

const pathOf = (file: string): string => relative(ROOT, file).replaceAll('\\', '/');

function filesIn(folder: string, ending: string): string[] {
  const names = readdirSync(join(ROOT, folder), { recursive: true, encoding: 'utf8' });
  return names.filter((name) => name.endsWith(ending)).map((name) => join(ROOT, folder, name));
}

const entries = filesIn('server', '.ts').filter(
  (file) => PROGRAMS.includes(pathOf(file)) || /defineTask\(\s*import\.meta/.test(readFileSync(file, 'utf8')),
);

const ownAddresses: Plugin = {
  name: 'own-addresses',
  // Of what tsc has written there, only the types are wanted.
  buildStart() {
    for (const file of filesIn('dist/server', '.js')) rmSync(file);
  },
  /** Whichever chunk a module's code lands in, `import.meta.url` stays the address of that module. */
  transform(code, id) {
    if (!pathOf(id).startsWith('server/') || !code.includes('import.meta.url')) return undefined;
    const built = pathOf(id).replace(/\.ts$/, '.js');
    return code.replaceAll('import.meta.url', `new URL('${WAY_TO_DIST}' + '${built}', import.meta.url).href`);
  },
  renderChunk: (code, { fileName }) => code.replaceAll(WAY_TO_DIST, '../'.repeat(fileName.split('/').length - 1)),
};

const quickStart: Plugin = {
  name: 'quick-start',
  enforce: 'pre',
  // Commander needs it only for subcommands that are programs of their own.
  transform: (code, id) =>
    id.includes('/commander/') ? code.replace("require('node:child_process')", 'undefined') : undefined,
  // An import of one of Node's own modules also loads each part that it would load on first use.
  renderChunk: (code) =>
    code.replace(
      /^import (\{[^}]*\}) from ("node:[^"]+");$/gm,
      (_, names: string, from: string) =>
        `const ${names.replaceAll(' as ', ': ')} = process.getBuiltinModule(${from});`,
    ),
};

/** Left alone, the bundler makes a chunk for every set of commands that shares a module. The first match counts. */
const CHUNKS = {
  reading: [
    /^engine\/(base|numbers|replay)\//,
    /^engine\/game\/(fields|input|presence|state|statechart\/machine-state)\.ts$/,
    /^server\/(base\/(files|text|proxy-login)|cartridges\/places|protocol\/(client|constants|view-crash))\.ts$/,
    /node_modules\/(@cfworker|@jridgewell|fflate|jsonc-parser)\//,
  ],
  playing: [/^engine\/(game\/|tick\/|run\/|diff\/|index)/, /node_modules\/(xstate|immer|lru-cache)\//],
  command: [/^server\/cli\/common\/(options|output|replays)\.ts$/, /node_modules\/commander\//],
};

function chunkOf(id: string): string | null {
  return Object.entries(CHUNKS).find(([, paths]) => paths.some((path) => path.test(pathOf(id))))?.[0] ?? null;
}

export default defineConfig({
  root: ROOT,
  publicDir: false,
  plugins: [ownAddresses, quickStart],
  // Its build for Node loads worker threads, which nothing here uses.
  resolve: { alias: [{ find: /^fflate$/, replacement: 'fflate/browser' }] },
  ssr: { noExternal: BUNDLED_PACKAGES, resolve: { mainFields: ['module', 'main'] } },
  build: {
    ssr: true,
    outDir: 'dist',
    emptyOutDir: false,
    target: 'node20',
    license: { fileName: 'server/licenses.md' },
    rolldownOptions: {
      input: Object.fromEntries(entries.map((file) => [pathOf(file).replace(/\.ts$/, ''), file])),
      preserveEntrySignatures: 'allow-extension',
      treeshake: { moduleSideEffects: [{ test: /\/engine\//, sideEffects: false }] },
      output: {
        entryFileNames: '[name].js',
        chunkFileNames: 'server/chunks/[name]-[hash].js',
        comments: false,
        codeSplitting: { includeDependenciesRecursively: false, groups: [{ name: chunkOf, debugName: 'engine' }] },
      },
    },
  },
});
