import type { Tone, View } from 'retick/view';

/** Bell-like notes one after another, given in semitones above the D over middle C. */
function chime(semitones: readonly number[], gapSeconds: number): Tone[] {
  return semitones.map((semitone, index) => ({
    wave: 'triangle',
    hertz: 293.66 * 2 ** (semitone / 12),
    seconds: gapSeconds * 2.2,
    delaySeconds: index * gapSeconds,
    volume: 0.3,
  }));
}

const THUD: Tone[] = [
  { wave: 'sine', hertz: 110, toHertz: 40, seconds: 0.25, volume: 0.6 },
  { wave: 'noise', hertz: 300, seconds: 0.15, volume: 0.25 },
];

export const sounds: View['sounds'] = {
  menu_moved: chime([12], 0.03),
  round_started: chime([0, 7, 14, 9, 16], 0.13),
  round_cleared: chime([7, 14, 12, 18, 19, 26], 0.11),
  victory: chime([0, 7, 14, 16, 11, 18, 23, 19, 26, 31], 0.15),
  game_over: chime([10, 3, 5, -2, -7], 0.24),
  hose_thrown: [{ wave: 'noise', hertz: 3500, toHertz: 1800, seconds: 0.12, volume: 0.12 }],
  enemy_inflated: (event) => [
    {
      wave: 'square',
      hertz: 160 + Number(event.stage) * 70,
      toHertz: 260 + Number(event.stage) * 110,
      seconds: 0.1,
      volume: 0.14,
    },
  ],
  enemy_popped: [{ wave: 'noise', hertz: 1800, toHertz: 400, seconds: 0.1, volume: 0.4 }, ...chime([24, 31], 0.05)],
  enemy_crushed: ({ chain }) => [
    ...THUD,
    ...chime(
      [19, 26].map((note) => note + 2 * (Number(chain) - 1)),
      0.08,
    ),
  ],
  pressure_rose: chime([-5, -4, -5, -4], 0.09),
  enemy_ghosted: [{ wave: 'sine', hertz: 380, toHertz: 760, seconds: 0.4, volume: 0.12 }],
  fire_warned: [0, 0.12, 0.24].map((delaySeconds) => ({
    wave: 'square',
    hertz: 2100,
    seconds: 0.02,
    delaySeconds,
    volume: 0.1,
  })),
  rock_loosened: [{ wave: 'sawtooth', hertz: 70, toHertz: 52, seconds: 0.6, volume: 0.18 }],
  rock_landed: THUD,
  rock_broke: THUD,
  pickup_collected: (event) => chime(event.kind === 'gem' ? [21, 26, 28, 33] : [21, 28], 0.06),
  life_lost: [{ wave: 'sawtooth', hertz: 420, toHertz: 50, seconds: 0.7, volume: 0.25 }, ...THUD],
};
