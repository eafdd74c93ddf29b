import { findMismatch, isTree, type JsonSchema, type Tree } from '../../../engine/base/index.ts';
import { type Command, type Game, NO_COMMANDS, presenceCommand, sampleValue } from '../../../engine/game/index.ts';
import type { Random } from '../../../engine/numbers/index.ts';
import type { Script } from '../../../engine/replay/index.ts';
import type { Simulation } from '../../../engine/tick/index.ts';

const SIMPLE_TYPES = ['boolean', 'integer', 'number'];
const SECONDS_BETWEEN_COMMANDS = 6;
const SECONDS_BETWEEN_PRESENCE = 3;

/** A script of no ticks, with a seed and a setup. The setup has the `given` fields. */
export function sampleStart(game: Game, random: Random, varied: boolean, given: Tree = {}): Script {
  const sampled = { ...sampleSetup(game.setup, random, varied), ...given };
  const setup = findMismatch(game.setup, sampled, '') ? given : sampled;
  return { game: game.id, seed: random.int(0, 0xffff_ffff), setup, ticks: 0, inputs: [], commands: [] };
}

/** One tick's commands. Only those with schemas for their arguments are sent: for others, nothing says what to pass. */
export function sampleCommands(game: Game, random: Random): readonly Command[] {
  if (!random.chance(1 / (SECONDS_BETWEEN_COMMANDS * game.tickRate))) return NO_COMMANDS;
  const commands = Object.entries(game.commands).flatMap(([name, definition]) => {
    const args = definition.args?.map((schema) => sampleSimple(schema, random));
    return args && !args.includes(undefined) ? [{ name, args }] : [];
  });
  return commands.length > 0 ? [random.pick(commands)] : NO_COMMANDS;
}

/** Now and then a player goes away or comes back, as in an online match, if the rules listen for that. */
export function samplePresence({ game, players, tick }: Simulation, random: Random): readonly Command[] {
  if (players === 1 || !(game.onLeave || game.onJoin)) return NO_COMMANDS;
  if (!random.chance(1 / (SECONDS_BETWEEN_PRESENCE * game.tickRate))) return NO_COMMANDS;
  const status = random.pick(['here', 'away'] as const);
  return [presenceCommand({ tick: tick + 1, player: random.int(0, players - 1), status })];
}

/**
 * A random value for an enum, boolean or number schema. Any other schema gives its default, or undefined: unlike a
 * move's, the text in a setup or a command is the author's, and often has to be a name that the game knows.
 */
function sampleSimple(schema: JsonSchema, random: Random): unknown {
  if (schema.enum || SIMPLE_TYPES.includes(String(schema.type))) return sampleValue(schema, random);
  return schema.default === undefined || findMismatch(schema, schema.default, '') ? undefined : schema.default;
}

/** A setup with the required fields and, if `varied`, about half of the others. */
function sampleSetup(schema: JsonSchema, random: Random, varied: boolean): Tree {
  const required = Array.isArray(schema.required) ? schema.required : [];
  const setup: Tree = {};
  for (const [name, field] of Object.entries(isTree(schema.properties) ? schema.properties : {})) {
    const isWanted = required.includes(name) || (varied && random.chance(0.5));
    const value = isWanted && isTree(field) ? sampleSimple(field, random) : undefined;
    if (value !== undefined) setup[name] = value;
  }
  return setup;
}
