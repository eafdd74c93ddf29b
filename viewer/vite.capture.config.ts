import { fileURLToPath } from 'node:url';
import { defineConfig, type EnvironmentOptions, type Plugin } from 'vite';

/** The recorder never replays, so the code that only a replay runs can go. */
const alwaysLive: Plugin = {
  name: 'always-live',
  enforce: 'pre',
  applyToEnvironment: ({ name }) => name === 'recorder',
  transform: (code) => code.replace(/\b(?:door|runtime)\.isLive\b/g, 'true'),
};

/** See capture/page/site/unpatched.ts. */
const UNPATCHED = {
  'Date.now': 'now',
  'Math.random': 'random',
  'AbortSignal.timeout': 'timeout',
  ...Object.fromEntries(['Date', 'setTimeout', 'crypto', 'indexedDB', 'localStorage', 'fetch'].map((it) => [it, it])),
};

function script(name: string, entry: string, format: 'iife' | 'es', intro?: string): EnvironmentOptions {
  return {
    consumer: 'client',
    build: {
      outDir: '../dist/web',
      emptyOutDir: false,
      copyPublicDir: false,
      target: 'es2022',
      lib: { entry, formats: [format], name: 'retick', fileName: () => name },
      rolldownOptions: { treeshake: { moduleSideEffects: false }, output: { minify: true, intro } },
    },
  };
}

/** The recorder for an author's own site: the script that must run before the game, and the one that it loads. */
export default defineConfig({
  root: fileURLToPath(new URL('.', import.meta.url)),
  plugins: [alwaysLive],
  environments: {
    recorder: script('capture.js', 'capture/page/site/main.ts', 'iife'),
    sender: {
      ...script('capture-send.js', 'capture/page/site/sender.ts', 'es', 'let UNPATCHED;'),
      define: Object.fromEntries(Object.entries(UNPATCHED).map(([global, name]) => [global, `UNPATCHED.${name}`])),
    },
  },
  builder: {
    async buildApp(builder) {
      for (const name of ['recorder', 'sender']) await builder.build(builder.environments[name]!);
    },
  },
});
