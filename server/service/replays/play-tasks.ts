import { type Outcome, seatsOf, usesCommands } from '../../../engine/game/index.ts';
import {
  appendChunks,
  checkpointIndex,
  decodeReplay,
  digestOf,
  encodeReplay,
  type Replay,
  readReplay,
} from '../../../engine/replay/index.ts';
import { checkFits, type Desync, seal, type Verdict, verify } from '../../../engine/run/index.ts';
import { type Cartridge, checkCaptured, isCapturedCartridge } from '../../cartridges/cartridge.ts';
import { freshGame, unplayedGame } from '../../cartridges/load.ts';
import { describeError } from '../../cartridges/places.ts';
import { cartridgeOf, defineTask, type Task } from '../../pool/task.ts';
import { reportedIn, type Thrown, thrownByRules } from '../../tools/crashes/crash.ts';
import { findModuleState } from '../../tools/module-state.ts';
import { type Eligibility, eligibilityOf } from '../ranking/tasks.ts';
import type { Excerpt } from '../store/chunks.ts';
import type { NewKeyframes, StoredKeyframe } from '../store/keyframes.ts';
import { KeyframeMaker, readKeyframe } from './keyframe-maker.ts';
import { describeFile, type ReadFile } from './read-tasks.ts';

export interface PlayInput {
  readonly cartridge: Cartridge;
  readonly file: Uint8Array;
}

export interface VerifyInput extends PlayInput {
  /** The ticks up to it have been verified. */
  readonly from?: StoredKeyframe | undefined;
}

export interface KeyframesInput extends Omit<VerifyInput, 'file'>, Excerpt {}

export interface Verification {
  readonly ticks: number;
  /** The seats that were played. A game with a fixed number overrules the file's. */
  readonly players?: number;
  readonly outcome: Outcome | null;
  /** A captured game's names its likely cause. */
  readonly desync: (Desync & { readonly cause?: string }) | undefined;
  readonly fault: string | undefined;
  /** The fault once more, and what the file reports. */
  readonly thrown: readonly Thrown[];
  /** Set if the game keeps state in its modules. Even a run that verifies then shows wrong states after a seek. */
  readonly moduleState: string | undefined;
  readonly digest: string;
  readonly eligibility: Eligibility;
  readonly made: NewKeyframes;
  /** It began at a keyframe and found bad news, for which the keyframe may be to blame. */
  readonly isDoubtful?: boolean;
}

export const DEAD_END: NewKeyframes = { keyframes: [], isDeadEnd: true };

/** What follows a desync only gives the run an outcome to show, and a file of a few bytes can claim a whole day. */
export const MAX_TICKS_AFTER_DESYNC = 36_000;

export const verifyTask: Task<VerifyInput, Verification> = defineTask(
  import.meta.url,
  'verifyTask',
  async ({ cartridge, file, from }) => {
    // Decoded first, since a long pause after a game has loaded looks like an endless loop.
    const { replay } = decodeReplay(file);
    const { game, verdict, moduleState, made } = await play(cartridge, replay, from, MAX_TICKS_AFTER_DESYNC);
    const { ticks, outcome, desync, fault } = verdict;
    return {
      ticks,
      players: seatsOf(game, replay),
      outcome,
      desync,
      fault: fault && describeError(fault),
      // After a desync it is no longer the run that was played.
      thrown: [...(fault && !desync ? [thrownByRules(fault)] : []), ...reportedIn(replay)],
      moduleState,
      digest: digestOf(replay),
      eligibility: eligibilityOf(game, replay),
      made,
      isDoubtful: from !== undefined && (moduleState !== undefined || !endsAsRecorded(replay, verdict)),
    };
  },
  { cartridgeOf, load: async () => (await import('./page-tasks.ts')).verifyPage },
);

/** Verifies the ticks after a keyframe only for the keyframes that this makes. */
export const keyframesTask: Task<KeyframesInput, NewKeyframes> = defineTask(
  import.meta.url,
  'keyframesTask',
  async ({ cartridge, opening, rest, from }) => {
    const { replay } = decodeReplay(opening);
    if (rest) {
      replay.ticks = rest.afterTick;
      replay.checkpoints.length = checkpointIndex(rest.afterTick, replay.tickRate) + 1;
      appendChunks(replay, rest.bytes);
    }
    return (await play(cartridge, replay, from, 0)).made;
  },
);

async function play(
  cartridge: Cartridge,
  replay: Replay,
  stored: StoredKeyframe | undefined,
  maxTicksAfterDesync: number,
) {
  const from = readKeyframe(stored);
  const game = await freshGame(cartridge);
  // A forged file could hide a flaw between two checkpoints, so a run that may rank is checked on every tick.
  const distrusts = replay.playedBy === 'person' && !usesCommands(replay);
  const maker = new KeyframeMaker(replay);
  const verdict = verify(game, replay, { from, maxTicksAfterDesync, distrusts, onTick: maker.onTick });
  const moduleState = await findModuleState(cartridge, game, replay, verdict);
  const made = maker.finish(verdict);
  // No keyframe holds what a game keeps in its modules. Where a verdict may come to rest on these, the used modules must
  // play the same ticks alike once more.
  const mustRepeat = verdict.ok && !replay.ending && made.keyframes.length > 0;
  const hasModuleState = moduleState || (mustRepeat && !verify(game, replay, { from, maxTicksAfterDesync: 0 }).ok);
  return { game, verdict, moduleState, made: hasModuleState ? DEAD_END : made };
}

function endsAsRecorded({ ending, ticks }: Replay, { ok, desync, fault }: Verdict): boolean {
  return ending?.reason === 'fault' ? !desync && fault?.tick === ticks + 1 : ok;
}

/** Gives a typed script its checkpoints. Whatever it says of itself, no person played it. */
export const sealTask: Task<PlayInput, ReadFile> = defineTask(
  import.meta.url,
  'sealTask',
  async ({ cartridge, file }) => {
    const script = readReplay(file).replay;
    const playedBy = typeof script.playedBy === 'object' ? script.playedBy : 'script';
    const options = { cartridge: cartridge.hash, checkEveryTick: false };
    const { replay } = seal(await freshGame(cartridge), { ...script, playedBy }, options);
    return describeFile(replay, encodeReplay(replay), false);
  },
);

/** Refuses a file that asks for a button, a command or a setup that the game does not have. It plays no tick. */
export const fitsTask: Task<PlayInput, void> = defineTask(import.meta.url, 'fitsTask', ({ cartridge, file }) => {
  const { replay } = decodeReplay(file);
  if (isCapturedCartridge(cartridge)) checkCaptured(cartridge, replay);
  else checkFits(unplayedGame(cartridge), replay);
});
