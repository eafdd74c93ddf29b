import { duplicate, messageOf } from '../../../engine/base/index.ts';
import { readMachines, type State } from '../../../engine/game/index.ts';
import type { View } from '../../view.ts';
import { notesBetween, readScore, type Score } from './score.ts';
import type { Note } from './voices.ts';

/** Asks a view for its music, and keeps the place in it. After a silence, the same piece goes on from there. */
export class Conductor {
  private readonly view: Pick<View, 'music'>;
  /** The piece as text, since a view may well make a new object each time. */
  private piece: string | undefined;
  private score: Score = [];
  private seconds = 0;
  private hasWarned = false;

  constructor(view: Pick<View, 'music'>) {
    this.view = view;
  }

  /** The piece for this state, as a value that changes when the piece does. Undefined is silence, as is music that fails. */
  follow(state: State): Score | undefined {
    try {
      const music = this.view.music?.(duplicate(state.world), readMachines(duplicate(state.machines)));
      if (!music) return undefined;
      const piece = JSON.stringify(music);
      if (piece !== this.piece) Object.assign(this, { score: readScore(music), piece, seconds: 0 });
      return this.score;
    } catch (error) {
      if (!this.hasWarned) console.warn(`The music failed. ${messageOf(error)}`);
      this.hasWarned = true;
      return undefined;
    }
  }

  /** Moves on through the piece, and gives the notes that begin in that time. */
  take(seconds: number): Note[] {
    const from = this.seconds;
    this.seconds += seconds;
    return notesBetween(this.score, from, this.seconds);
  }
}
