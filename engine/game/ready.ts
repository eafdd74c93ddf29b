// The code that runs resources is reached through this file, so that a viewer fetches it only for a game that has some.
import { RetickError } from '../base/errors.ts';
import type { Game } from './game.ts';
import type { LiveResources, Origin } from './live-resources.ts';

/** By a game's `resources`, once they are prepared. */
export const READY = new WeakMap<object, typeof LiveResources>();

/** Makes the resources of a new run, or loads those of a state. Undefined for a game that has none. */
export function openResources(game: Game, tick: number, origin: Origin): LiveResources | undefined {
  if (!game.resources) return undefined;
  const Live = READY.get(game.resources);
  if (Live) return new Live(game, tick, origin);
  throw new RetickError('bad_usage', `The resources of ${game.id} are not prepared. First: await prepare(game).`);
}
