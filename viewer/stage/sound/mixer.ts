import type { GameEvent, State } from '../../../engine/game/index.ts';
import type { View } from '../../view.ts';
import { Conductor } from './conductor.ts';
import { Effects } from './effects.ts';
import type { Score } from './score.ts';
import { type Channel, GAINS, playVoice } from './voices.ts';
import { loudness, readVolume } from './volumes.ts';

const MAX_VOICES = 48;
const BEAT_MILLISECONDS = 100;
/** Notes are handed to the browser this far ahead, so that a slow frame does not break the rhythm. */
const LEAD_SECONDS = 0.4;
const START_SECONDS = 0.03;
const FADE_SECONDS = 0.05;

let audio: AudioContext | undefined;

/** Plays a view's sounds and music on the page's speakers. Make it only after a tap or a key. */
export class Mixer {
  private readonly context: AudioContext;
  private readonly effects: Effects;
  private readonly conductor: Conductor;
  private sounds: GainNode | undefined;
  private voices = 0;
  private state: State | undefined;
  private timer: ReturnType<typeof setInterval> | undefined;
  private playing: { readonly score: Score; readonly output: GainNode; until: number } | undefined;

  constructor(view: Pick<View, 'sounds' | 'music'>) {
    audio ??= new AudioContext();
    this.context = audio;
    this.effects = new Effects(view.sounds, audio);
    this.conductor = new Conductor(view);
  }

  play(events: readonly GameEvent[]): void {
    const { context } = this;
    const gain = gainOf('sounds');
    if (gain === 0) return;
    this.wake();
    this.sounds ??= this.openOutput(gain);
    const output = this.sounds;
    output.gain.value = gain;
    for (const event of events) {
      this.effects
        .voicesOf(event, context.currentTime)
        .then((voices) => {
          if (this.voices >= MAX_VOICES) return;
          for (const voice of voices) {
            playVoice(output, voice, context.currentTime).onended = () => this.voices--;
            this.voices++;
          }
        })
        .catch((error) => console.warn(`The sound for ${event.type} failed.`, error));
    }
  }

  cutSounds(): void {
    this.sounds?.disconnect();
    this.sounds = undefined;
  }

  /** Plays the music of this state until another comes. Undefined stops it. */
  accompany(state: State | undefined): void {
    const isChange = !state !== !this.state;
    this.state = state;
    if (!isChange) return;
    clearInterval(this.timer);
    if (state) this.timer = setInterval(() => this.beat(), BEAT_MILLISECONDS);
    this.beat();
  }

  private beat(): void {
    const { state, context, conductor } = this;
    const gain = gainOf('music');
    // An online match plays on in a hidden tab.
    const score = state && gain > 0 && !document.hidden ? conductor.follow(state) : undefined;
    if (score !== this.playing?.score) this.fadeOut();
    if (!score) return;
    this.wake();
    this.playing ??= { score, output: this.openOutput(gain), until: 0 };
    const { playing } = this;
    const now = context.currentTime;
    playing.output.gain.setTargetAtTime(gain, now, FADE_SECONDS);
    const from = Math.max(playing.until, now + START_SECONDS);
    playing.until = Math.max(from, now + LEAD_SECONDS);
    for (const note of conductor.take(playing.until - from)) playVoice(playing.output, note, from);
  }

  private fadeOut(): void {
    const output = this.playing?.output;
    this.playing = undefined;
    if (!output) return;
    output.gain.setTargetAtTime(0, this.context.currentTime, FADE_SECONDS);
    setTimeout(() => output.disconnect(), 8 * FADE_SECONDS * 1000);
  }

  private wake(): void {
    if (this.context.state === 'suspended') void this.context.resume();
  }

  private openOutput(gain: number): GainNode {
    const output = new GainNode(this.context, { gain });
    output.connect(this.context.destination);
    return output;
  }
}

function gainOf(channel: Channel): number {
  return GAINS[channel] * loudness(channel, readVolume(channel));
}
