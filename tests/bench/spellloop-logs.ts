// Recorded SpellLoop runs for benchmarks. Each is the same on every call.
import { botPlayers, record } from '../../engine/record.ts';
import { Recorder } from '../../engine/recorder.ts';
import type { Replay } from '../../engine/replay/types.ts';
import type { Command } from '../../engine/state.ts';
import { polar } from '../../machines/kit/index.ts';
import { ENEMY_NAMES } from '../../machines/spellloop/data/enemies.ts';
import { countOrdinary } from '../../machines/spellloop/enemies/spawn.ts';
import spellloop from '../../machines/spellloop/game.ts';

const SETUP = { invulnerable: true, autoplayMenus: true };
const CROWD = 200;
const GOLDEN_ANGLE = 2.399963;

export interface LogOptions {
  readonly seed?: number;
  /** The hash to name in the replay's header. */
  readonly cartridge?: string;
}

/**
 * The bot in the infinite phase, with 200 ordinary enemies of all 24 kinds from the first tick on.
 * A recorded command replaces each one that dies, on the next tick.
 */
export function crowdedReplay(ticks: number, { seed = 1, cartridge }: LogOptions = {}): Replay {
  const options = { seed, cartridge, setup: SETUP, playedBy: { bot: 'skilled' } };
  const recorder = Recorder.start(spellloop, { ...options, engine: 'fast', checkEveryTick: false });
  const play = botPlayers(spellloop, 'skilled', seed);
  let spawned = 0;
  while (recorder.ticks < ticks) {
    const { enemies, player } = recorder.simulation.world;
    const commands: Command[] = recorder.ticks === 0 ? [{ name: 'skip_to_phase', args: [5] }] : [];
    for (let count = countOrdinary(enemies); count < CROWD; count++, spawned++) {
      const { x, y } = polar(spawned * GOLDEN_ANGLE, spawned < CROWD ? 100 + spawned * 2 : 500, player);
      const position = { x: Math.round(x), y: Math.round(y) };
      commands.push({ name: 'spawn_specific_enemy', args: [ENEMY_NAMES[spawned % ENEMY_NAMES.length], position] });
    }
    recorder.tick(play(recorder.simulation), commands);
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
