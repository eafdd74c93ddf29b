import { fileURLToPath } from 'node:url';
import { defineConfig, type EnvironmentOptions, type Plugin } from 'vite';
import { shortPrivateNames, shortRecorderNames } from './vite.short-names.ts';

/** The recorder never replays, so the code that only a replay runs can go. */
const alwaysLive: Plugin = {
  name: 'always-live',
  enforce: 'pre',
  applyToEnvironment: ({ name }) => name === 'recorder',
  transform: (code) =>
    code
      .replace(/\b(?:door|runtime)\.is(?:Live|Shown)\b/g, 'true')
      .replace(/\bfiles\.isSandboxed\b/g, 'false')
      .replace(/\bfiles\.locate\(/g, '('),
};

/** See capture/page/site/unpatched.ts. */
const UNPATCHED = {
  'Date.now': 'now',
  'Math.random': 'random',
  'AbortSignal.timeout': 'timeout',
  ...Object.fromEntries(['Date', 'setTimeout', 'crypto', 'indexedDB', 'localStorage', 'fetch'].map((it) => [it, it])),
};

/** A game may use these names for its own classes and variables. So the scripts that run beside it keep the browser's. */
const KEPT_GLOBALS = `const {
  Animation, Blob, Document, Element, Event, Headers, Image, ImageData, Map, Node, Promise, Proxy, Range, Request,
  Response, Set, Storage, Text, URL, WeakMap, WeakSet, navigator, parent, performance, screen
} = window;`;

function script(name: string, entry: string, format: 'iife' | 'es', intro?: string): EnvironmentOptions {
  return {
    consumer: 'client',
    build: {
      outDir: '../dist/web',
      emptyOutDir: false,
      copyPublicDir: false,
      target: 'es2022',
      license: { fileName: name.replace('.js', '.licenses.md') },
      lib: { entry, formats: [format], name: 'retick', fileName: () => name },
      rolldownOptions: {
        checks: { bundlerTimings: false },
        treeshake: { moduleSideEffects: false },
        output: { minify: true, intro },
      },
    },
  };
}

/** Terser takes a second longer, and saves a part of the 30 KB that a game waits for. */
function smallest({ build, ...options }: EnvironmentOptions): EnvironmentOptions {
  return { ...options, build: { ...build, minify: 'terser', terserOptions: { ecma: 2020, compress: { passes: 3 } } } };
}

/** The scripts that run before a game, on its author's site or in Retick's frame, and the one that the recorder loads. */
export default defineConfig({
  root: fileURLToPath(new URL('.', import.meta.url)),
  plugins: [shortPrivateNames, shortRecorderNames, alwaysLive],
  environments: {
    recorder: smallest(script('capture.js', 'capture/page/site/main.ts', 'iife', KEPT_GLOBALS)),
    frame: {
      ...script('capture-frame.js', 'capture/page/framed/main.ts', 'iife', KEPT_GLOBALS),
      // See capture/page/framed/sandbox.ts.
      define: { 'globalThis.setImmediate': 'globalThis.__retickSoon' },
    },
    sender: {
      ...script('capture-send.js', 'capture/page/site/sender.ts', 'es', 'let UNPATCHED;'),
      define: Object.fromEntries(Object.entries(UNPATCHED).map(([global, name]) => [global, `UNPATCHED.${name}`])),
    },
  },
  builder: {
    async buildApp(builder) {
      for (const name of ['recorder', 'frame', 'sender']) await builder.build(builder.environments[name]!);
    },
  },
});
