import { type CheckRules, checkTree } from '../base/check.ts';
import { RuleError } from '../base/errors.ts';
import type { Game } from '../game/game.ts';

/** Throws a `RuleError` unless the world may stand in a state. Returns its objects. */
export function checkWorld(game: Game, tick: number, world: unknown, rules: CheckRules): Set<object> {
  try {
    return checkTree(world, 'world', rules);
  } catch (error) {
    throw new RuleError(game.id, tick, error);
  }
}
