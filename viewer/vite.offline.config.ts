import { fileURLToPath } from 'node:url';
import { defineConfig } from 'vite';

/** These only talk to a server, and would bring every other page along. Each is replaced by the text beside it. */
const LEFT_OUT: Record<string, string> = {
  'app/routes.ts': 'export const ROUTES = [];',
  'simulation/spawn.ts': 'export function spawnWorker() {}',
  'watch/new-rules.ts': '',
  'watch/replay-header.ts': '',
};

/** The script and the style sheet that go whole into each exported HTML file. */
export default defineConfig({
  root: fileURLToPath(new URL('.', import.meta.url)),
  define: { 'process.env.NODE_ENV': '"production"' },
  plugins: [{ name: 'offline', enforce: 'pre', load: (id) => LEFT_OUT[id.split('/viewer/').at(-1)!] }],
  build: {
    outDir: '../dist/offline',
    emptyOutDir: true,
    target: 'es2022',
    lib: {
      entry: 'export/offline/main.ts',
      formats: ['iife'],
      name: 'retick',
      fileName: () => 'page.js',
      cssFileName: 'page',
    },
  },
});
