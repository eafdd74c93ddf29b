import { isAbsolute, relative } from 'node:path';
import { runInThisContext } from 'node:vm';
import { originalPositionFor, TraceMap } from '@jridgewell/trace-mapping';
import { LRUCache } from 'lru-cache';
import { messageOf, RetickError } from '../../engine/base/index.ts';
import type { Game } from '../../engine/game/index.ts';
import { type Bundle, openRules } from '../../engine/game/index.ts';
import { BUNDLE_PREFIX, type Cartridge } from './cartridge.ts';

type Loadable = Pick<Cartridge, 'hash' | 'game' | 'rules' | 'sourceMap'>;

const STACK_FRAME = /cartridge-([0-9a-f]{64})-\d+\.js:(\d+):(\d+)/g;
const MAX_CACHED_GAMES = 16;

const sourceMaps = new Map<string, string>();
const cachedGames = new LRUCache<string, Game>({ max: MAX_CACHED_GAMES });
let loadCount = 0;

/** Compiles a new copy of a bundle, so that no two loads share module state or JIT optimisations. */
export function compileBundle(code: string, hash: string): Bundle {
  return runInThisContext(code.slice(BUNDLE_PREFIX.length), { filename: `cartridge-${hash}-${loadCount++}.js` });
}

/**
 * A new copy of the game. Load one for `step` and another for the fast mode: code that has run under immer stays
 * slower.
 */
export function loadGame({ hash, game, rules, sourceMap }: Loadable): Game {
  if (sourceMap) sourceMaps.set(hash, sourceMap);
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

/** The author's own `file:line:column` for a place in a loaded cartridge's rules. Lines count from 1, columns from 0. */
export function originalPlace(hash: string, line: number, column: number): string | undefined {
  const sourceMap = sourceMaps.get(hash);
  const place = sourceMap ? originalPositionFor(new TraceMap(sourceMap), { line, column }) : undefined;
  if (!place?.source) return undefined;
  return `${isAbsolute(place.source) ? relative('.', place.source) : place.source}:${place.line}:${place.column + 1}`;
}

/** Where in the author's files an error, or its cause, was thrown. */
export function locateError(error: unknown): string | undefined {
  if (!(error instanceof Error)) return undefined;
  const frames = [...(error.stack ?? '').matchAll(STACK_FRAME)];
  return (
    locateError(error.cause) ??
    frames.map(([, hash, line, column]) => originalPlace(hash!, Number(line), Number(column) - 1)).find(Boolean)
  );
}

/** An error's message on one line, with the author's file and line where there is one. */
export function describeError(error: unknown): string {
  const message = messageOf(error).replace(/\s*\n\s*/g, ' ');
  const place = locateError(error);
  return place && !message.includes(place) ? `${message} (${place})` : message;
}
