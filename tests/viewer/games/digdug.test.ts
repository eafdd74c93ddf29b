import { createCanvas, Path2D } from '@napi-rs/canvas';
import { expect, test, vi } from 'vitest';
import view from '../../../viewer/games/digdug/view.ts';
import { Run, stage } from '../../machines/digdug/stage.ts';

vi.stubGlobal('Path2D', Path2D);
vi.stubGlobal(
  'OffscreenCanvas',
  new Proxy(class {}, { construct: (_, [width, height]) => createCanvas(width, height) }),
);

const DESKTOP = { cssScale: 1, isTouch: false };
const PHONE = { cssScale: 0.4, isTouch: true };

function paint({ simulation: { world, machines, tick } }, extra = DESKTOP) {
  const canvas = createCanvas(view.width, view.height).getContext('2d');
  view.draw(canvas, { world, machines, tick, images: {}, scale: 1, ...extra });
  return canvas;
}

const pixelsOf = (run, extra) => Buffer.from(paint(run, extra).getImageData(0, 0, view.width, view.height).data);

test.each([
  ['desktop', DESKTOP],
  ['phone', PHONE],
])('on a %s, a tap on the marked item of a menu chooses that item', (_, display) => {
  for (const [run, items] of [
    [new Run(), 4],
    [stage(['P']).tap('pause'), 3],
    [new Run().choose(3), 1],
  ]) {
    const tapAt = (x, y) => view.moveAt({ x, y }, run.world, run.simulation.machines, display);
    for (let item = 0; item < items; item++, run.tap('down')) {
      // Right of the labels, and below the title's letters, which have the mark's colour.
      const [x, top] = [640, 170];
      const { data } = paint(run, display).getImageData(x, top, 1, view.height - top);
      const rows = Array.from({ length: view.height - top }, (_, row) => row);
      const marked = rows.filter((row) => data.subarray(row * 4, row * 4 + 3).join() === '61,242,255');
      for (const row of [marked[0], marked.at(-1)])
        expect(tapAt(x, top + row)).toEqual({ name: 'choose', args: [item] });
    }
    expect([tapAt(20, 250), tapAt(480, 20)]).toEqual([undefined, undefined]);
  }
  const { world, machines } = stage(['P']).simulation;
  expect(view.moveAt({ x: 480, y: 250 }, world, machines, display)).toBeUndefined();
});

test("a raced run's player is drawn only while it is on the same map", () => {
  const run = stage(['P']);
  const alone = pixelsOf(run);
  const shows = (options) =>
    !pixelsOf(run, { ...DESKTOP, ghost: stage(['P'], { x: 30, ...options }).simulation }).equals(alone);
  expect([{}, { round: 2 }, { endless: true }].map(shows)).toEqual([true, false, false]);
});

test('each round has its own earth, the letters have theirs, and a picture depends on the state alone', () => {
  const runs = [1, 2, 3, 4, 5].map((round) => stage(['P'], { round }));
  const first = pixelsOf(runs[0]);
  const lettered = stage(['P']).tap('pause').choose(1).choose(0);
  const earths = [...runs, lettered].map((run) => paint(run).getImageData(700, 110, 1, 1).data.join());
  expect(new Set(earths).size).toBe(6);
  expect(pixelsOf(runs[0]).equals(first)).toBe(true);
});
