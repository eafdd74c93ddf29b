import {
  AudioBufferSource,
  type AudioCodec,
  BufferTarget,
  CanvasSource,
  getFirstEncodableAudioCodec,
  getFirstEncodableVideoCodec,
  Mp4OutputFormat,
  Output,
  QUALITY_HIGH,
  type VideoCodec,
  WebMOutputFormat,
} from 'mediabunny';
import type { SimulationClient } from '../../../simulation/client.ts';
import { openCamera } from '../../../stage/camera.ts';
import type { Picture } from '../../../stage/picture.ts';
import { type Clip, FRAMES_A_SECOND, frameSize, frameTicks } from './clip.ts';
import { AUDIO, Soundtrack } from './soundtrack.ts';

/** H.264 plays everywhere, but not every browser may encode it. */
const CODECS: VideoCodec[] = ['avc', 'vp9', 'vp8', 'av1'];
/** Likewise AAC. */
const AUDIO_CODECS: AudioCodec[] = ['aac', 'opus'];
/** Of the progress bar. */
const SOUND_SHARE = 0.05;

export interface VideoRequest {
  readonly simulation: SimulationClient;
  readonly picture: Picture;
  readonly clip: Clip;
  readonly signal: AbortSignal;
  /** From 0 to 1. */
  onProgress(share: number): void;
}

/** Draws and encodes every frame in turn, so that a slow machine takes longer but drops none. */
export async function encodeVideo(request: VideoRequest): Promise<{ video: Blob; extension: string }> {
  const { simulation, picture, clip, signal, onProgress } = request;
  const size = frameSize(picture.view, clip.height);
  const codec = await getFirstEncodableVideoCodec(CODECS, { ...size, quality: QUALITY_HIGH });
  if (!codec)
    throw new Error(`This browser has no encoder for ${size.width} × ${size.height} video. Try a smaller size.`);
  const format = codec === 'avc' ? new Mp4OutputFormat({ fastStart: 'in-memory' }) : new WebMOutputFormat();
  const output = new Output({ format, target: new BufferTarget() });
  const canvas = Object.assign(document.createElement('canvas'), size);
  const source = new CanvasSource(canvas, { codec, quality: QUALITY_HIGH });
  output.addVideoTrack(source, { frameRate: FRAMES_A_SECOND });
  const audio = clip.sound === 'none' ? undefined : await addAudio(output, picture, clip);
  const pictureShare = audio ? 1 - SOUND_SHARE : 1;
  const camera = await openCamera(picture, canvas);
  try {
    await output.start();
    const ticks = frameTicks(clip, simulation.game.tickRate);
    for (const [frame, tick] of ticks.entries()) {
      const moment = await simulation.momentAt(tick, ticks[frame - 1]);
      await camera.shoot(moment.state);
      await audio?.soundtrack.hear(moment);
      signal.throwIfAborted();
      await source.add(frame / FRAMES_A_SECOND, 1 / FRAMES_A_SECOND);
      onProgress((pictureShare * (frame + 1)) / ticks.length);
    }
    source.close();
    let seconds = 0;
    for await (const stretch of audio?.soundtrack.stretches() ?? []) {
      signal.throwIfAborted();
      await audio!.source.add(stretch);
      seconds += stretch.duration;
      onProgress(pictureShare + (SOUND_SHARE * seconds * FRAMES_A_SECOND) / ticks.length);
    }
    await output.finalize();
    signal.throwIfAborted();
  } catch (error) {
    if (output.state === 'started') await output.cancel();
    throw error;
  } finally {
    camera.dispose();
  }
  return { video: new Blob([output.target.buffer!], { type: format.mimeType }), extension: format.fileExtension };
}

async function addAudio(
  output: Output,
  { view }: Picture,
  clip: Clip,
): Promise<{ source: AudioBufferSource; soundtrack: Soundtrack }> {
  const codecs = AUDIO_CODECS.filter((codec) => output.format.getSupportedAudioCodecs().includes(codec));
  const codec = await getFirstEncodableAudioCodec(codecs, { ...AUDIO, quality: QUALITY_HIGH });
  if (!codec) throw new Error('This browser has no encoder for sound. Set Sound to None.');
  const source = new AudioBufferSource({ codec, quality: QUALITY_HIGH });
  output.addAudioTrack(source);
  return { source, soundtrack: new Soundtrack(clip.sound === 'all' ? view : { sounds: view.sounds }) };
}
