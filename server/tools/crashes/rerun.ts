// Tells whether some code has fixed a replay's crash.
import { RetickError } from '../../../engine/base/index.ts';
import type { Cartridge } from '../../cartridges/cartridge.ts';
import { NoChromiumError } from '../../headless/chromium.ts';
import { type RunOptions, StoppedError, type TaskRunner } from '../../pool/pool.ts';
import { type Crash, type Thrown, thrownByStop } from './crash.ts';
import { gistOf, shownMessage } from './message.ts';
import { type Rerun, rerunMountedTask, rerunPageTask, rerunRulesTask, rerunViewTask } from './rerun-tasks.ts';

export type KnownCrash = Pick<Crash, 'kind' | 'tick' | 'message'>;

export type Prospect =
  | { readonly result: 'fixed' }
  /** `isSame` is false if the run now crashes in another way. */
  | { readonly result: 'crashes'; readonly tick: number; readonly message: string; readonly isSame: boolean }
  | { readonly result: 'unknown'; readonly reason: string };

export interface CrashedRun {
  readonly file: Uint8Array;
  readonly crash: KnownCrash;
  readonly limits: RunOptions;
}

const NOT_REPEATED =
  "It does not crash here under its own code either, so it may need the player's browser or your own page.";

/** Plays it under this code alone. */
export async function rerun(pool: TaskRunner, cartridge: Cartridge, run: CrashedRun): Promise<Prospect> {
  const { file, crash, limits } = run;
  let thrown: Thrown[];
  try {
    thrown = await play(pool, crash, { cartridge, file, tick: crash.tick }, limits);
  } catch (error) {
    if (!(error instanceof RetickError || error instanceof NoChromiumError)) throw error;
    if (!(error instanceof StoppedError)) return { result: 'unknown', reason: error.message };
    thrown = [thrownByStop(crash.kind, error)];
  }
  const same = thrown.find(({ message }) => bareGist(message) === bareGist(crash.message));
  // A page goes on after an error, so its other errors are no reason to doubt the fix.
  const found =
    same ?? thrown.find(({ kind, message }) => kind !== 'page' || message.startsWith('The game was stopped'));
  if (!found) return { result: 'fixed' };
  return { result: 'crashes', tick: found.tick, message: shownMessage(found.message), isSame: found === same };
}

/** Why a rerun can say nothing about this crash, if it cannot. One that a browser reported must first be seen here. */
export async function findDoubt(pool: TaskRunner, own: Cartridge, run: CrashedRun): Promise<string | undefined> {
  if (run.crash.kind === 'rules') return undefined;
  const before = await rerun(pool, own, run);
  if (before.result === 'unknown') return before.reason;
  return before.result === 'crashes' && before.isSame ? undefined : NOT_REPEATED;
}

async function play(pool: TaskRunner, { kind }: KnownCrash, input: Rerun, limits: RunOptions): Promise<Thrown[]> {
  if (kind === 'rules') return pool.run(rerunRulesTask, input, limits);
  if (kind === 'page') return pool.run(rerunPageTask, input, limits);
  if (input.cartridge.view === null) throw new RetickError('bad_game', 'This code has no view.');
  return (await pool.run(rerunViewTask, input, limits)) ?? pool.run(rerunMountedTask, input, limits);
}

/** A mounted view's failure is read from the screen, which leaves out the error's class. */
function bareGist(message: string): string {
  return gistOf(message.replace(/^(Uncaught )?\w*Error: /, ''));
}
