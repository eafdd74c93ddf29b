// The synthesiser. It plays on any audio context, so a video sounds as the page does.
import type { Part, Tone } from '../../view.ts';

/** A sound's tone, or with a `shape` a note of music. */
export interface Note extends Tone {
  readonly shape?: Part['shape'];
}

export type Channel = 'sounds' | 'music';

/** At full volume. Music lies well under the sounds, which tell the player things. */
export const GAINS: Readonly<Record<Channel, number>> = { sounds: 0.35, music: 0.2 };

const SILENCE = 0.0001;
const ATTACK_SECONDS = 0.005;
const RELEASE_SECONDS = 0.04;
/** Higher overtones of a square or a sawtooth tire the ear in a loop. */
const MUSIC_OVERTONES = 5;

let noise: AudioBuffer | undefined;

/** Plays a note or a decoded file, counting from `when` on the context's clock. */
export function playVoice(output: AudioNode, voice: Note | AudioBuffer, when: number): AudioScheduledSourceNode {
  const { context } = output;
  if (voice instanceof AudioBuffer) {
    const source = new AudioBufferSourceNode(context, { buffer: voice });
    source.connect(output);
    source.start(when);
    return source;
  }
  const { wave = 'square', hertz, shape, seconds, delaySeconds = 0 } = voice;
  const toHertz = shape === 'drum' ? hertz / 3 : voice.toHertz;
  const begins = when + delaySeconds;
  const ends = begins + seconds;
  const pitched =
    wave === 'noise'
      ? new BiquadFilterNode(context, { type: shape ? 'bandpass' : 'lowpass' })
      : new OscillatorNode(context, { type: wave });
  pitched.frequency.setValueAtTime(hertz, begins);
  if (toHertz) pitched.frequency.exponentialRampToValueAtTime(toHertz, ends);
  const isHarsh = shape && (wave === 'square' || wave === 'sawtooth');
  const frequency = Math.min(hertz * MUSIC_OVERTONES, context.sampleRate / 2);
  const softened = isHarsh ? pitched.connect(new BiquadFilterNode(context, { frequency })) : pitched;
  softened.connect(envelope(context, voice, begins)).connect(output);
  const source = pitched instanceof OscillatorNode ? pitched : noiseSource(pitched);
  source.start(begins);
  source.stop(ends);
  return source;
}

/** From `when` to the voice's end. */
export function secondsOf(voice: Note | AudioBuffer): number {
  return voice instanceof AudioBuffer ? voice.duration : (voice.delaySeconds ?? 0) + voice.seconds;
}

function envelope(context: BaseAudioContext, { shape, seconds, volume = 0.5 }: Note, begins: number): GainNode {
  const node = new GainNode(context, { gain: 0 });
  const { gain } = node;
  const peak = Math.max(volume, SILENCE);
  const ends = begins + seconds;
  gain.setValueAtTime(0, begins);
  gain.linearRampToValueAtTime(
    peak,
    begins + (shape === 'swell' ? seconds / 3 : Math.min(ATTACK_SECONDS, seconds / 2)),
  );
  if (shape === 'hold' || shape === 'swell') {
    gain.setValueAtTime(peak, ends - (shape === 'swell' ? seconds / 3 : Math.min(RELEASE_SECONDS, seconds / 2)));
    gain.linearRampToValueAtTime(0, ends);
  } else gain.exponentialRampToValueAtTime(Math.max(volume / 50, SILENCE), ends);
  return node;
}

function noiseSource(filter: AudioNode): AudioBufferSourceNode {
  const { context } = filter;
  if (!noise) {
    noise = context.createBuffer(1, context.sampleRate, context.sampleRate);
    noise.getChannelData(0).set(Float32Array.from({ length: noise.length }, () => Math.random() * 2 - 1));
  }
  const source = new AudioBufferSourceNode(context, { buffer: noise, loop: true });
  source.connect(filter);
  return source;
}
