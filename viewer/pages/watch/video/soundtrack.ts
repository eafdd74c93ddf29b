import type { Moment } from '../../../simulation/contract.ts';
import { Conductor } from '../../../stage/sound/conductor.ts';
import { Effects } from '../../../stage/sound/effects.ts';
import type { Score } from '../../../stage/sound/score.ts';
import { type Channel, GAINS, type Note, playVoice, secondsOf } from '../../../stage/sound/voices.ts';
import { loudness } from '../../../stage/sound/volumes.ts';
import type { View } from '../../../view.ts';
import { FRAMES_A_SECOND } from './clip.ts';

interface Cue {
  readonly channel: Channel;
  readonly seconds: number;
  voice: Note | AudioBuffer;
}

export const AUDIO = { numberOfChannels: 2, sampleRate: 48_000 } as const;
/** A browser works on every voice of a context all the way through, so a long video is made in stretches. */
const STRETCH_SECONDS = 2;
/** How long a note may ring on once its piece has ended, and the fade at the end of the video. */
const FADE_SECONDS = 0.05;

/** Notes what each frame of a video sounds, and then makes the sound. The viewer's own volumes play no part. */
export class Soundtrack {
  private readonly effects: Effects;
  private readonly conductor: Conductor;
  private readonly cues: Cue[] = [];
  private piece: { readonly score: Score | undefined; readonly cues: Cue[] } = { score: undefined, cues: [] };
  private frames = 0;

  constructor(view: Pick<View, 'sounds' | 'music'>) {
    this.effects = new Effects(view.sounds, new OfflineAudioContext({ ...AUDIO, length: 1 }));
    this.conductor = new Conductor(view);
  }

  /** Takes the next frame, with the events since the one before. */
  async hear({ state, events }: Moment): Promise<void> {
    const seconds = this.frames++ / FRAMES_A_SECOND;
    for (const event of events) {
      for (const voice of await this.effects.voicesOf(event, seconds))
        this.cues.push({ channel: 'sounds', seconds, voice });
    }
    const score = this.conductor.follow(state);
    if (score !== this.piece.score) {
      for (const cue of this.piece.cues) cue.voice = cutShort(cue.voice as Note, seconds - cue.seconds + FADE_SECONDS);
      this.piece = { score, cues: [] };
    }
    for (const voice of score ? this.conductor.take(1 / FRAMES_A_SECOND) : []) {
      const cue: Cue = { channel: 'music', seconds, voice };
      this.cues.push(cue);
      this.piece.cues.push(cue);
    }
  }

  /** The sound in order, exactly as long as the frames that were heard. */
  async *stretches(): AsyncGenerator<AudioBuffer> {
    const total = this.frames / FRAMES_A_SECOND;
    let ringing: { readonly from: number; readonly sound: AudioBuffer }[] = [];
    for (let from = 0; from < total; from += STRETCH_SECONDS) {
      const to = Math.min(total, from + STRETCH_SECONDS);
      const cues = this.cues.filter(({ seconds }) => seconds >= from && seconds < to);
      ringing = ringing.filter((earlier) => earlier.from + earlier.sound.duration > from);
      if (cues.length > 0) ringing.push({ from, sound: await render(cues, from, total) });
      const context = contextFor(to - from);
      const output = new GainNode(context);
      output.connect(context.destination);
      if (to === total) {
        output.gain.setValueAtTime(1, Math.max(0, to - from - FADE_SECONDS));
        output.gain.linearRampToValueAtTime(0, to - from);
      }
      for (const earlier of ringing) {
        const source = new AudioBufferSourceNode(context, { buffer: earlier.sound });
        source.connect(output);
        source.start(0, from - earlier.from);
      }
      yield await context.startRendering();
    }
  }
}

/** These cues from `from` until the last has died away, or the video is over. */
function render(cues: readonly Cue[], from: number, total: number): Promise<AudioBuffer> {
  const ends = cues.reduce((latest, { seconds, voice }) => Math.max(latest, seconds + secondsOf(voice)), from);
  const context = contextFor(Math.min(ends, total) - from);
  const open = (channel: Channel): GainNode => {
    const output = new GainNode(context, { gain: GAINS[channel] * loudness(channel) });
    output.connect(context.destination);
    return output;
  };
  const outputs = { sounds: open('sounds'), music: open('music') };
  for (const { channel, seconds, voice } of cues) playVoice(outputs[channel], voice, seconds - from);
  return context.startRendering();
}

function contextFor(seconds: number): OfflineAudioContext {
  return new OfflineAudioContext({ ...AUDIO, length: Math.max(1, Math.round(seconds * AUDIO.sampleRate)) });
}

function cutShort(note: Note, seconds: number): Note {
  return { ...note, seconds: Math.min(note.seconds, seconds - (note.delaySeconds ?? 0)) };
}
