import type { GameEvent } from '../../engine/game/index.ts';
import { readPreference, writePreference } from '../client/preferences.ts';
import type { Sound, Tone, View } from '../view.ts';

const MASTER_VOLUME = 0.35;
/** A crowd of deaths on one tick should sound like one, not like a wall of noise. */
const REPEAT_GAP_SECONDS = 0.04;
const MAX_VOICES = 48;
const SILENCE = 0.0001;

let audio: AudioContext | undefined;
let noise: AudioBuffer | undefined;

/**
 * Plays a view's sounds for events. It is silent until the first tap or key, as browsers demand.
 *
 * @example const speaker = new Speaker(picture?.view); speaker.play(events);
 */
export class Speaker {
  hasSounds: boolean;
  private readonly sounds: NonNullable<View['sounds']>;
  private readonly files = new Map<string, Promise<AudioBuffer | undefined>>();
  private readonly lastPlayed = new Map<string, number>();
  private output: GainNode | undefined;
  private voices = 0;
  private isMuted = readPreference('muted') === 'true';

  constructor(view: Pick<View, 'sounds'> | null | undefined) {
    this.sounds = view?.sounds ?? {};
    this.hasSounds = Object.keys(this.sounds).length > 0;
  }

  /** Remembered across visits. */
  get muted(): boolean {
    return this.isMuted;
  }

  set muted(muted: boolean) {
    this.isMuted = muted;
    if (muted) this.stop();
    writePreference('muted', String(muted));
  }

  play(events: readonly GameEvent[]): void {
    if (this.isMuted || navigator.userActivation?.hasBeenActive === false) return;
    for (const event of events) {
      if (!Object.hasOwn(this.sounds, event.type)) continue;
      try {
        this.playEvent(event);
      } catch (error) {
        console.warn(`The sound for ${event.type} failed.`, error);
      }
    }
  }

  /** Cuts off whatever is sounding. */
  stop(): void {
    this.output?.disconnect();
    this.output = undefined;
  }

  private playEvent(event: GameEvent): void {
    audio ??= new AudioContext();
    if (audio.state === 'suspended') void audio.resume();
    const isRepeat = audio.currentTime - (this.lastPlayed.get(event.type) ?? -1) < REPEAT_GAP_SECONDS;
    if (isRepeat || this.voices >= MAX_VOICES) return;
    const entry = this.sounds[event.type];
    const sound: Sound | undefined = typeof entry === 'function' ? entry(event) : entry;
    if (sound === undefined) return;
    this.lastPlayed.set(event.type, audio.currentTime);
    if (!this.output) {
      this.output = new GainNode(audio, { gain: MASTER_VOLUME });
      this.output.connect(audio.destination);
    }
    if (typeof sound === 'string') void this.playFile(audio, this.output, sound);
    else for (const tone of sound) this.playTone(audio, this.output, tone);
  }

  private async playFile(context: AudioContext, output: AudioNode, dataUrl: string): Promise<void> {
    if (!this.files.has(dataUrl)) this.files.set(dataUrl, decodeFile(context, dataUrl));
    const buffer = await this.files.get(dataUrl);
    if (!buffer) return;
    const source = new AudioBufferSourceNode(context, { buffer });
    source.connect(output);
    this.start(source, 0);
  }

  private playTone(context: AudioContext, output: AudioNode, tone: Tone): void {
    const { wave = 'square', hertz, toHertz, seconds, delaySeconds = 0, volume = 0.5 } = tone;
    const begins = context.currentTime + delaySeconds;
    const ends = begins + seconds;
    const envelope = new GainNode(context, { gain: 0 });
    envelope.gain.setValueAtTime(0, begins);
    envelope.gain.linearRampToValueAtTime(Math.max(volume, SILENCE), begins + Math.min(0.005, seconds / 2));
    envelope.gain.exponentialRampToValueAtTime(Math.max(volume / 50, SILENCE), ends);
    const pitched = wave === 'noise' ? new BiquadFilterNode(context) : new OscillatorNode(context, { type: wave });
    pitched.frequency.setValueAtTime(hertz, begins);
    if (toHertz) pitched.frequency.exponentialRampToValueAtTime(toHertz, ends);
    pitched.connect(envelope).connect(output);
    const source = pitched instanceof OscillatorNode ? pitched : noiseSource(context, pitched);
    this.start(source, begins);
    source.stop(ends);
  }

  private start(source: AudioScheduledSourceNode, when: number): void {
    this.voices++;
    source.onended = () => this.voices--;
    source.start(when);
  }
}

function noiseSource(context: AudioContext, filter: AudioNode): AudioBufferSourceNode {
  if (!noise) {
    noise = context.createBuffer(1, context.sampleRate, context.sampleRate);
    noise.getChannelData(0).set(Float32Array.from({ length: noise.length }, () => Math.random() * 2 - 1));
  }
  const source = new AudioBufferSourceNode(context, { buffer: noise, loop: true });
  source.connect(filter);
  return source;
}

/** The content policy forbids fetching a `data:` address, so its base64 is read here. */
async function decodeFile(context: AudioContext, dataUrl: string): Promise<AudioBuffer | undefined> {
  try {
    const bytes = Uint8Array.from(atob(dataUrl.slice(dataUrl.indexOf(',') + 1)), (byte) => byte.charCodeAt(0));
    return await context.decodeAudioData(bytes.buffer);
  } catch (error) {
    console.warn('A sound file could not be decoded.', error);
    return undefined;
  }
}
