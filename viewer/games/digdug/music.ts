import type { Music, Part, View } from 'retick/view';
import type { Charts, World } from '../../../machines/digdug/world.ts';

const SHOVEL: Part = { wave: 'noise', stepsABeat: 3, volume: 0.22, notes: '. . . A7 . . . . C8 A7 . .' };

/** A work song in G, in a shuffle, over a walking bass. */
const TOPSOIL: Music = {
  beatsAMinute: 126,
  parts: [
    {
      stepsABeat: 1,
      volume: 0.75,
      notes: `G2 B2 D3 B2 | G2 B2 D3 F3 | C3 E3 G3 E3 | G2 D3 B2 G2
        E2 G2 B2 E3 | A2 C#3 E3 A2 | D3 C3 A2 F#2 | G2 D3 G2 D2`,
    },
    {
      wave: 'square',
      stepsABeat: 3,
      volume: 0.24,
      notes: `D4 - G4 . . G4 Bb4 - B4 G4 - . | . . D5 B4 - G4 F4 - - . . . | E4 - G4 . . G4 A4 - Bb4 A4 - G4 | B4 - - G4 - - . . . . . .
        E5 - D5 B4 - . G4 - B4 . . . | C#5 - B4 A4 - . E4 - G4 . . . | F#4 - A4 C5 - A4 D5 - - F#4 - . | G4 - - . . D4 G4 - . . . .
        . . . B3 . . . . . D4 . . | . . . B3 . . . . D4 F4 - . | . . . E4 . . . . . G4 . . | . . . D4 . . . . A#3 B3 - .
        G4 - - . . E4 G4 - B4 . . . | A4 - - . . E4 A4 - C#5 . . . | D5 . D5 C5 . C5 A4 . A4 F#4 - . | G4 - - - - - . . . . . .`,
    },
    SHOVEL,
  ],
};

/** The same shuffle on tiptoe, quicker and in E minor. */
const BEDROCK: Music = {
  beatsAMinute: 144,
  parts: [
    { stepsABeat: 1, volume: 0.75, notes: 'E2 B2 G2 B2 | E2 B2 G2 Bb2 | A2 E3 C3 A2 | B2 F#2 B2 D#2' },
    {
      wave: 'square',
      stepsABeat: 3,
      volume: 0.24,
      notes: `E4 . . G4 . . B4 . Bb4 B4 - . | . . G4 E4 . . G4 - E4 . . . | A4 . . C5 . . E5 . D#5 E5 - C5 | B4 - - . . . F#4 - . . . .
        E5 . . D5 . . B4 . A4 G4 - . | . . A4 B4 . . G4 - E4 . . . | C5 - B4 A4 . . E4 - G4 A4 . . | F#4 - - D#4 - - B3 - - . . .`,
    },
    SHOVEL,
  ],
};

/** The tunes take turns, two rounds each. The scenes between rounds have jingles of their own. */
export const music: View<World, Charts>['music'] = ({ round }, machines) => {
  if (!machines.matches('scene', 'playing')) return undefined;
  return (round - 1) % 4 < 2 ? TOPSOIL : BEDROCK;
};
