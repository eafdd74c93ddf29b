// A crash's golden asks one thing: that its run no longer crashes. A fix is free to change the state.
import { existsSync } from 'node:fs';
import { RetickError } from '../../../engine/base/index.ts';
import type { Outcome } from '../../../engine/game/index.ts';
import { digestOf, encodeReplay, type Replay } from '../../../engine/replay/index.ts';
import { describePlayer } from '../../base/text.ts';
import type { Cartridge } from '../../cartridges/cartridge.ts';
import type { TaskRunner } from '../../pool/pool.ts';
import type { LocalCartridge } from '../build/build.ts';
import { findDoubt, type KnownCrash, rerun } from '../crashes/rerun.ts';
import { type AddOptions, checkName, portableSource } from './add.ts';
import { type Golden, goldenPlace, readGolden, writeGolden } from './folder.ts';
import type { Judgement } from './judge.ts';

export interface CrashExample {
  readonly replay: Replay;
  readonly crash: KnownCrash;
  readonly outcome: Outcome | null;
  /** The code that crashed. Its `source` is where today's code is. */
  readonly cartridge: LocalCartridge;
}

export async function addCrashGolden(
  pool: TaskRunner,
  { replay: played, crash, outcome, cartridge }: CrashExample,
  { dir, name }: Pick<AddOptions, 'dir' | 'name'>,
): Promise<Golden> {
  const replay: Replay = { ...played, ending: played.ending ?? { reason: 'quit' } };
  const { game, version, seed, ticks } = replay;
  checkName(name, dir, game);
  const place = goldenPlace(dir, game, name);
  const replaced = await readGolden(place).catch(() => undefined);
  if (existsSync(place.summaryFile) && !(replaced && digestOf(replaced.replay) === digestOf(replay)))
    throw new RetickError('bad_usage', `${place.replayFile} is another golden. Choose a --name.`);
  const doubt = await findDoubt(pool, cartridge, { file: encodeReplay(replay), crash, limits: { game } });
  if (doubt) throw new RetickError('bad_usage', `A golden could not show whether this crash is fixed. ${doubt}`);
  const facts = { version, playedBy: describePlayer(replay.playedBy), seed, ticks };
  const recorded = { ...facts, outcome: outcome ?? { score: 0, over: false }, reachedAt: {}, events: {} };
  const summary = { source: portableSource(cartridge, place.summaryFile), crash, reach: [], recorded };
  const golden = { ...place, replay, summary };
  await writeGolden(golden, cartridge);
  return golden;
}

export async function judgeCrash(
  pool: TaskRunner,
  replay: Replay,
  crash: KnownCrash,
  current: Cartridge,
): Promise<Judgement> {
  const found = await rerun(pool, current, { file: encodeReplay(replay), crash, limits: { game: replay.game } });
  const blank = { tick: null, changes: [], kind: null, unreached: [], coverage: {} };
  if (found.result === 'fixed') return { ...blank, ok: true };
  if (found.result === 'unknown') return { ...blank, ok: false, problem: found.reason };
  const lead = found.isSame ? 'It still crashes' : 'It now crashes in another way';
  return { ...blank, ok: false, tick: found.tick, kind: 'behaviour', problem: `${lead}: ${found.message}` };
}
