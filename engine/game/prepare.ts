import { messageOf, RetickError } from '../base/errors.ts';
import { oneLine } from '../base/text.ts';
import type { Game } from './game.ts';
import { LiveResources } from './live-resources.ts';
import { READY } from './ready.ts';
import type { Resource } from './resource.ts';

const preparations = new WeakMap<Resource, unknown>();

/**
 * Waits for the `prepare` of each of a game's resources, in order. Each runs once, however often this is called.
 *
 * @example const { ok } = verify(await prepare(game), replay)
 */
export async function prepare<World>(game: Game<World>): Promise<Game<World>> {
  const { id, resources } = game;
  if (!resources) return game;
  for (const [name, resource] of Object.entries(resources)) {
    try {
      if (!preparations.has(resource)) preparations.set(resource, resource.prepare?.());
      await preparations.get(resource);
    } catch (cause) {
      preparations.delete(resource);
      const message = `${id} failed to load: resources.${name}.prepare: ${oneLine(messageOf(cause))}`;
      throw new RetickError('bad_game', message, { cause });
    }
  }
  READY.set(resources, LiveResources);
  return game;
}

/** Spares the caller an `await` where there is nothing to wait for. */
export function prepareIfInstant({ resources }: Game): void {
  if (resources && !Object.values(resources).some(({ prepare }) => prepare)) READY.set(resources, LiveResources);
}
