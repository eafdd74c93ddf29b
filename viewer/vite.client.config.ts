import { fileURLToPath } from 'node:url';
import { defineConfig } from 'vite';

/** `retick/client` as one module, so that an author's bundler meets only what playing and recording need. */
export default defineConfig({
  root: fileURLToPath(new URL('.', import.meta.url)),
  build: {
    outDir: '../dist/client',
    emptyOutDir: true,
    target: 'es2022',
    minify: false,
    lib: { entry: 'client/index.ts', formats: ['es'], fileName: 'index' },
    rolldownOptions: { external: ['xstate', 'immer'], treeshake: { moduleSideEffects: false } },
  },
});
