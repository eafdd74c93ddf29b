import type { TickRange } from '../../../parts/transport/playhead.ts';

export const FRAMES_A_SECOND = 60;
/** The whole video is held in memory until it is saved. */
export const MAX_VIDEO_MINUTES = 10;

export interface Clip extends TickRange {
  readonly speed: number;
  /** In pixels. */
  readonly height: number;
  readonly sound: 'all' | 'sounds' | 'none';
}

export function clipSeconds({ from, to, speed }: Omit<Clip, 'height' | 'sound'>, tickRate: number): number {
  return (to - from) / tickRate / speed;
}

/** The tick that each frame shows. Both ends of the range are among them. */
export function frameTicks(clip: Omit<Clip, 'sound'>, tickRate: number): number[] {
  const ticksAFrame = (tickRate * clip.speed) / FRAMES_A_SECOND;
  const length = Math.ceil((clip.to - clip.from) / ticksAFrame) + 1;
  return Array.from({ length }, (_, frame) =>
    frame === length - 1 ? clip.to : clip.from + Math.floor(frame * ticksAFrame),
  );
}

/** Encoders want even sizes. */
export function frameSize(view: { width: number; height: number }, height: number): { width: number; height: number } {
  return { width: 2 * Math.max(1, Math.round((height * view.width) / view.height / 2)), height };
}
