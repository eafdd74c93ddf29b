import type { Plugin } from 'esbuild';

const NAMESPACE = 'pixi';
/** The plugin's module among a build's inputs. It is not a file. */
export const PIXI_INPUT: string = `${NAMESPACE}:pixi.js`;

/**
 * Pixi writes functions from text, which the content policy forbids. Its module `unsafe-eval`, despite the name, makes
 * it do without. Its image workers are turned off because nothing ends them, and each mount would leave some behind.
 */
const WRAPPER = `export * from 'pixi.js';
import 'pixi.js/unsafe-eval';
import { loadTextures } from 'pixi.js';
loadTextures.config.preferWorkers = false;`;

/** Gives whatever imports Pixi a Pixi that suits the viewer. */
export const pixiPlugin: Plugin = {
  name: 'pixi',
  setup(plugin) {
    plugin.onResolve({ filter: /^pixi\.js$/ }, async ({ path, namespace, kind, resolveDir }) => {
      if (namespace === NAMESPACE) return undefined;
      const { errors } = await plugin.resolve('pixi.js/unsafe-eval', { kind, resolveDir });
      return errors.length > 0 ? undefined : { path, namespace: NAMESPACE, pluginData: resolveDir };
    });
    plugin.onLoad({ filter: /./, namespace: NAMESPACE }, ({ pluginData }) => ({
      contents: WRAPPER,
      resolveDir: pluginData,
    }));
  },
};
