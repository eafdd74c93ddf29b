import type { Music, View } from 'retick/view';
import { type Charts, currentRoom, type World } from '../../../machines/garden/world.ts';

/** A flute over a plucked bass and chords, three beats to the bar. Each of `chords` is a bass note and two above it. */
function waltz(beatsAMinute: number, chords: string, tune: string): Music {
  const strum = chords.replace(/(\S+?)\+(\S+)/g, '$1 $2 $2');
  return {
    beatsAMinute,
    parts: [
      { stepsABeat: 1, volume: 0.4, notes: strum },
      { wave: 'sine', shape: 'hold', stepsABeat: 1, volume: 0.17, notes: tune },
      { wave: 'sine', stepsABeat: 1 / 3, volume: 0.3, notes: chords.replace(/\+\S+/g, '') },
    ],
  };
}

/** One for each level: summer, autumn and night. */
const WALTZES = [
  waltz(
    132,
    'F2+A3+C4 F2+A3+C4 Bb2+Bb3+D4 F2+A3+C4 D3+A3+F4 G2+Bb3+D4 C3+G3+E4 C3+G3+Bb3',
    `A4 - C5 | F5 - E5 | D5 - F5 | C5 - . | A4 D5 F5 | G5 - D5 | E5 D5 C5 | G4 - .
      A4 C5 F5 | A5 - G5 | F5 D5 Bb4 | C5 - A4 | F5 - - | D5 Bb4 G4 | C5 - - | . . .`,
  ),
  waltz(
    116,
    'A2+A3+C4 G2+G3+B3 F2+A3+C4 C3+G3+E4 D3+A3+F4 A2+A3+C4 E2+G#3+B3 E2+G#3+D4',
    `E5 - C5 | D5 - B4 | C5 A4 F4 | G4 - . | F5 E5 D5 | E5 - A4 | B4 - - | . . .
      A5 - E5 | G5 - D5 | F5 E5 C5 | E5 - . | D5 - F5 | C5 B4 A4 | G#4 - B4 | E4 - .`,
  ),
  waltz(
    92,
    'E2+G3+B3 C3+G3+B3 A2+G3+C4 B2+F#3+B3',
    'B5 - . | . G5 E5 | C5 - - | F#5 - . | . . E5 | G5 - B5 | A5 - E5 | D#5 - . | G5 - - | . . . | E5 - - | . . .',
  ),
];

/** The dance turns into a tarantella. */
const BOSS: Music = {
  beatsAMinute: 132,
  parts: [
    { stepsABeat: 3, volume: 0.7, notes: 'A2 - E3 A2 - E3 | A2 - E3 A2 - E3 | Bb2 - F3 Bb2 - F3 | E2 - B2 E2 - G#2' },
    {
      wave: 'sawtooth',
      stepsABeat: 3,
      volume: 0.3,
      notes: `A4 C5 E5 A4 C5 E5 | F5 E5 D5 E5 - - | Bb4 D5 F5 Bb4 D5 F5 | E5 D5 B4 G#4 - -
        A5 - E5 C5 - E5 | A4 B4 C5 E5 - - | F5 - D5 Bb4 - D5 | B4 G#4 E4 . . .`,
    },
    { wave: 'noise', stepsABeat: 3, volume: 0.25, notes: 'E7 . B7 E7 B7 B7' },
    { wave: 'sine', shape: 'drum', stepsABeat: 1, volume: 0.5, notes: 'E3 .' },
  ],
};

export const music: View<World, Charts>['music'] = (world, machines) => {
  if ((['paused', 'death', 'victory'] as const).some((scene) => machines.matches('scene', scene))) return undefined;
  if (world.pests.length > 0 && currentRoom(world).kind === 'boss') return BOSS;
  return WALTZES[Math.max(0, world.level - 1) % WALTZES.length];
};
