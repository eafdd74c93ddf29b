import { runInThisContext } from 'node:vm';
import { LRUCache } from 'lru-cache';
import { beat, NO_TICK, RetickError } from '../../engine/base/index.ts';
import { type Bundle, type Game, HOST_MODULES, openRules, prepare } from '../../engine/game/index.ts';
import { BUNDLE_PREFIX, type Cartridge, isCapturedCartridge } from './cartridge.ts';
import { describeError, keepSourceMap } from './places.ts';

export type Loadable = Pick<Cartridge, 'hash' | 'game' | 'rules' | 'sourceMap'>;

interface Compiled {
  readonly bundle: Bundle;
  /** A load that has run no rule yet. */
  unplayed?: Game | undefined;
  /** The latest load with resources. While it lives, V8 reuses the code that it compiled for its WebAssembly. */
  warm?: Game;
}

const MAX_CACHED_GAMES = 16;

const compiledGames = new LRUCache<string, Compiled>({ max: MAX_CACHED_GAMES });
let loadCount = 0;

/** Compiles a new copy of a bundle, so that no two loads share module state or JIT optimisations. */
export function compileBundle(code: string, hash: string): Bundle {
  if (isCapturedCartridge({ rules: code }))
    throw new RetickError(
      'bad_usage',
      'This game is a captured page, which plays only its own recordings, and only in a browser.',
    );
  const bundle: Bundle = runInThisContext(code.slice(BUNDLE_PREFIX.length), {
    filename: `cartridge-${hash}-${loadCount++}.js`,
  });
  return (require) => {
    // A module's top-level code can loop for ever too.
    beat(NO_TICK);
    return bundle(require);
  };
}

/** Compiles the game for itself. Use it for `step`, since code that has met immer's proxies stays slow. It is not prepared. */
export function loadGame(cartridge: Loadable): Game {
  return open(cartridge, compileBundle(cartridge.rules, cartridge.hash));
}

/**
 * The game with its modules as they were before any run, so that no earlier run can change this one. Take one for each
 * run. They share their compiled code, and so stay warm. For the fast tick mode only.
 */
export async function freshGame(cartridge: Loadable): Promise<Game> {
  const game = unpreparedGame(cartridge);
  if (!game.resources) return game;
  const compiled = compiledGames.get(cartridge.hash)!;
  compiled.warm = await prepareGame(game);
  return game;
}

/** `prepare`, with the author's file and line in its error. */
export async function prepareGame(game: Game): Promise<Game> {
  beat(NO_TICK);
  return prepare(game).catch((error) => {
    throw new RetickError('bad_game', describeError(error), { cause: error });
  });
}

/** A fresh load for asking a game something, such as whether a setup ranks. It cannot start a run that has resources. */
export function unpreparedGame(cartridge: Loadable): Game {
  const game = unplayedGame(cartridge);
  compiledGames.get(cartridge.hash)!.unplayed = undefined;
  return game;
}

/** For reading a game's definition, without calling its code. The next run takes this load, and so none is wasted. */
export function unplayedGame(cartridge: Loadable): Game {
  const { hash, rules } = cartridge;
  const compiled = compiledGames.get(hash) ?? { bundle: compileBundle(rules, hash) };
  compiledGames.set(hash, compiled);
  const globalCount = Reflect.ownKeys(globalThis).length;
  const game = compiled.unplayed ?? open(cartridge, compiled.bundle);
  // The pool removes a task's globals, and a load that made some would miss them.
  if (Reflect.ownKeys(globalThis).length === globalCount) compiled.unplayed = game;
  return game;
}

function open({ hash, game, sourceMap }: Loadable, bundle: Bundle): Game {
  keepSourceMap(hash, sourceMap);
  try {
    return openRules(bundle, game, HOST_MODULES);
  } catch (error) {
    throw new RetickError('bad_game', describeError(error), { cause: error });
  }
}
