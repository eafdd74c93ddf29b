import { fileURLToPath } from 'node:url';
import { defineConfig } from 'vite';

/** These only talk to a server. Each is replaced by the text beside it. */
const LEFT_OUT: Record<string, string> = {
  'simulation/spawn.ts': 'export function spawnWorker() {}',
  'pages/watch/new-rules.ts': '',
  'pages/watch/replay-header.ts': '',
};

/** The script and the style sheet that go whole into one HTML file. The mode names the folder: `offline` or `site`. */
export default defineConfig(({ mode }) => ({
  root: fileURLToPath(new URL('.', import.meta.url)),
  define: { 'process.env.NODE_ENV': '"production"' },
  plugins: [{ name: 'offline', enforce: 'pre', load: (id) => LEFT_OUT[id.split('/viewer/').at(-1)!] }],
  build: {
    outDir: `../dist/${mode}`,
    emptyOutDir: true,
    target: 'es2022',
    lib: {
      entry: `${mode}/main.ts`,
      formats: ['iife'],
      name: 'retick',
      fileName: () => 'page.js',
      cssFileName: 'page',
    },
  },
}));
