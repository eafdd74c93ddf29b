import { createCanvas, Path2D } from '@napi-rs/canvas';
import { expect, test, vi } from 'vitest';
import { roomKey } from '../../../machines/garden/world.ts';
import view from '../../../viewer/games/garden/view.ts';
import { startRun } from '../../machines/garden/run.ts';

vi.stubGlobal('Path2D', Path2D);
vi.stubGlobal(
  'OffscreenCanvas',
  new Proxy(class {}, { construct: (_, [width, height]) => createCanvas(width, height) }),
);

function paint({ world, machines, simulation }) {
  const canvas = createCanvas(view.width, view.height).getContext('2d');
  view.draw(canvas, { world, machines, tick: simulation.tick, images: {}, scale: 1 });
  return canvas;
}

const pixelsOf = (run) => Buffer.from(paint(run).getImageData(0, 0, view.width, view.height).data);

test('the plain map shows visited rooms, and the detailed map every room', () => {
  const run = startRun();
  const roomsOnMap = () => {
    const canvas = paint(run);
    const colourAt = (x, y) => canvas.getImageData(x, y, 1, 1).data.join();
    // Near the room's corner, clear of its doors.
    const isShown = ({ column, row }) => colourAt(125 + column * 60 + 14, 203 + row * 47.2 + 12) !== colourAt(118, 320);
    return run.world.rooms.filter(isShown).map(({ id }) => id);
  };
  run.command('go_to_room', 'chest');
  run.press('pause');
  expect(roomsOnMap()).toEqual([0, run.world.room]);
  run.command('set_gene', 'map', 1);
  expect(roomsOnMap()).toEqual(run.world.rooms.map(({ id }) => id));
  expect(run.machines.has(roomKey(1))).toBe(false);
});

test('the picture depends on the state alone', () => {
  const run = startRun({ invulnerable: true });
  run.command('go_to_room', 'boss');
  run.play(300);
  const first = pixelsOf(run);
  for (const level of [2, 3]) {
    const other = startRun();
    other.command('skip_to_level', level);
    expect(pixelsOf(other).equals(first)).toBe(false);
  }
  expect(pixelsOf(run).equals(first)).toBe(true);
});

test("a totem's room links to the moment of the ancestor's death", () => {
  const run = startRun();
  const linksWith = (room, more) =>
    view.links({ ...run.world, totem: { room, ancestor: { level: 1, genes: {}, ...more } } });
  expect(linksWith(0, { replay: 'abc', tick: 77 })).toMatchObject([{ replay: 'abc', tick: 77 }]);
  expect(linksWith(1, { replay: 'abc', tick: 77 })).toEqual([]);
  expect(linksWith(0, {})).toEqual([]);
});

test('every scene and boss move of a whole run is drawn, and every milestone has words', () => {
  const ancestors = [1, 2, 3].map((level) => ({ level, genes: { life: 2 } }));
  const run = startRun({ invulnerable: true, ancestors }, 2);
  const canvas = createCanvas(96, 60).getContext('2d');
  const drawn = new Set();
  const drawNew = () => {
    const { world, machines, simulation } = run;
    const sight = JSON.stringify([machines.value('scene'), machines.value('boss'), world.pests[0]?.kind]);
    if (!drawn.has(sight)) view.draw(canvas, { world, machines, tick: simulation.tick, images: {}, scale: 0.1 });
    drawn.add(sight);
    return simulation.over;
  };
  run.until(drawNew, run.bot('skilled'), 60_000);
  expect(drawn.size).toBeGreaterThan(40);
  const events = run.simulation.game.milestones.flatMap(run.seen);
  expect(events.map(view.describe).filter((words) => !words || words.includes('undefined'))).toEqual([]);
});
