import { withDefaults } from '../base/defaults.ts';
import { copy, isTree, sortKeys, type Tree } from '../base/json.ts';
import type { JsonSchema } from '../base/schema.ts';
import type { Game, GameDefinition, Inheritance } from './game.ts';
import { compileChart } from './statechart/chart.ts';

const definedGames = new WeakSet<object>();

/** Fills in the defaults of a definition that has been checked. */
export function assembleGame<World, Button extends string, Axis extends string, Setup, Charts>(
  definition: GameDefinition<World, Button, Axis, Setup, Charts>,
  findMismatch: Game['findMismatch'],
): Game<World> {
  const { buttons = [], axes = {}, bindings = [], repeat } = definition.input;
  const input = { buttons, axes, bindings, ...(repeat && { repeat: sortKeys(repeat) }) };
  const {
    setup = { type: 'object' },
    inherit,
    ranked = hasNothingSwitchedOn(setup),
  } = definition as unknown as Partial<Game>;
  const machines = Object.entries(definition.machines ?? {}).map(([name, machine]) => [
    name,
    compileChart(name, machine),
  ]);
  // The platform handles every game alike, so the definition's own types end here.
  const game: Game<World> = Object.freeze({
    ...definition,
    title: definition.title ?? definition.id,
    description: definition.description ?? '',
    players: definition.players ?? 1,
    tickRate: definition.tickRate ?? 60,
    input,
    setup,
    findMismatch,
    machines: Object.fromEntries(machines),
    resources: Object.keys(definition.resources ?? {}).length > 0 ? definition.resources : undefined,
    commands: definition.commands ?? {},
    moves: definition.moves ?? {},
    bots: definition.bots ?? {},
    invariants: definition.invariants ?? {},
    milestones: definition.milestones ?? [],
    idle: definition.idle ?? (() => false),
    // These get copies, since a host goes on to store or play what it hands them.
    ranked: (given: Tree) => ranked.call(game, copy(given)),
    ...(inherit && { inherit: givenCopies(inherit) }),
  }) as unknown as Game<World>;
  definedGames.add(game);
  return game;
}

export function isGame(value: unknown): value is Game {
  return isTree(value) && definedGames.has(value);
}

/** What the schema's defaults switch on does not count. */
function hasNothingSwitchedOn(schema: JsonSchema): Game['ranked'] {
  return (setup) => {
    const usual: Tree = withDefaults(schema, {});
    const isUsual = (key: string): boolean => JSON.stringify(setup[key]) === JSON.stringify(usual[key]);
    return Object.keys(setup).every((key) => setup[key] === false || isUsual(key));
  };
}

function givenCopies(inherit: Inheritance): Inheritance {
  return { setup: (runs) => inherit.setup(copy(runs)), sources: (setup) => inherit.sources(copy(setup)) };
}
