import type { GameEvent } from '../../../engine/game/index.ts';
import type { Sound, View } from '../../view.ts';
import type { Note } from './voices.ts';

/** A crowd of deaths on one tick should sound like one, not like a wall of noise. */
const REPEAT_GAP_SECONDS = 0.04;

/** Turns events into the voices of a view's `sounds`. */
export class Effects {
  private readonly sounds: NonNullable<View['sounds']>;
  private readonly decoder: BaseAudioContext;
  private readonly files = new Map<string, Promise<AudioBuffer[]>>();
  private readonly lastPlayed = new Map<string, number>();

  constructor(sounds: View['sounds'], decoder: BaseAudioContext) {
    this.sounds = sounds ?? {};
    this.decoder = decoder;
  }

  /** For an event at this time. A sound that fails is silent. */
  async voicesOf(event: GameEvent, seconds: number): Promise<readonly (Note | AudioBuffer)[]> {
    const { type } = event;
    if (!Object.hasOwn(this.sounds, type) || seconds - (this.lastPlayed.get(type) ?? -1) < REPEAT_GAP_SECONDS)
      return [];
    try {
      const entry = this.sounds[type];
      const sound: Sound | undefined = typeof entry === 'function' ? entry(event) : entry;
      if (sound === undefined) return [];
      this.lastPlayed.set(type, seconds);
      if (typeof sound !== 'string') return sound.map(checked);
      if (!this.files.has(sound)) this.files.set(sound, this.decode(sound));
      return this.files.get(sound)!;
    } catch (error) {
      console.warn(`The sound for ${type} failed.`, error);
      return [];
    }
  }

  /** The content policy forbids fetching a `data:` address, so its base64 is read here. */
  private async decode(dataUrl: string): Promise<AudioBuffer[]> {
    try {
      const bytes = Uint8Array.from(atob(dataUrl.slice(dataUrl.indexOf(',') + 1)), (byte) => byte.charCodeAt(0));
      return [await this.decoder.decodeAudioData(bytes.buffer)];
    } catch (error) {
      console.warn('A sound file could not be decoded.', error);
      return [];
    }
  }
}

function checked(note: Note): Note {
  const { hertz, seconds, toHertz = 0, delaySeconds = 0, volume = 0 } = note;
  if ([hertz, seconds, toHertz, delaySeconds, volume].every((value) => value >= 0 && value < Infinity)) return note;
  throw new Error('A note needs hertz and seconds, and none of its numbers may be below 0.');
}
