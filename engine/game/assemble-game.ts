import { isTree, sortKeys } from '../base/json.ts';
import { CHECKER, type Game, type GameDefinition, type SchemaChecker } from './game.ts';
import { compileChart } from './statechart/chart.ts';

const definedGames = new WeakSet<object>();

/** Fills in the defaults that playing needs, in a definition that has been checked. */
export function assembleGame<World, Button extends string, Axis extends string, Setup, Charts>(
  definition: GameDefinition<World, Button, Axis, Setup, Charts>,
  checker: SchemaChecker,
): Game<World> {
  const { buttons = [], axes = {}, bindings = [], repeat } = definition.input;
  const input = { buttons, axes, bindings, ...(repeat && { repeat: sortKeys(repeat) }) };
  const { players = 1, seats: spread } = definition as typeof definition & Partial<Pick<Game, 'seats'>>;
  // A game that is spread into a new definition keeps its range.
  const seats = isTree(players) ? players : spread?.min === players ? spread : { min: players, max: players };
  const machines = Object.entries(definition.machines ?? {}).map(([name, machine]) => [
    name,
    compileChart(name, machine),
  ]);
  // The platform handles every game alike, so the definition's own types end here.
  const game: Game<World> = Object.freeze({
    ...definition,
    title: definition.title ?? definition.id,
    description: definition.description ?? '',
    players: seats.min,
    seats,
    tickRate: definition.tickRate ?? 60,
    input,
    setup: definition.setup ?? { type: 'object' },
    [CHECKER]: checker,
    machines: Object.fromEntries(machines),
    resources: Object.keys(definition.resources ?? {}).length > 0 ? definition.resources : undefined,
    commands: definition.commands ?? {},
    moves: definition.moves ?? {},
    bots: definition.bots ?? {},
    invariants: definition.invariants ?? {},
    milestones: definition.milestones ?? [],
    idle: definition.idle ?? (() => false),
  }) as unknown as Game<World>;
  definedGames.add(game);
  return game;
}

export function isGame(value: unknown): value is Game {
  return isTree(value) && definedGames.has(value);
}
