import { readFileSync } from 'node:fs';
import { gzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { createRandom } from '../../engine/numbers/index.ts';
import { decodeReplay, encodeFrom, encodeReplay, indexAfter, type Replay } from '../../engine/replay/index.ts';
import { CAPTURE_SCRIPTS } from '../../server/cartridges/captured/site.ts';
import { AT_REST, Dictionary, type Entry, unpack } from '../../viewer/capture/entries.ts';
import { AXES, timesOf } from '../../viewer/capture/header.ts';
import { PORTABLE_MATH } from '../../viewer/capture/page/math.ts';
import { Pace } from '../../viewer/capture/page/pace.ts';
import { Recording } from '../../viewer/capture/page/recording.ts';

/** Records a minute on a screen of this rate, and reads back the chunks that were saved. */
function recordMinute(hertz: number, entriesAt: (tick: number) => Entry[]) {
  const header = { game: 'page', version: 1, engine: 2, seed: 1, setup: {}, tickRate: 60, players: 1, buttons: [] };
  const empty = { ticks: 0, inputs: [], commands: [], checkpoints: [0] };
  const log: Replay = { ...header, axes: AXES, playedBy: 'person', meta: { capture: { epoch: 0 } }, ...empty };
  const chunks: Uint8Array[] = [];
  const recording = new Recording(log, 0, { save: (...args) => chunks.push(encodeFrom(...args)), onEnd() {} });
  const random = createRandom(1);
  const timeAt = (tick: number) => (tick * 1000) / hertz + random.range(-0.1, 0.1);
  const pace = new Pace();
  const played: Entry[][] = [];
  const times = [0];
  for (let tick = 1; tick <= 60 * hertz; tick++) {
    played.push(entriesAt(tick));
    for (const entry of played.at(-1)!) recording.add(entry);
    const ms = pace.next(timeAt(tick), recording.usualMs);
    times.push(times.at(-1)! + ms);
    recording.endTick(ms, random.int(0, 2 ** 32 - 1));
  }
  recording.end('quit');
  return { chunks, played, times, replay: decodeReplay(Buffer.concat(chunks)).replay };
}

function entriesOf({ commands, inputs, ticks }: Replay) {
  const dictionary = new Dictionary();
  for (const command of commands) dictionary.learn(command);
  const axesAt = (tick: number) => ({ ...AT_REST, ...inputs[indexAfter(inputs, tick) - 1]?.axes });
  return Array.from({ length: ticks }, (_, index) => unpack(dictionary, axesAt(index + 1), axesAt(index)));
}

test.for([60, 120, 144])('ten keys a second at %i Hz take under 4 KB a minute, saved each second', (hertz) => {
  const random = createRandom(hertz);
  const key = (): Entry => {
    const code = `Arrow${random.pick(['Up', 'Down', 'Left', 'Right'])}`;
    return ['event', { type: random.pick(['keydown', 'keyup']), is: 'Keyboard', on: [0], key: code, code }];
  };
  const { replay, played, chunks } = recordMinute(hertz, () => (random.chance(20 / hertz) ? [key()] : []));
  expect(entriesOf(replay)).toEqual(played);
  expect(replay.tickRate).toBe(hertz);
  expect(Math.abs(timesOf(replay).at(-1)! - 60_000)).toBeLessThan(20);
  expect(chunks.length).toBeGreaterThanOrEqual(59);
  expect(encodeReplay(replay).length).toBeLessThan(4000);
});

test.for([
  [60, 30],
  [59.94, 150],
  [75, 30],
  [143.9, 200],
  [100, 30],
  [50, 30],
  [30, 700],
])('a quiet minute at %d Hz keeps time, and takes at most %i inputs', ([hertz, most]) => {
  const { replay, times } = recordMinute(hertz, () => []);
  expect([...timesOf(replay)]).toEqual(times);
  expect(Math.abs(times.at(-1)! - times[1]! - ((replay.ticks - 1) * 1000) / hertz)).toBeLessThan(3);
  expect(replay.inputs.length).toBeLessThanOrEqual(most);
});

test('the same entries on tick after tick are played on each, and on no other', () => {
  const { replay, played } = recordMinute(60, (tick) => (tick % 10 < 4 ? [['event', { type: 'wheel' }, [5, 5]]] : []));
  expect(entriesOf(replay)).toEqual(played);
});

test('a pointer that never rests takes under 20 KB a minute, and next to no commands', () => {
  const random = createRandom(2);
  let [x, y] = [400, 300];
  const { replay, played } = recordMinute(60, (tick) => {
    [x, y] = [x + random.int(-20, 20), y + random.int(-20, 20)];
    const moves = ['pointermove', 'mousemove'].map((type): Entry => ['event', { type, on: ['game'] }, [x, y]]);
    return tick % 500 === 0 ? [...moves, ['event', { type: 'touchmove' }, [1, tick], [2, tick], [3, tick]]] : moves;
  });
  expect(entriesOf(replay)).toEqual(played);
  expect(replay.commands.length).toBeLessThan(10);
  expect(encodeReplay(replay).length).toBeLessThan(20_000);
});

test('a slow frame takes its real time, up to a limit, and a hidden page takes none', () => {
  const pace = new Pace();
  expect([0, 16, 116, 132, 5132, 5148].map((time) => pace.next(time, 16))).toEqual([16, 16, 100, 16, 250, 16]);
  pace.skip();
  expect(pace.next(90_000, 16)).toBe(16);
});

test('the script that a game waits for is at most 30 KB with gzip, and the one that follows it 12 KB', () => {
  const sizeOf = (path: string) => gzipSync(readFileSync(path)).length;
  expect(sizeOf(CAPTURE_SCRIPTS.recorder)).toBeLessThanOrEqual(30_000);
  expect(sizeOf(CAPTURE_SCRIPTS.sender)).toBeLessThanOrEqual(12_000);
});

test.for(Object.keys(PORTABLE_MATH))(
  'the portable Math.%s is close to the browser’s, and exact at its edges',
  (name) => {
    const random = createRandom(3);
    const [ours, theirs] = [PORTABLE_MATH[name]!, Math[name as 'hypot']];
    const edges = [0, 1, -1, Infinity, -Infinity, NaN];
    const draw = () => random.range(-1, 1) * random.pick([1e-9, 1, 3, 40]);
    const pairs = [
      ...edges.flatMap((x) => edges.map((y) => [x, y])),
      ...Array.from({ length: 500 }, () => [draw(), draw()]),
    ];
    const wrong = pairs.filter((pair) => {
      const [found, expected] = [ours(...pair), theirs(...pair)];
      return !Object.is(found, expected) && !(Math.abs(found - expected) <= Math.abs(expected) * 1e-12);
    });
    expect(wrong).toEqual([]);
  },
);

test('the portable Math is whole where games count on it', () => {
  const { log2, log10, cbrt, pow, hypot } = PORTABLE_MATH;
  for (let power = 0; power <= 52; power++) expect(log2!(2 ** power)).toBe(power);
  for (let power = 0; power <= 15; power++) expect(log10!(Number(`1e${power}`))).toBe(power);
  expect([cbrt!(-27), pow!(8, 1 / 3), pow!(4, 1.5), hypot!(3, 4), hypot!(1, 1, 1, 1)]).toEqual([-3, 2, 8, 5, 2]);
});
