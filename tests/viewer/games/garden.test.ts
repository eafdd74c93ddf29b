import { createCanvas, Path2D } from '@napi-rs/canvas';
import { describe, expect, test, vi } from 'vitest';
import { completeMove } from '../../../engine/game/index.ts';
import { Simulation } from '../../../engine/tick/simulation.ts';
import { PESTS } from '../../../machines/garden/data/pests.ts';
import { TOTEM_PLACE } from '../../../machines/garden/data/room.ts';
import game from '../../../machines/garden/game.ts';
import { roomKey } from '../../../machines/garden/world.ts';
import { drawMap } from '../../../viewer/games/garden/map.ts';
import { HUD_HEIGHT, ORIGIN } from '../../../viewer/games/garden/paint.ts';
import { drawPest } from '../../../viewer/games/garden/pests.ts';
import view from '../../../viewer/games/garden/view.ts';
import { startRun } from '../../machines/garden/run.ts';

vi.stubGlobal('Path2D', Path2D);
vi.stubGlobal(
  'OffscreenCanvas',
  new Proxy(class {}, { construct: (_, [width, height]) => createCanvas(width, height) }),
);

const DESKTOP = { cssScale: 1, isTouch: false };
const PHONE = { cssScale: 0.375, isTouch: true };

function paint({ world, machines, simulation }, more = {}) {
  const canvas = createCanvas(view.width, view.height).getContext('2d');
  view.draw(canvas, { world, machines, tick: simulation.tick, images: {}, scale: 1, ...DESKTOP, ...more });
  return canvas;
}

const pixelsOf = (run, more) => Buffer.from(paint(run, more).getImageData(0, 0, view.width, view.height).data);

test('the plain map shows visited rooms, and the detailed map every room', () => {
  const run = startRun();
  const roomsOnMap = () => {
    const canvas = createCanvas(700, 500).getContext('2d');
    const slabs = vi.spyOn(canvas, 'roundRect');
    drawMap(canvas, run, { x: 0, y: 0, width: 700, height: 500 });
    return slabs.mock.calls.filter(([, , width]) => width > 50).length;
  };
  run.command('go_to_room', 'chest');
  expect(roomsOnMap()).toBe(2);
  run.command('set_gene', 'map', 1);
  expect(roomsOnMap()).toBe(run.world.rooms.length);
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

test.each([1, 2, 3])('the boss of level %i stays below the HUD, against the top wall and in a leap', (level) => {
  const run = startRun({ invulnerable: true });
  run.command('skip_to_level', level);
  run.command('go_to_room', 'boss');
  run.play(100);
  const [boss] = run.world.pests;
  const canvas = createCanvas(view.width, view.height).getContext('2d');
  canvas.translate(ORIGIN.x, ORIGIN.y);
  for (let turn = 0; turn < 24; turn++) {
    const aim = { x: Math.cos(turn), y: Math.sin(turn) };
    const pose = {
      aim,
      y: PESTS[boss.kind].radius,
      doing: turn % 2 ? 'striking' : 'moving',
      doingUntil: run.world.clock + 27,
    };
    drawPest(canvas, { ...boss, ...pose, id: turn, hitAt: run.world.clock }, run);
  }
  const isPainted = (top, height) => canvas.getImageData(0, top, view.width, height).data.some(Boolean);
  expect([isPainted(0, HUD_HEIGHT), isPainted(HUD_HEIGHT, 30)]).toEqual([false, true]);
});

describe('a tap', () => {
  function tap(run, x, y, display) {
    const move = view.moveAt({ x, y }, run.world, run.machines, display);
    if (move) run.simulation.next(run.simulation.inputs, [completeMove(move)]);
    return move ? run.simulation.events : [];
  }

  test.each([
    ['on a desktop', 1, DESKTOP, [720, 300], 0, 2],
    ['on a phone', 1, PHONE, [720, 340], 0, 1],
    ['online', 2, { ...PHONE, localPlayer: 1 }, [100, 460], 1, 2],
    ['on a shared screen', 2, DESKTOP, [480, 420], 1, 1],
  ])('takes the card under it %s', (_, players, display, [x, y], seat, index) => {
    const run = startRun({}, 1, players);
    run.world.xp = 10;
    run.play(1);
    const choice = run.players[seat].mutationMenu.choices[index];
    expect(tap(run, 5, 100, display)).toEqual([]);
    expect(tap(run, x, y, display)).toContainEqual(expect.objectContaining({ type: 'mutation_chosen', ...choice }));
    expect(run.players[seat].mutationMenu).toBeNull();
  });

  test('picks a season, starts, and answers a totem', () => {
    const simulation = Simulation.start(game, { seed: 1, setup: { season: 3 } });
    const run = { simulation, world: simulation.world, machines: simulation.machines };
    tap(run, 300, 460, PHONE);
    tap(run, 480, 524, PHONE);
    expect([run.world.season, run.machines.value('scene')]).toEqual([2, 'exploring']);
    expect(tap(run, 480, 300, PHONE)).toEqual([]);
    run.world.totem = { room: 0, ancestor: { level: 1, genes: {} }, finder: 0, splice: null };
    Object.assign(run.world.players[0], TOTEM_PLACE);
    simulation.next(simulation.inputs, []);
    expect(tap(run, 600, 560, PHONE).map(({ type }) => type)).toContain('totem_declined');
  });
});

test('a ghost shows only in its own room', () => {
  const [run, ghost] = [startRun(), startRun()];
  ghost.play(30, { left: true });
  expect(pixelsOf(run, { ghost }).equals(pixelsOf(run))).toBe(false);
  ghost.command('go_to_room', 'chest');
  expect(pixelsOf(run, { ghost }).equals(pixelsOf(run))).toBe(true);
});

test("a totem's room links to the moment of the ancestor's death", () => {
  const run = startRun();
  const linksWith = (room, more) =>
    view.links({ ...run.world, totem: { room, ancestor: { level: 1, genes: {}, ...more } } });
  expect(linksWith(0, { replay: 'abc', tick: 77 })).toMatchObject([{ replay: 'abc', tick: 77 }]);
  expect(linksWith(1, { replay: 'abc', tick: 77 })).toEqual([]);
  expect(linksWith(0, {})).toEqual([]);
});

test('every scene and boss move of a whole run is drawn, with no tiny text on a phone, and every milestone has words', () => {
  const ancestors = [1, 2, 3].map((level) => ({ level, genes: { life: 2 } }));
  const run = startRun({ invulnerable: true, ancestors }, 2);
  const canvas = createCanvas(96, 60).getContext('2d');
  const texts = new Map();
  canvas.fillText = (text) => texts.set(text, Number(/([\d.]+)px/.exec(canvas.font)[1]) * PHONE.cssScale);
  const drawn = new Set();
  const drawNew = () => {
    const { world, machines, simulation } = run;
    const sight = JSON.stringify([machines.value('scene'), machines.value('boss'), world.pests[0]?.kind]);
    if (!drawn.has(sight))
      view.draw(canvas, { world, machines, tick: simulation.tick, images: {}, scale: 0.1, ...PHONE });
    drawn.add(sight);
    return simulation.over;
  };
  run.until(drawNew, run.bot('skilled'), 60_000);
  expect(texts.size).toBeGreaterThan(50);
  expect([...texts].filter(([text, pixels]) => (pixels < 10 && text !== '!') || /Enter|Arrows/.test(text))).toEqual([]);
  expect(drawn.size).toBeGreaterThan(40);
  const events = run.simulation.game.milestones.flatMap(run.seen);
  expect(events.map(view.describe).filter((words) => !words || words.includes('undefined'))).toEqual([]);
});
