import { fileURLToPath } from 'node:url';
import { defineConfig } from 'vite';

/** The script and the style sheet that go whole into each exported HTML file. */
export default defineConfig({
  root: fileURLToPath(new URL('.', import.meta.url)),
  define: { 'process.env.NODE_ENV': '"production"' },
  build: {
    outDir: '../dist/offline',
    emptyOutDir: true,
    target: 'es2022',
    lib: { entry: 'export/offline/main.ts', formats: ['iife'], name: 'retick', fileName: () => 'page.js', cssFileName: 'page' },
  },
});
