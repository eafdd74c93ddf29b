import type { Tone, View } from 'retick/view';
import type { SpellName } from '../../../machines/spellloop/data/spells.ts';

function slide(wave: Tone['wave'], hertz: number, toHertz: number, seconds: number, volume: number): Tone[] {
  return [{ wave, hertz, toHertz, seconds, volume }];
}

function tune(wave: Tone['wave'], pitches: readonly number[], gapSeconds: number, volume: number): Tone[] {
  return pitches.map((hertz, index) => ({
    wave,
    hertz,
    seconds: gapSeconds * 1.8,
    delaySeconds: index * gapSeconds,
    volume,
  }));
}

// Spells sound several times a second, so they stay far below the warnings.
const CASTS: Readonly<Partial<Record<SpellName, Tone[]>>> = {
  ice_wand: slide('sine', 1500, 2200, 0.07, 0.07),
  fire_wand: slide('noise', 700, 250, 0.14, 0.08),
  lightning: slide('sawtooth', 1800, 200, 0.09, 0.05),
  shadow_dagger: slide('triangle', 900, 450, 0.05, 0.06),
  nature_staff: slide('sine', 520, 780, 0.08, 0.06),
  wind_blades: slide('noise', 1800, 3200, 0.1, 0.05),
  earth_spike: slide('triangle', 130, 55, 0.16, 0.18),
  light_beam: slide('sine', 880, 1320, 0.22, 0.06),
  void_pulse: slide('sine', 240, 70, 0.3, 0.14),
};

const GEM_PITCHES = [1047, 1175, 1319, 1568, 1760];

export const sounds: View['sounds'] = {
  spell_cast: ({ spell }) => CASTS[spell as SpellName],
  enemy_defeated: ({ rank }) =>
    rank === 'elite' ? tune('square', [392, 587, 784], 0.06, 0.16) : slide('triangle', 260, 90, 0.07, 0.1),
  pickup_collected: ({ pickup, tick }) =>
    pickup === 'gem'
      ? tune('sine', [GEM_PITCHES[(tick >> 3) % GEM_PITCHES.length]!], 0.04, 0.08)
      : tune('sine', [659, 880, 1319], 0.06, 0.2),
  player_hurt: slide('sawtooth', 190, 60, 0.18, 0.3),
  player_died: tune('triangle', [392, 349, 311, 262, 196], 0.2, 0.35),
  level_up: tune('triangle', [523, 659, 784, 1047], 0.07, 0.25),
  upgrade_chosen: tune('sine', [784, 1175], 0.06, 0.2),
  spell_evolved: tune('triangle', [392, 587, 784, 1175, 1568], 0.08, 0.28),
  victory: tune('triangle', [523, 523, 659, 784, 659, 784, 1047], 0.16, 0.32),
  phase_changed: ({ phase }) => (phase === 1 ? undefined : tune('triangle', [220, 330, 440, 660], 0.15, 0.28)),
  wave_started: tune('triangle', [196, 262], 0.12, 0.2),
  elite_spawned: tune('square', [330, 415, 330], 0.1, 0.13),
  special_event_started: ({ event }) =>
    event === 'breather'
      ? tune('sine', [523, 659, 784], 0.22, 0.22)
      : tune('sawtooth', [294, 311, 294, 311], 0.12, 0.15),
  boss_incoming: tune('sawtooth', [110, 104, 110, 104], 0.35, 0.22),
  boss_spawned: [...slide('sawtooth', 120, 36, 0.9, 0.3), ...slide('noise', 400, 80, 0.7, 0.2)],
  boss_stage_changed: slide('sawtooth', 80, 220, 0.5, 0.25),
  boss_defeated: tune('triangle', [392, 523, 659, 784, 1047, 1319], 0.1, 0.3),
};
