import type { Music, View } from 'retick/view';
import type { Charts, World } from '../../../machines/spellloop/world.ts';

/** Bells over slow chords in D minor. The five-step figure drifts against the bars, so the loop is hard to spot. */
const FIELD: Music = {
  beatsAMinute: 100,
  parts: [
    {
      shape: 'swell',
      stepsABeat: 0.25,
      volume: 0.14,
      notes: 'D3+A3+F4 Bb2+F3+D4 F3+A3+C4 C3+G3+E4 D3+A3+F4 G2+Bb3+D4 Bb2+F3+D4 A2+E3+C#4',
    },
    { wave: 'sine', volume: 0.2, notes: 'D4 A4 . D5 A4' },
    {
      wave: 'sine',
      stepsABeat: 1,
      volume: 0.4,
      notes: `A5 - - F5 | D5 - F5 G5 | A5 - C6 A5 | G5 - - - | F5 - E5 D5 | Bb5 - A5 G5 | F5 - D5 F5 | E5 - - -
        D5 - - - | . . F5 - | C5 - - - | . . E5 G5 | D6 - A5 - | Bb5 - D5 - | F5 G5 F5 D5 | C#5 - - -`,
    },
    { wave: 'sine', shape: 'drum', volume: 0.4, notes: 'D3 . . D3 . . . .' },
  ],
};

/** A driven bass that leans on the flat second. */
const BOSS: Music = {
  beatsAMinute: 144,
  parts: [
    {
      wave: 'sawtooth',
      volume: 0.5,
      notes:
        'D2 D2 D3 D2 D2 Eb3 D2 D3 | D2 D2 D3 D2 D2 C3 D2 Eb2 | Bb1 Bb1 Bb2 Bb1 Bb1 D3 Bb1 Bb2 | A1 A1 A2 A1 C#3 A1 E3 A2',
    },
    {
      wave: 'square',
      shape: 'hold',
      stepsABeat: 1,
      volume: 0.1,
      notes: 'D4 - - Eb4 | F4 - Eb4 D4 | F4 - - G4 | E4 - - . | A4 - - Bb4 | A4 G4 F4 Eb4 | D4 - F4 D4 | C#4 - - .',
    },
    { wave: 'sine', shape: 'drum', volume: 0.6, notes: 'D3 . . D3 . . D3 .' },
    { wave: 'noise', volume: 0.3, notes: '. . A6 . . . A6 A7' },
  ],
};

export const music: View<World, Charts>['music'] = (_world, machines) => {
  if (machines.matches('scene', 'paused') || machines.matches('scene', 'gameOver')) return undefined;
  return machines.keys().some((key) => key.startsWith('boss-')) ? BOSS : FIELD;
};
