import { fileURLToPath } from 'node:url';
import { defineConfig, type Plugin } from 'vite';
import { LIMITS } from '../engine/base/index.ts';
import { shortInternalNames, shortPrivateNames } from './vite.short-names.ts';

/**
 * A page only makes new runs, on the newest engine and with every tick checked, and it draws no statechart.
 * Each file is replaced by the text beside it.
 */
const LEFT_OUT: Record<string, string> = {
  'game/engine-1.ts': 'export const ENGINE_1 = undefined;',
  'game/statechart/outline.ts': 'export function outlineMachine() {}',
  'numbers/sound-hash.ts': 'export function hashExactlyIfSound() {}',
  'tick/run-on-draft.ts': 'export const runOnDraft = undefined;',
  'tick/watch.ts': "export { HashWatch as Watch } from './hash-watch.ts';",
};

/**
 * Only engine 1 is not exact, so its branches go too. So do the limits that only a reader needs, and the way of copying
 * that spares Firefox time in a rollback.
 */
function withKnownValues(code: string): string {
  return code
    .replace(/(?:\w+\.)*engine\.isExact\b/g, 'true')
    .replace("'fileName' in new Error()", 'false')
    .replace(/\bLIMITS\.(\w+)/g, (_, name: keyof typeof LIMITS) => String(LIMITS[name]));
}

const OFFLINE: Record<string, string> = { index: 'client/index.ts', resources: 'client/resources.ts' };
const ONLINE: Record<string, string> = { online: 'client/online/index.ts' };

const recordingOnly: Plugin = {
  name: 'recording-only',
  enforce: 'pre',
  load: (id) => LEFT_OUT[id.split('/engine/').at(-1)!],
  transform: withKnownValues,
};

/**
 * `retick/client` ready bundled, so that an author's bundler meets only what playing and recording need.
 * The mode `online` builds `retick/client/online` apart: it restores and compares states, and sends their names.
 */
export default defineConfig(({ mode }) => ({
  root: fileURLToPath(new URL('.', import.meta.url)),
  plugins: mode === 'online' ? [] : [shortPrivateNames, shortInternalNames, recordingOnly],
  build: {
    outDir: '../dist/client',
    emptyOutDir: mode !== 'online',
    target: 'es2022',
    minify: false,
    lib: { entry: mode === 'online' ? ONLINE : OFFLINE, formats: ['es'] },
    rolldownOptions: {
      external: ['xstate', 'immer'],
      treeshake: { moduleSideEffects: false },
      // An author's bundler would keep each constant as a variable. Names stay, for the sake of stack traces.
      optimization: { inlineConst: { mode: 'all', pass: 3 } },
      output: {
        topLevelVar: false,
        generatedCode: { symbols: false },
        minify: { compress: true, mangle: false, codegen: false },
      },
    },
  },
}));
