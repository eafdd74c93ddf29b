import type { Music, Part } from '../../view.ts';
import type { Note } from './voices.ts';

/** One part, once through. Each note's `delaySeconds` counts from its start. */
interface Loop {
  readonly seconds: number;
  readonly notes: readonly (Note & { readonly delaySeconds: number })[];
}

export type Score = readonly Loop[];

const SEMITONES_FROM_A = { C: -9, D: -7, E: -5, F: -4, G: -2, A: 0, B: 2 };
const WAVES = ['sine', 'square', 'sawtooth', 'triangle', 'noise'];
const MAX_STEPS_A_SECOND = 50;
/** A drum is this short at any tempo. */
const DRUM_SECONDS = 0.14;

/** Throws an error that names what is wrong with the music. */
export function readScore({ beatsAMinute, parts }: Music): Score {
  return parts.map((part, index) => readPart(part, beatsAMinute, `Part ${index + 1} of the music`));
}

/** The notes that begin from `from` and before `to`, in seconds since the piece began. Their delays count from `from`. */
export function notesBetween(score: Score, from: number, to: number): Note[] {
  const found: Note[] = [];
  for (const { seconds, notes } of score) {
    for (let round = Math.floor(from / seconds); round * seconds < to; round++) {
      for (const note of notes) {
        const begins = round * seconds + note.delaySeconds;
        if (begins >= from && begins < to) found.push({ ...note, delaySeconds: begins - from });
      }
    }
  }
  return found;
}

function readPart(part: Part, beatsAMinute: number, name: string): Loop {
  const { wave = 'triangle', shape = 'pluck', stepsABeat = 2, volume = 0.5 } = part;
  const stepSeconds = 60 / beatsAMinute / stepsABeat;
  if (!(stepSeconds >= 1 / MAX_STEPS_A_SECOND && stepSeconds < Infinity))
    throw new Error(
      `${name} needs beatsAMinute and stepsABeat above 0, and at most ${MAX_STEPS_A_SECOND} steps a second.`,
    );
  if (!WAVES.includes(wave)) throw new Error(`${name} has the wave "${wave}". Use one of ${WAVES.join(', ')}.`);
  if (!(volume >= 0 && volume <= 1)) throw new Error(`${name} needs a volume from 0 to 1.`);
  const words = part.notes.match(/[^\s|]+/g);
  if (!words) throw new Error(`${name} has no notes.`);
  const notes = words.flatMap((word, step) => {
    if (word === '-' || word === '.') return [];
    let steps = 1;
    while (words[step + steps] === '-') steps++;
    const seconds = shape === 'drum' ? DRUM_SECONDS : steps * stepSeconds;
    const delaySeconds = step * stepSeconds;
    return word
      .split('+')
      .map((pitch) => ({ wave, shape, volume, seconds, delaySeconds, hertz: hertzOf(pitch, name) }));
  });
  return { seconds: words.length * stepSeconds, notes };
}

function hertzOf(pitch: string, name: string): number {
  const [, letter, accidental, octave] = /^([A-G])([#b]?)([0-8])$/.exec(pitch) ?? [];
  if (!letter) throw new Error(`${name} has "${pitch}", which is not a note such as C4, F#3 or Bb2.`);
  const shift = accidental === '#' ? 1 : accidental === 'b' ? -1 : 0;
  return 440 * 2 ** (Number(octave) - 4 + (SEMITONES_FROM_A[letter as 'A'] + shift) / 12);
}
