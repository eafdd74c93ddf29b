import { expect, onTestFinished, test, vi } from 'vitest';
import { music as digdugMusic } from '../../viewer/games/digdug/music.ts';
import { music as gardenMusic } from '../../viewer/games/garden/music.ts';
import { music as spellloopMusic } from '../../viewer/games/spellloop/music.ts';
import { Conductor } from '../../viewer/stage/sound/conductor.ts';
import { notesBetween, readScore } from '../../viewer/stage/sound/score.ts';

const tune = (notes: string, part = {}) => ({ beatsAMinute: 60, parts: [{ notes, stepsABeat: 1, ...part }] });
const brief = (notes) => notes.map(({ delaySeconds, seconds, hertz }) => [delaySeconds, seconds, Math.round(hertz)]);

test('notes, chords, holds and rests take their steps, and the part loops', () => {
  const score = readScore(tune('A4 - | . C#4+Bb2'));
  expect(brief(notesBetween(score, 0, 4))).toEqual([
    [0, 2, 440],
    [3, 1, 277],
    [3, 1, 117],
  ]);
  expect(brief(notesBetween(score, 7.5, 9))).toEqual([[0.5, 2, 440]]);
});

test('however time is cut up, each note is played once', () => {
  const score = readScore({ beatsAMinute: 132, parts: [{ notes: 'C4 D4 E4 F4 G4', stepsABeat: 3 }, { notes: 'A2' }] });
  const frames = Array.from({ length: 3601 }, (_, frame) => notesBetween(score, frame / 60, (frame + 1) / 60));
  expect(frames.flat()).toHaveLength(132 * 5 + 2);
});

test.each([
  [tune('C4 H4'), 'Part 1 of the music has "H4", which is not a note'],
  [tune(' | '), 'has no notes'],
  [tune('C4', { stepsABeat: 0 }), 'above 0'],
  [tune('C4', { stepsABeat: 1e9 }), 'at most 50 steps a second'],
  [tune('C4', { wave: 'organ' }), 'the wave "organ"'],
  [tune('C4', { volume: Number.NaN }), 'a volume from 0 to 1'],
])('bad music is silent, and warns once of the cause: %#', (music, cause) => {
  const warn = vi.spyOn(console, 'warn').mockImplementation(() => {});
  onTestFinished(() => warn.mockRestore());
  const conductor = new Conductor({ music: () => music });
  const state = { world: {}, machines: {} };
  expect([conductor.follow(state), conductor.follow(state)]).toEqual([undefined, undefined]);
  expect(warn.mock.calls).toEqual([[expect.stringContaining(cause)]]);
});

test('a piece goes on after a silence, even as a new object, and another piece starts from its beginning', () => {
  const conductor = new Conductor({ music: ({ notes }) => notes && tune(notes) });
  const next = (notes?: string) => conductor.follow({ world: { notes }, machines: {} }) && conductor.take(1)[0].hertz;
  expect([next('A2 A3 A4'), next(), next('A2 A3 A4'), next('A5 A6')]).toEqual([110, undefined, 220, 880]);
});

test('each shipped game has whole bars of music for play, other music later on, and none when paused', () => {
  const machines = (scene: string, ...keys: string[]) => ({ matches: (_, path) => path === scene, keys: () => keys });
  const garden = (level: number, kind: string) => ({ level, pests: [{}], room: 0, rooms: [{ kind }] });
  const pieces = [
    ...[1, 3].map((round) => digdugMusic({ round }, machines('playing'))),
    ...[[], ['boss-7']].map((keys) => spellloopMusic({}, machines('playing', ...keys))),
    ...[1, 2, 3].map((level) => gardenMusic(garden(level, 'fight'), machines('exploring'))),
    gardenMusic(garden(1, 'boss'), machines('exploring')),
  ];
  expect(new Set(pieces).size).toBe(8);
  for (const piece of pieces) {
    const lengths = readScore(piece).map(({ seconds }) => seconds);
    // A step too few would let a part drift from the others. Only a short figure may do that.
    const rounds = lengths.filter((seconds) => seconds > 2).map((seconds) => Math.max(...lengths) / seconds);
    for (const count of rounds) expect(count).toBeCloseTo(Math.round(count), 6);
  }
  for (const music of [digdugMusic, spellloopMusic, gardenMusic])
    expect(music(garden(1, 'fight'), machines('paused'))).toBeUndefined();
});
