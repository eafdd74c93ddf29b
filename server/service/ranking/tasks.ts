// The rules that need a replay's inputs or the game's own code. They run in the pool, never on the main thread.
import { isDeepStrictEqual } from 'node:util';
import { RetickError } from '../../../engine/base/index.ts';
import { completeSetup, type Game, type PastRun, usesCommands } from '../../../engine/game/index.ts';
import { decodeReplay, digestOf, logBetween, type Replay } from '../../../engine/replay/index.ts';
import type { Cartridge } from '../../cartridges/cartridge.ts';
import { unpreparedGame } from '../../cartridges/load.ts';
import { describeError } from '../../cartridges/places.ts';
import { defineTask, type Task } from '../../pool/task.ts';
import { UNRANKED } from './unranked.ts';

/** What the replay's own contents say about its rank. */
export interface Eligibility {
  readonly unranked: string | null;
  /** For a game that inherits: the run's setup, and the digests of the earlier runs that the setup names. */
  readonly inherited: { readonly setup: Replay['setup']; readonly sources: readonly string[] } | undefined;
}

export interface InheritanceInput {
  readonly cartridge: Cartridge;
  readonly setup: Replay['setup'];
  readonly runs: readonly PastRun[];
}

/** All that is known of a run before it is played. */
export interface Start {
  readonly setup: Replay['setup'];
  readonly usesCommands: boolean;
}

/** Call it in the task that verifies the replay, which has the game and the decoded replay at hand. */
export function eligibilityOf(game: Game, replay: Replay): Eligibility {
  const { unranked, inherited } = judgeStart(game, { setup: replay.setup, usesCommands: usesCommands(replay) });
  return { unranked: unranked ?? (hasRewrittenPast(replay) ? UNRANKED.takeOver : null), inherited };
}

export const startTask: Task<Start & { readonly cartridge: Cartridge }, Eligibility> = defineTask(
  import.meta.url,
  'startTask',
  ({ cartridge, ...start }) => {
    const game = unpreparedGame(cartridge);
    return judgeStart(game, { ...start, setup: completeSetup(game, start.setup) });
  },
);

/** Whether the setup inherits exactly what the game would give a player who had made these runs. */
export const inheritsTask: Task<InheritanceInput, boolean> = defineTask(import.meta.url, 'inheritsTask', (input) => {
  const { setup, runs } = input;
  const game = unpreparedGame(input.cartridge);
  const derive = (from: readonly PastRun[]) =>
    JSON.parse(askGame(game, () => JSON.stringify(game.inherit!.setup(from))));
  const [derived, empty] = [derive(runs), derive([])];
  const isLeftOut = (key: string): boolean => !Object.hasOwn(setup, key) && isDeepStrictEqual(derived[key], empty[key]);
  return Object.keys(derived).every((key) => isLeftOut(key) || isDeepStrictEqual(derived[key], setup[key]));
});

/** A replay that has just been deleted has neither file nor digest. */
export const digestTask: Task<Uint8Array | undefined, string | undefined> = defineTask(
  import.meta.url,
  'digestTask',
  (file) => file && digestOf(decodeReplay(file).replay),
);

function judgeStart(game: Game, start: Start): Eligibility {
  const { setup } = start;
  return askGame(game, () => ({
    unranked: start.usesCommands ? UNRANKED.commands : game.ranked(setup) ? null : UNRANKED.setup,
    inherited: game.inherit && { setup, sources: [...game.inherit.sources(setup)] },
  }));
}

/** A resumed run must really begin with the inputs and moves of the run that it names. */
function hasRewrittenPast(replay: Replay): boolean {
  if (!replay.parent) return false;
  const { digest, tick } = replay.parent;
  return digestOf({ ...replay, ticks: tick, ...logBetween(replay, 0, tick) }) !== digest;
}

function askGame<Answer>(game: Game, ask: () => Answer): Answer {
  try {
    return ask();
  } catch (error) {
    throw new RetickError('bad_game', `${game.id} failed to judge this setup: ${describeError(error)}`);
  }
}
