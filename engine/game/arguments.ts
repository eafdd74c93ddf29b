import { listChoices, quote, RetickError } from '../base/errors.ts';
import { findMismatch } from '../base/schema.ts';
import type { Game } from './game.ts';
import type { Command } from './state.ts';

const SEED_SCHEMA = { type: 'integer', minimum: 0, maximum: 4_294_967_295 };
const ANY_SETUP = { type: 'object' };

export function checkSeed(seed: number): void {
  const mismatch = findMismatch(SEED_SCHEMA, seed ?? null, 'seed');
  if (mismatch) throw new RetickError('bad_usage', mismatch);
}

export function checkSetup(game: Game, setup: unknown): void {
  const mismatch = findMismatch(ANY_SETUP, setup, 'setup') ?? findMismatch(game.setup, setup, 'setup');
  if (mismatch) throw new RetickError('bad_setup', `${game.id} refuses this setup: ${mismatch}`);
}

export function checkCommand(game: Game, { name, args }: Command, tick: number): void {
  const mismatch = findCommandMismatch(game, name, args);
  if (mismatch)
    throw new RetickError('bad_command', `${game.id} refuses the command ${quote(name)} at tick ${tick}: ${mismatch}`);
}

function findCommandMismatch(game: Game, name: string, args: readonly unknown[]): string | undefined {
  if (!Object.hasOwn(game.commands, name)) return `its commands are ${listChoices(Object.keys(game.commands))}.`;
  const schemas = game.commands[name]!.args;
  if (!schemas) return undefined;
  const titles = schemas.map((schema, index) => String(schema.title ?? `args[${index}]`));
  const mismatch = schemas
    .slice(0, args.length)
    .map((schema, index) => findMismatch(schema, args[index], titles[index]!))
    .find(Boolean);
  if (mismatch || args.length === schemas.length) return mismatch;
  return `its arguments are ${listChoices(titles)}; got ${args.length}.`;
}
