import {
  BufferTarget,
  CanvasSource,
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

/** H.264 plays everywhere, but not every browser may encode it. */
const CODECS: VideoCodec[] = ['avc', 'vp9', 'vp8', 'av1'];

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
  const camera = await openCamera(picture, canvas);
  try {
    await output.start();
    const ticks = frameTicks(clip, simulation.game.tickRate);
    for (const [frame, tick] of ticks.entries()) {
      await camera.shoot((await simulation.momentAt(tick)).state);
      signal.throwIfAborted();
      await source.add(frame / FRAMES_A_SECOND, 1 / FRAMES_A_SECOND);
      onProgress((frame + 1) / ticks.length);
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
