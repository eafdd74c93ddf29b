import { runInThisContext } from 'node:vm';
import { LRUCache } from 'lru-cache';
import { beat, RetickError } from '../../engine/base/index.ts';
import { type Bundle, type Game, openRules } from '../../engine/game/index.ts';
import { describeError, keepSourceMap } from '../base/places.ts';
import { NO_TICK } from '../pool/messages.ts';
import { BUNDLE_PREFIX, type Cartridge } from './cartridge.ts';

export { describeError, locateError, originalPlace } from '../base/places.ts';

export type Loadable = Pick<Cartridge, 'hash' | 'game' | 'rules' | 'sourceMap'>;

const MAX_CACHED_GAMES = 16;

const cachedGames = new LRUCache<string, Game>({ max: MAX_CACHED_GAMES });
let loadCount = 0;

/** Compiles a new copy of a bundle, so that no two loads share module state or JIT optimisations. */
export function compileBundle(code: string, hash: string): Bundle {
  const bundle: Bundle = runInThisContext(code.slice(BUNDLE_PREFIX.length), {
    filename: `cartridge-${hash}-${loadCount++}.js`,
  });
  return (require) => {
    // A module's top-level code can loop for ever too.
    beat(NO_TICK);
    return bundle(require);
  };
}

/**
 * A new copy of the game. Load one for `step` and another for the fast mode: code that has run under immer stays
 * slower.
 */
export function loadGame({ hash, game, rules, sourceMap }: Loadable): Game {
  keepSourceMap(hash, sourceMap);
  try {
    return openRules(compileBundle(rules, hash), game);
  } catch (error) {
    throw new RetickError('bad_game', describeError(error), { cause: error });
  }
}

/** The same warmed-up game for every call with this cartridge. For the fast path only. */
export function sharedGame(cartridge: Loadable): Game {
  if (!cachedGames.has(cartridge.hash)) cachedGames.set(cartridge.hash, loadGame(cartridge));
  return cachedGames.get(cartridge.hash)!;
}
