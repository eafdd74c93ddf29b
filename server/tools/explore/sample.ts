import { findMismatch, isTree, type JsonSchema, type Tree } from '../../../engine/base/index.ts';
import { type Command, type Game, NO_COMMANDS } from '../../../engine/game/index.ts';
import type { Random } from '../../../engine/numbers/index.ts';
import type { Script } from '../../../engine/replay/index.ts';

const OPEN_RANGE = 100;
const SECONDS_BETWEEN_COMMANDS = 6;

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
    const args = definition.args?.map((schema) => sampleValue(schema, random));
    return args && !args.includes(undefined) ? [{ name, args }] : [];
  });
  return commands.length > 0 ? [random.pick(commands)] : NO_COMMANDS;
}

/** A random value for an enum, boolean or number schema. Any other schema gives its default, or undefined. */
function sampleValue(schema: JsonSchema, random: Random): unknown {
  const value = draw(schema, random);
  return value === undefined || findMismatch(schema, value, '') ? undefined : value;
}

/** A setup with the required fields and, if `varied`, about half of the others. */
function sampleSetup(schema: JsonSchema, random: Random, varied: boolean): Tree {
  const required = Array.isArray(schema.required) ? schema.required : [];
  const setup: Tree = {};
  for (const [name, field] of Object.entries(isTree(schema.properties) ? schema.properties : {})) {
    const isWanted = required.includes(name) || (varied && random.chance(0.5));
    const value = isWanted && isTree(field) ? sampleValue(field, random) : undefined;
    if (value !== undefined) setup[name] = value;
  }
  return setup;
}

function draw(schema: JsonSchema, random: Random): unknown {
  if (Array.isArray(schema.enum)) return random.pick(schema.enum);
  if (schema.type === 'boolean') return random.chance(0.5);
  if (schema.type !== 'integer' && schema.type !== 'number') return schema.default;
  const min = Math.ceil(Number(schema.minimum ?? Math.min(0, Number(schema.maximum ?? 0))));
  const max = Math.floor(Number(schema.maximum ?? min + OPEN_RANGE));
  // Bugs are most common at the ends of a range.
  return min <= max ? random.pick([min, max, random.int(min, max), random.int(min, max)]) : schema.minimum;
}
