import { isDeepStrictEqual } from 'node:util';
import { RetickError } from '../../../engine/base/index.ts';
import type { Game, Outcome, PastRun } from '../../../engine/game/index.ts';
import {
  decodeReplay,
  digestOf,
  encodeReplay,
  entriesBetween,
  type Replay,
  readReplay,
} from '../../../engine/replay/index.ts';
import type { Desync } from '../../../engine/run/index.ts';
import { checkFits, seal, verify } from '../../../engine/run/index.ts';
import type { Cartridge } from '../../cartridges/cartridge.ts';
import { describeError, sharedGame } from '../../cartridges/load.ts';
import { defineTask, type Task } from '../../pool/task.ts';
import { UNRANKED } from '../ranking/unranked.ts';
import { describeFile, type ReadFile } from './read-tasks.ts';

export interface PlayInput {
  readonly cartridge: Cartridge;
  readonly file: Uint8Array;
}

export interface Verification {
  readonly ticks: number;
  readonly outcome: Outcome | null;
  readonly desync: Desync | undefined;
  readonly fault: string | undefined;
  readonly digest: string;
  readonly unranked: string | null;
  /** For a game that inherits: its setup, and the digests of the runs that this claims to follow from. */
  readonly inherited: { readonly setup: Replay['setup']; readonly sources: readonly string[] } | undefined;
  readonly packed: Uint8Array | undefined;
}

export interface InheritanceInput {
  readonly cartridge: Cartridge;
  readonly setup: Replay['setup'];
  readonly runs: readonly PastRun[];
}

export const verifyTask: Task<PlayInput & { pack: boolean }, Verification> = defineTask(
  import.meta.url,
  'verifyTask',
  ({ cartridge, file, pack }) => {
    const game = sharedGame(cartridge);
    const { replay } = decodeReplay(file);
    const { ticks, outcome, desync, fault } = verify(game, replay);
    const { setup } = replay;
    return {
      ticks,
      outcome,
      desync,
      fault: fault && describeError(fault),
      digest: digestOf(replay),
      packed: pack ? encodeReplay(replay) : undefined,
      ...askGame(game, () => ({
        unranked: whyUnranked(game, replay),
        inherited: game.inherit && { setup, sources: [...game.inherit.sources(setup)] },
      })),
    };
  },
);

/** Whether the setup holds just what the game derives from these runs. */
export const inheritsTask: Task<InheritanceInput, boolean> = defineTask(import.meta.url, 'inheritsTask', (input) => {
  const { setup, runs } = input;
  const game = sharedGame(input.cartridge);
  const derived = JSON.parse(askGame(game, () => JSON.stringify(game.inherit!.setup(runs))));
  const isLeftOut = (key: string): boolean => runs.length === 0 && !Object.hasOwn(setup, key);
  return Object.keys(derived).every((key) => isLeftOut(key) || isDeepStrictEqual(derived[key], setup[key]));
});

/** Gives a typed script its checkpoints. Whatever it says of itself, no person played it. */
export const sealTask: Task<PlayInput, ReadFile> = defineTask(import.meta.url, 'sealTask', ({ cartridge, file }) => {
  const script = readReplay(file).replay;
  const playedBy = typeof script.playedBy === 'object' ? script.playedBy : 'script';
  const options = { cartridge: cartridge.hash, checkEveryTick: false };
  const { replay } = seal(sharedGame(cartridge), { ...script, playedBy }, options);
  return describeFile(replay, encodeReplay(replay), false);
});

/** Refuses a file that asks for a button, a command or a setup that the game does not have. It plays no tick. */
export const fitsTask: Task<PlayInput, void> = defineTask(import.meta.url, 'fitsTask', ({ cartridge, file }) =>
  checkFits(sharedGame(cartridge), decodeReplay(file).replay),
);

function whyUnranked(game: Game, replay: Replay): string | null {
  if (replay.commands.length > 0) return UNRANKED.commands;
  if (!game.ranked(replay.setup)) return UNRANKED.setup;
  if (!replay.parent) return null;
  const { digest, tick } = replay.parent;
  const past = { ...replay, ticks: tick, inputs: entriesBetween(replay.inputs, 0, tick) };
  return digestOf(past) === digest ? null : UNRANKED.takeOver;
}

function askGame<Answer>(game: Game, ask: () => Answer): Answer {
  try {
    return ask();
  } catch (error) {
    throw new RetickError('bad_game', `${game.id} failed to judge this setup: ${describeError(error)}`);
  }
}
