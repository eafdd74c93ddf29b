// Recorded SpellLoop runs for benchmarks. Each is the same on every call.
import { record } from '../../engine/record.ts';
import { Recorder } from '../../engine/recorder.ts';
import type { Replay } from '../../engine/replay/types.ts';
import type { Command } from '../../engine/state.ts';
import { EIGHT_WAYS, polar } from '../../machines/kit/index.ts';
import { ENEMY_NAMES, TIERS } from '../../machines/spellloop/data/enemies.ts';
import { countOrdinary } from '../../machines/spellloop/enemies/spawn.ts';
import spellloop from '../../machines/spellloop/game.ts';

const SETUP = { invulnerable: true, autoplayMenus: true };
const CROWD = 200;
const TURN_EVERY_TICKS = 24;
const GOLDEN_ANGLE = 2.399963;

export interface LogOptions {
  readonly seed?: number;
  /** The hash to name in the replay's header. */
  readonly cartridge?: string;
}

/**
 * The infinite phase with 200 ordinary enemies from the first tick on; a recorded command replaces each one that dies.
 * The mage walks a small circle, so the crowd stays dense and in sight. The first crowd is of tier 1, which
 * earns the mage its spells, and the replacements run through all 24 kinds.
 */
export function crowdedReplay(ticks: number, { seed = 1, cartridge }: LogOptions = {}): Replay {
  const recorder = Recorder.start(spellloop, {
    seed,
    cartridge,
    setup: SETUP,
    playedBy: 'script',
    engine: 'fast',
    checkEveryTick: false,
  });
  let spawned = 0;
  while (recorder.ticks < ticks) {
    const { enemies, player } = recorder.simulation.world;
    const commands: Command[] = recorder.ticks === 0 ? [{ name: 'skip_to_phase', args: [5] }] : [];
    for (let count = countOrdinary(enemies); count < CROWD; count++, spawned++) {
      const [kinds, distance] = spawned < CROWD ? [TIERS[0], 100 + spawned * 2] : [ENEMY_NAMES, 500];
      const { x, y } = polar(spawned * GOLDEN_ANGLE, distance, player);
      commands.push({
        name: 'spawn_specific_enemy',
        args: [kinds[spawned % kinds.length], { x: Math.round(x), y: Math.round(y) }],
      });
    }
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
