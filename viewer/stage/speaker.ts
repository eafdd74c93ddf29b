import type { GameEvent, State } from '../../engine/game/index.ts';
import { readPreference, writePreference } from '../client/preferences.ts';
import type { View } from '../view.ts';
import type { Mixer } from './sound/mixer.ts';
import type { Channel } from './sound/voices.ts';

/** Faster than this, a replay is silent. */
export const MAX_AUDIBLE_SPEED = 2;

export function isAudible(playhead: { playing: boolean; reverse: boolean; speed: number }): boolean {
  return playhead.playing && !playhead.reverse && playhead.speed <= MAX_AUDIBLE_SPEED;
}

export function channelsOf({ sounds, music }: Pick<View, Channel>): Channel[] {
  const has = { sounds: Object.keys(sounds ?? {}).length > 0, music };
  return (['sounds', 'music'] as const).filter((channel) => has[channel]);
}

/**
 * Plays a view's sounds and music. It is silent until the first tap or key, as browsers demand, and fetches the
 * synthesiser only once there is something to play.
 *
 * @example const speaker = new Speaker(picture?.view); speaker.play(events); speaker.accompany(state);
 */
export class Speaker {
  /** Those that the view has, and so has a volume for. */
  readonly channels: readonly Channel[];
  /** There is something to mute. */
  hasSounds: boolean;
  private readonly view: Pick<View, 'sounds' | 'music'>;
  private loading: Promise<unknown> | undefined;
  private mixer: Mixer | undefined;
  private unheard: readonly GameEvent[] = [];
  private state: State | undefined;
  private isMuted = readPreference('muted') === 'true';

  constructor(view: Pick<View, 'sounds' | 'music'> | null | undefined) {
    this.view = view ?? {};
    this.channels = channelsOf(this.view);
    this.hasSounds = this.channels.length > 0;
  }

  /** Remembered across visits. */
  get muted(): boolean {
    return this.isMuted;
  }

  set muted(muted: boolean) {
    this.isMuted = muted;
    if (muted) this.mixer?.cutSounds();
    this.accompany(this.state);
    writePreference('muted', String(muted));
  }

  play(events: readonly GameEvent[]): void {
    if (events.length === 0 || !this.open()) return;
    if (this.mixer) this.mixer.play(events);
    else this.unheard = events;
  }

  /** Plays the music of this state until another comes. Undefined, as for a pause, stops it. */
  accompany(state: State | undefined): void {
    this.state = state;
    const isHeard = state && this.open() && this.view.music;
    this.mixer?.accompany(isHeard ? state : undefined);
  }

  /** Cuts off whatever is sounding. */
  stop(): void {
    this.unheard = [];
    this.mixer?.cutSounds();
    this.accompany(undefined);
  }

  /** False if nothing may sound now. */
  private open(): boolean {
    if (this.isMuted || this.channels.length === 0 || navigator.userActivation?.hasBeenActive === false) return false;
    this.loading ??= import('./sound/mixer.ts')
      .then(({ Mixer }) => {
        this.mixer = new Mixer(this.view);
        this.play(this.unheard);
        this.accompany(this.state);
      })
      .catch((error) => console.warn('The sound could not be started.', error));
    return true;
  }
}
