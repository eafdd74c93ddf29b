// Recorded SpellLoop runs for benchmarks. Each is the same on every call.

import { encodeChunks, type Replay } from '../../engine/replay/index.ts';
import { record } from '../../engine/run/record.ts';
import { Recorder } from '../../engine/run/recorder.ts';
import { EIGHT_WAYS } from '../../machines/kit/index.ts';
import spellloop from '../../machines/spellloop/game.ts';

const SETUP = { invulnerable: true, autoplayMenus: true };
const TURN_EVERY_TICKS = 24;

export interface LogOptions {
  readonly seed?: number;
  /** The hash to name in the replay's header. */
  readonly cartridge?: string;
}

/**
 * The infinite phase with 200 ordinary enemies from the first tick on, each replaced as it dies.
 * The mage walks a small circle, so the crowd stays dense and in sight.
 */
export function crowdedReplay(ticks: number, { seed = 1, cartridge }: LogOptions = {}): Replay {
  const recorder = Recorder.start(spellloop, {
    seed,
    cartridge,
    setup: { ...SETUP, horde: true },
    playedBy: 'script',
    mode: 'fast',
    checkEveryTick: false,
  });
  while (recorder.ticks < ticks) {
    const commands = recorder.ticks === 0 ? [{ name: 'skip_to_phase', args: [5] }] : [];
    recorder.tick([EIGHT_WAYS[Math.floor(recorder.ticks / TURN_EVERY_TICKS) % 8].input], commands);
  }
  recorder.quit();
  return recorder.replay;
}

/** A whole run by the bot, from the first second and without commands. It is invulnerable, so it lasts any length. */
export function wholeRunReplay(minutes: number, { seed = 1, cartridge }: LogOptions = {}): Replay {
  const ticks = Math.round(minutes * 60 * spellloop.tickRate);
  const { replay, fault } = record(spellloop, {
    seed,
    cartridge,
    setup: SETUP,
    ticks,
    bot: 'skilled',
    checkEveryTick: false,
  });
  if (fault) throw fault;
  return replay;
}

/** A replay as a person's page would have sent it: a chunk for each second, and then the ending. */
export function liveChunksOf(recorded: Replay): Uint8Array[] {
  const replay = { ...recorded, playedBy: 'person' as const };
  const chunks: Uint8Array[] = [];
  for (let tick = 0; tick < replay.ticks; tick += replay.tickRate) {
    const ticks = Math.min(replay.ticks, tick + replay.tickRate);
    chunks.push(encodeChunks({ ...replay, ticks, ending: undefined }, tick || undefined));
  }
  return [...chunks, encodeChunks(replay, replay.ticks)];
}
