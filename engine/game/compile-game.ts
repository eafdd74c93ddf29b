import { withDefaults } from '../base/defaults.ts';
import { listChoices, quote, RetickError } from '../base/errors.ts';
import { copy, isTree, type Tree } from '../base/json.ts';
import { closedObject, findMismatch, type JsonSchema } from '../base/schema.ts';
import { assembleGame } from './assemble-game.ts';
import { findLayoutFault, SHARED_FIELDS } from './fields.ts';
import { CHECKER, type Game, type GameDefinition, type Inheritance } from './game.ts';
import { randomBot } from './random-bot.ts';

const TICKS = { type: 'integer', minimum: 1 };
const DATA_SCHEMA = {
  type: 'object',
  required: ['id', 'version', 'input'],
  properties: {
    id: SHARED_FIELDS.game,
    version: SHARED_FIELDS.version,
    title: { type: 'string' },
    description: { type: 'string' },
    players: {},
    tickRate: SHARED_FIELDS.tickRate,
    milestones: { type: 'array', items: { type: 'string' } },
    input: {
      type: 'object',
      additionalProperties: false,
      properties: {
        buttons: SHARED_FIELDS.buttons,
        axes: SHARED_FIELDS.axes,
        bindings: { type: 'array' },
        repeat: { type: 'object', additionalProperties: closedObject({ delayTicks: TICKS, intervalTicks: TICKS }) },
      },
    },
  },
};
const SEATS_SCHEMA = closedObject({ min: SHARED_FIELDS.players, max: SHARED_FIELDS.players });
const DATA_KEYS = Object.keys(DATA_SCHEMA.properties);
const REQUIRED_FUNCTIONS = ['init', 'tick', 'outcome'];
const PRESENCE_FUNCTIONS = ['onJoin', 'onLeave'];
const FUNCTIONS_OF_ENTRIES = { commands: ['run'], moves: ['run'], resources: ['create', 'save', 'load'] };
const OTHER_KEYS = [
  'setup',
  'types',
  'resources',
  'machines',
  'commands',
  'moves',
  'bots',
  'invariants',
  'inherit',
  'idle',
  'ranked',
];

/**
 * `defineGame` as a cartridge gets it. A cartridge must load for its old replays even if the newest engine refuses one of
 * its machines, so that refusal comes when a new run starts.
 */
export function compileGame<World, Button extends string, Axis extends string, Setup, Charts>(
  definition: GameDefinition<World, Button, Axis, Setup, Charts>,
): Game<World> {
  const fault = findFault(definition as unknown as Tree);
  if (fault) throw new RetickError('bad_game', `defineGame(${quote(definition?.id)}): ${fault}`);
  const { buttons = [], axes = {} } = definition.input;
  const { setup = {}, inherit, ranked = hasNothingSwitchedOn(setup) } = definition as unknown as Partial<Game>;
  const whole = {
    ...definition,
    bots: { random: randomBot({ buttons, axes }), ...definition.bots },
    // These get copies, since a host goes on to store or play what it hands them.
    ranked: (given: Tree) => ranked.call(game, copy(given)),
    ...(inherit && { inherit: givenCopies(inherit) }),
  };
  const game: Game<World> = assembleGame(whole as unknown as typeof definition, findMismatch);
  return game;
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

function findFault(definition: Tree): string | undefined {
  if (!isTree(definition)) return 'It takes one object.';
  const known = [...DATA_KEYS, ...REQUIRED_FUNCTIONS, ...OTHER_KEYS, ...PRESENCE_FUNCTIONS];
  const isSpreadGame = CHECKER in definition;
  const unknown = Object.keys(definition).find((key) => !known.includes(key) && !(isSpreadGame && key === 'seats'));
  if (unknown === 'view') return 'A view is a file of its own: NAME.view.ts beside NAME.ts, or view.ts beside game.ts.';
  if (unknown) return `${quote(unknown)} is not a known key. Known keys: ${listChoices(known)}.`;
  const missing = [...REQUIRED_FUNCTIONS, ...PRESENCE_FUNCTIONS.filter((key) => definition[key] !== undefined)].find(
    (key) => typeof definition[key] !== 'function',
  );
  if (missing) return `${missing} must be a function.`;
  for (const [list, keys] of Object.entries(FUNCTIONS_OF_ENTRIES)) {
    for (const [name, entry] of Object.entries(definition[list] ?? {})) {
      const bad = keys.find((key) => typeof entry?.[key] !== 'function');
      if (bad) return `${list}.${name}.${bad} must be a function.`;
    }
  }
  const data = JSON.parse(JSON.stringify(Object.fromEntries(DATA_KEYS.map((key) => [key, definition[key]]))));
  return (
    findMismatch(DATA_SCHEMA, data, '') ??
    findSeatsFault(data.players) ??
    findLayoutFault({ buttons: [], axes: {}, ...data.input })
  );
}

function findSeatsFault(players: unknown = 1): string | undefined {
  if (!isTree(players)) return findMismatch(SHARED_FIELDS.players, players, 'players');
  const isEmpty = Number(players.min) > Number(players.max);
  return findMismatch(SEATS_SCHEMA, players, 'players') ?? (isEmpty ? 'players has a min above its max.' : undefined);
}
