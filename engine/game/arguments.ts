import { checkTree, STORED } from '../base/check.ts';
import { withDefaults } from '../base/defaults.ts';
import { listChoices, messageOf, quote, RetickError } from '../base/errors.ts';
import { isTree, sortKeys, type Tree } from '../base/json.ts';
import { type Engine, engineOf } from './engine.ts';
import { CHECKER, type CommandDefinition, type Game } from './game.ts';
import { describeStranger, isPlayer } from './input.ts';
import { isPresence } from './presence.ts';
import { type Command, isMove } from './state.ts';

const ANY_SETUP = { type: 'object' };
const STATUS = { title: 'status', enum: ['here', 'late', 'away'] };

/** All that checking a command or a move needs of a game. A relay has this much without the game's code. */
export interface CommandRules
  extends Pick<Game, 'id' | typeof CHECKER>,
    Readonly<Record<'commands' | 'moves', Readonly<Record<string, Pick<CommandDefinition, 'args'>>>>> {}

export function checkSeed(seed: number): void {
  if (typeof seed === 'number' && seed >>> 0 === seed) return;
  throw new RetickError('bad_usage', `seed must be a whole number from 0 to 4294967295; got ${quote(seed ?? null)}.`);
}

/** The setup that `init` gets and the replay keeps: a checked copy, with sorted keys and the schema's defaults. */
export function completeSetup(game: Game, given: unknown, engine: Engine = engineOf()): Tree {
  const refuse = (mismatch: string | undefined): void => {
    if (mismatch) throw new RetickError('bad_setup', `${game.id} refuses this setup: ${mismatch}`);
  };
  if (engine.isExact) refuse(findUnstorable(given, 'setup'));
  const setup = engine.isExact ? withDefaults(game.setup, given) : sortKeys(given);
  refuse(game[CHECKER](isTree(setup) ? game.setup : ANY_SETUP, setup, 'setup'));
  return setup as Tree;
}

/** Refuses a command or a move that the game does not have, or not with these arguments or for this player. */
export function checkCommand(game: CommandRules, command: Command, tick: number, players: number): void {
  const { name, args } = command;
  const kind = isMove(command) ? 'move' : 'command';
  const mismatch =
    isMove(command) && !isPlayer(command.player, players)
      ? `it ${describeStranger(command.player, players, 'this run')}.`
      : (findUnstorable(args, 'args') ?? findCommandMismatch(game, kind, { name, args: sortKeys(args) }, players));
  if (mismatch)
    throw new RetickError(`bad_${kind}`, `${game.id} refuses the ${kind} ${quote(name)} at tick ${tick}: ${mismatch}`, {
      cause: mismatch,
    });
}

/** Without schemas any arguments pass, but a `run` that names only the world and the context has no use for them. */
export function takesNoArguments({ args, run }: Game['commands' | 'moves'][string]): boolean {
  return args ? args.length === 0 : run.length <= 2;
}

/** Says what JSON would alter, so that a replay could not play what was played. */
function findUnstorable(value: unknown, name: string): string | undefined {
  try {
    checkTree(value, name, STORED);
    return undefined;
  } catch (error) {
    return messageOf(error);
  }
}

function findCommandMismatch(
  game: CommandRules,
  kind: 'command' | 'move',
  command: Command,
  players: number,
): string | undefined {
  const known = game[`${kind}s`];
  const { name, args } = command;
  const isBuiltIn = kind === 'command' && isPresence(command);
  if (!isBuiltIn && !Object.hasOwn(known, name)) return `its ${kind}s are ${listChoices(Object.keys(known))}.`;
  const schemas = isBuiltIn
    ? [{ title: 'player', type: 'integer', minimum: 0, maximum: players - 1 }, STATUS]
    : known[name]!.args;
  if (!schemas) return undefined;
  const titles = schemas.map((schema, index) => String(schema.title ?? `args[${index}]`));
  const mismatch = schemas
    .slice(0, args.length)
    .map((schema, index) => game[CHECKER](schema, args[index], titles[index]!))
    .find(Boolean);
  if (mismatch || args.length === schemas.length) return mismatch;
  return `its arguments are ${listChoices(titles)}; got ${args.length}.`;
}
