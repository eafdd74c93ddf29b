import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import { findProgram } from '../../server/headless/find.ts';

export const hasFfmpeg = findProgram(['ffmpeg']) !== undefined;

/** Decodes a video of the race, 640 by 360, with ffmpeg. It throws on any damage. */
export async function watchRace(file: string) {
  const middleRow = ['-vf', 'format=gray,crop=iw:1:0:180', '-vsync', 'passthrough', '-f', 'rawvideo', '-'];
  const { stdout, stderr } = await promisify(execFile)('ffmpeg', ['-xerror', '-i', file, ...middleRow], {
    encoding: 'buffer',
  });
  const [, codec, size, rate] = /Video: (\w+).*?, (\d+x\d+).*?([\d.]+) tbr/.exec(String(stderr)) ?? [];
  const runnerAt = Array.from({ length: stdout.length / 640 }, (_, frame) =>
    stdout.subarray(frame * 640, (frame + 1) * 640).findIndex((grey) => grey > 165),
  );
  return { codec, size, framesASecond: Number(rate), runnerAt };
}
