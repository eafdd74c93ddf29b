import { compileGame } from './compile-game.ts';
import { engineOf } from './engine.ts';
import type { Game, GameDefinition } from './game.ts';
import { prepareIfInstant } from './prepare.ts';

/**
 * Checks a game's definition and fills in its defaults. Make the result the module's default export.
 * TypeScript infers the world's type from `init`, so put it before the other functions.
 *
 * @example
 * export default defineGame({
 *   id: 'climb',
 *   version: 1,
 *   input: { buttons: ['up'] },
 *   init: () => ({ height: 0 }),
 *   tick(world, { inputs }) {
 *     if (inputs[0].up) world.height += 1;
 *   },
 *   outcome: (world) => ({ score: world.height, over: world.height >= 100 }),
 * });
 */
export function defineGame<
  World extends object,
  const Button extends string = never,
  const Axis extends string = never,
  Setup = Record<string, unknown>,
  Charts = unknown,
  Resources = unknown,
  ResourceName extends string = never,
  OnlyResource = unknown,
>(definition: GameDefinition<World, Button, Axis, Setup, Charts, Resources, ResourceName, OnlyResource>): Game<World> {
  const game = compileGame(definition as unknown as GameDefinition<World, Button, Axis, Setup, Charts>);
  for (const chart of Object.values(game.machines)) engineOf().statecharts.admit(chart);
  prepareIfInstant(game);
  return game;
}
