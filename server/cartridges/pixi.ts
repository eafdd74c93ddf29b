import type { Plugin } from 'esbuild';

const NAMESPACE = 'pixi';
/** The plugin's module among a build's inputs. It is not a file. */
export const PIXI_INPUT: string = `${NAMESPACE}:pixi.js`;

/**
 * Pixi writes functions from text, which the content policy forbids. Its module `unsafe-eval`, despite the name, makes
 * it do without. So whatever imports Pixi gets that too.
 */
export const pixiPlugin: Plugin = {
  name: 'pixi',
  setup(plugin) {
    plugin.onResolve({ filter: /^pixi\.js$/ }, async ({ path, namespace, kind, resolveDir }) => {
      if (namespace === NAMESPACE) return undefined;
      const { errors } = await plugin.resolve('pixi.js/unsafe-eval', { kind, resolveDir });
      return errors.length > 0 ? undefined : { path, namespace: NAMESPACE, pluginData: resolveDir };
    });
    plugin.onLoad({ filter: /./, namespace: NAMESPACE }, ({ pluginData }) => ({
      contents: "export * from 'pixi.js'; import 'pixi.js/unsafe-eval';",
      resolveDir: pluginData,
    }));
  },
};
