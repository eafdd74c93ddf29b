import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import { findProgram } from '../../server/headless/find.ts';
import { RACE_VIEW } from './compared.ts';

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

/** The race's view, with a beep of 1,000 Hz at each gate and a drone of 220 Hz from 245 to 294. */
export const LOUD_RACE_VIEW = RACE_VIEW.replace(
  '  draw(',
  `  sounds: { gate_passed: [{ wave: 'sine', hertz: 1000, seconds: 0.2 }] },
  music: ({ x }) => (x >= 245 && x < 294 ? { beatsAMinute: 20, parts: [{ wave: 'sine', shape: 'hold', notes: 'A3' }] } : undefined),
  draw(`,
);

/** What a video of that race from tick 170 to 320 sounds. The drone runs across two stretches of the soundtrack. */
export const RACE_SOUNDS = [
  { frame: 200 - 170, hertz: 1000 },
  { frame: 245 - 170, hertz: 220 },
  { frame: 300 - 170, hertz: 1000 },
];

/** Decodes a video's sound with ffmpeg, and gives the frame and the pitch of each sound that follows a silence. */
export async function hearVideo(file: string): Promise<{ frame: number; hertz: number }[]> {
  const rate = 48_000;
  const mono = ['-af', 'aresample=async=1:first_pts=0', '-ac', '1', '-ar', `${rate}`, '-f', 'f32le', '-'];
  const { stdout } = await promisify(execFile)('ffmpeg', ['-xerror', '-i', file, ...mono], { encoding: 'buffer' });
  const samples = new Float32Array(new Uint8Array(stdout).buffer);
  const heard = [];
  let lastLoud = -rate;
  for (const [at, sample] of samples.entries()) {
    if (Math.abs(sample) < 0.02) continue;
    if (at - lastLoud > rate / 50) {
      const tenth = samples.subarray(at, at + rate / 10);
      const rises = [...tenth.keys()].filter((index) => tenth[index] >= 0 && tenth[index - 1] < 0);
      const hertz = (rate * (rises.length - 1)) / (rises.at(-1) - rises[0]);
      heard.push({ frame: Math.round((at * 60) / rate), hertz: Math.round(hertz / 20) * 20 });
    }
    lastLoud = at;
  }
  return heard;
}
