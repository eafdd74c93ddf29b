import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { brotliCompressSync, gzipSync } from 'node:zlib';
import { defineConfig, type Plugin } from 'vite';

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

/** Compressed once and hard, scripts are a seventh smaller than the server could make them on each request. */
const precompress: Plugin = {
  name: 'precompress',
  writeBundle({ dir }, bundle) {
    for (const name of Object.keys(bundle).filter((file) => file.endsWith('.js'))) {
      const path = join(dir!, name);
      const code = readFileSync(path);
      writeFileSync(`${path}.br`, brotliCompressSync(code));
      writeFileSync(`${path}.gz`, gzipSync(code, { level: 9 }));
    }
  },
};

export default defineConfig({
  root: fileURLToPath(new URL('.', import.meta.url)),
  plugins: [workerAsChunk, precompress],
  build: {
    outDir: '../dist/web',
    emptyOutDir: true,
    target: 'es2022',
    // The content policy allows no font from a data URL.
    assetsInlineLimit: 0,
  },
});
