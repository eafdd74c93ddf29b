import { relative } from 'node:path';
import { normalizePath, type Plugin } from 'vite';
import { listChoices, quote, RetickError } from '../../../engine/base/index.ts';
import { ORIGIN_ADVICE, serverOrigin } from '../../base/server-origin.ts';
import { bundle } from '../../cartridges/bundle.ts';
import { BUNDLE_PREFIX } from '../../cartridges/cartridge.ts';

export interface RetickOptions {
  /** The Retick server that runs are sent to. By default it is RETICK_SERVER. With neither, runs stay in the browser. */
  readonly server?: string;
}

const OPTIONS = ['server'];
const QUERY = '?retick';
/** The zero byte keeps other plugins from transforming the module. */
const PREFIX = '\0retick:';
const RESOURCES_MODULE = 'retick/client/resources';
const SUFFIX = '.cartridge.js';

/**
 * Lets a page import a game's cartridge, built exactly as `retick publish` builds it.
 *
 * @example
 * // vite.config.ts
 * export default { plugins: [retick({ server: 'https://replays.example.com' })] };
 * // main.ts
 * import cartridge from './game.ts?retick';
 */
export default function retick(options: RetickOptions = {}): Plugin {
  const unknown = Object.keys(options).find((key) => !OPTIONS.includes(key));
  if (unknown !== undefined)
    throw new RetickError('bad_usage', `retick/vite has no option ${quote(unknown)}. It has: ${listChoices(OPTIONS)}.`);
  const address = options.server ?? process.env.RETICK_SERVER;
  const server = address ? serverOrigin(address) : undefined;
  if (address && !server)
    throw new RetickError('bad_usage', `retick/vite cannot record to ${quote(address)}. ${ORIGIN_ADVICE}`);
  /** By module. A module whose last build failed has none, and any saved file may mend it. */
  const sources = new Map<string, ReadonlySet<string> | undefined>();
  /** The rules' functions, by name. */
  const declarations = new Map<string, string>();

  return {
    name: 'retick',
    enforce: 'pre',

    // Together, so that they share one copy of the engine.
    config: () => ({ optimizeDeps: { include: ['retick/client', 'retick/client/online', RESOURCES_MODULE] } }),

    async resolveId(id, importer) {
      if (!id.endsWith(QUERY)) return undefined;
      const file = await this.resolve(id.slice(0, -QUERY.length), importer);
      return file ? PREFIX + file.id.replace(/\?.*/, '') + SUFFIX : undefined;
    },

    async load(id) {
      if (!id.startsWith(PREFIX)) return undefined;
      const file = id.slice(PREFIX.length, -SUFFIX.length);
      sources.set(id, undefined);
      const { code, hash, files } = await bundle(relative('.', file), file, 'rules');
      sources.set(id, new Set(files.map(normalizePath)));
      for (const source of files) this.addWatchFile(source);
      const name = `retickRules_${hash}`;
      declarations.set(name, `\nfunction ${name}(modules){return(${code.slice(BUNDLE_PREFIX.length)}\n)(modules)}\n`);
      const cartridge = [
        /\bresources\b/.test(code) ? `import { prepare } from '${RESOURCES_MODULE}';` : 'const prepare = undefined;',
        `export default { ...${JSON.stringify({ hash, server })}, rules: ${name}, prepare };`,
      ].join('\n');
      return this.environment.mode === 'build' ? cartridge : cartridge + declarations.get(name);
    },

    hotUpdate({ file, modules }) {
      const { moduleGraph } = this.environment;
      const stale = [...sources].filter(([, files]) => files?.has(file) ?? true);
      return [...new Set([...modules, ...stale.flatMap(([id]) => moduleGraph.getModuleById(id) ?? [])])];
    },

    // The rules go in last, because a minifier may change what code does: it renames functions and works out constants.
    generateBundle(_, output) {
      for (const chunk of Object.values(output).filter((file) => file.type === 'chunk')) {
        const used = [...declarations].filter(([name]) => chunk.code.includes(name)).map(([, code]) => code);
        const end = chunk.code.search(/(\n\/\/# sourceMappingURL=.*\s*)?$/);
        chunk.code = chunk.code.slice(0, end) + used.join('') + chunk.code.slice(end);
      }
    },
  };
}
