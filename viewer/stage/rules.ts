import { openRules } from '../../engine/cartridge.ts';
import type { Game } from '../../engine/game.ts';
import { importBundle } from './cartridge.ts';

/** Loads a cartridge's rules into this thread. */
export async function loadRules(url: string): Promise<Game> {
  return openRules(await importBundle(url), 'The game');
}
