import { listChoices, quote, RetickError } from '../base/errors.ts';
import { isTree, type Tree } from '../base/json.ts';
import { findMismatch } from '../base/schema.ts';
import { findLayoutFault, SHARED_FIELDS } from './fields.ts';
import type { Game, GameDefinition } from './game.ts';
import { randomBot } from './random-bot.ts';
import { compileChart } from './statechart/chart.ts';

const DATA_SCHEMA = {
  type: 'object',
  required: ['id', 'version', 'input'],
  properties: {
    id: SHARED_FIELDS.game,
    version: SHARED_FIELDS.version,
    title: { type: 'string' },
    description: { type: 'string' },
    players: SHARED_FIELDS.players,
    tickRate: SHARED_FIELDS.tickRate,
    milestones: { type: 'array', items: { type: 'string' } },
    input: {
      type: 'object',
      additionalProperties: false,
      properties: { buttons: SHARED_FIELDS.buttons, axes: SHARED_FIELDS.axes, bindings: { type: 'array' } },
    },
  },
};
const DATA_KEYS = Object.keys(DATA_SCHEMA.properties);
const REQUIRED_FUNCTIONS = ['init', 'tick', 'outcome'];
const OTHER_KEYS = ['setup', 'types', 'machines', 'commands', 'bots', 'invariants', 'inherit', 'idle', 'ranked'];

const definedGames = new WeakSet<object>();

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
>(definition: GameDefinition<World, Button, Axis, Setup, Charts>): Game<World> {
  const fault = findFault(definition as unknown as Tree);
  if (fault) throw new RetickError('bad_game', `defineGame(${quote(definition?.id)}): ${fault}`);
  const { buttons = [], axes = {}, bindings = [] } = definition.input;
  const input = { buttons, axes, bindings };
  const machines = Object.entries(definition.machines ?? {}).map(([name, machine]) => [
    name,
    compileChart(name, machine),
  ]);
  // The platform handles every game alike, so the definition's own types end here.
  const game = Object.freeze({
    ...definition,
    title: definition.title ?? definition.id,
    description: definition.description ?? '',
    players: definition.players ?? 1,
    tickRate: definition.tickRate ?? 60,
    input,
    setup: definition.setup ?? { type: 'object' },
    machines: Object.fromEntries(machines),
    commands: definition.commands ?? {},
    bots: { random: randomBot(input), ...definition.bots },
    invariants: definition.invariants ?? {},
    milestones: definition.milestones ?? [],
    idle: definition.idle ?? (() => false),
    ranked: definition.ranked ?? ((setup: Tree) => Object.values(setup).every((value) => value === false)),
  }) as unknown as Game<World>;
  definedGames.add(game);
  return game;
}

export function isGame(value: unknown): value is Game {
  return isTree(value) && definedGames.has(value);
}

function findFault(definition: Tree): string | undefined {
  if (!isTree(definition)) return 'It takes one object.';
  const known = [...DATA_KEYS, ...REQUIRED_FUNCTIONS, ...OTHER_KEYS];
  const unknown = Object.keys(definition).find((key) => !known.includes(key));
  if (unknown === 'view') return 'A view is a file of its own: NAME.view.ts beside NAME.ts, or view.ts beside game.ts.';
  if (unknown) return `${quote(unknown)} is not a known key. Known keys: ${listChoices(known)}.`;
  const missing = REQUIRED_FUNCTIONS.find((key) => typeof definition[key] !== 'function');
  if (missing) return `${missing} must be a function.`;
  const commands = Object.entries(definition.commands ?? {});
  const [badCommand] = commands.find(([, command]) => typeof command?.run !== 'function') ?? [];
  if (badCommand) return `commands.${badCommand}.run must be a function.`;
  const data = JSON.parse(JSON.stringify(Object.fromEntries(DATA_KEYS.map((key) => [key, definition[key]]))));
  return findMismatch(DATA_SCHEMA, data, '') ?? findLayoutFault({ buttons: [], axes: {}, ...data.input });
}
