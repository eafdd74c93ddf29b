import * as xstate from 'xstate';
import { messageOf, RetickError } from '../base/errors.ts';
import { isGame } from './assemble-game.ts';
import { compileGame } from './compile-game.ts';
import * as core from './core.ts';
import type { Game } from './game.ts';

/** The default export of a cartridge's bundle. It imports nothing, so it loads wherever a script does. */
export type Bundle<Export = unknown> = (require: (name: string) => unknown) => { readonly default?: Export };

export type HostModules = Readonly<Record<string, unknown>>;

/** The host modules but immer, which few cartridges import and a browser so fetches only when one does. */
export const USUAL_MODULES: HostModules = {
  // Marked pure, or a bundler could never leave out the unused parts of these modules.
  retick: /* @__PURE__ */ Object.assign({}, core, { defineGame: compileGame }),
  xstate,
};

/** Runs a bundle against this installation's modules and returns its default export. */
export function openBundle(bundle: Bundle, name: string, modules: HostModules): unknown {
  const require = (module: string): unknown => {
    if (!Object.hasOwn(modules, module)) throw new Error(`it imports ${module}, which a cartridge cannot use`);
    return modules[module];
  };
  try {
    return bundle(require).default;
  } catch (error) {
    throw new RetickError('bad_game', `${name} failed to load: ${messageOf(error)}`, { cause: error });
  }
}

export function openRules(bundle: Bundle, name: string, modules: HostModules): Game {
  const game = openBundle(bundle, name, modules);
  if (isGame(game)) return game;
  const found = game === undefined ? 'has no default export' : 'has a default export that is not a game';
  throw new RetickError('bad_game', `${name} ${found}. Write: export default defineGame({ ... }).`);
}
