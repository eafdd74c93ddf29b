import { describe, expect, test } from 'vitest';
import { stage } from './stage.ts';

describe('moving', () => {
  test('digs a tunnel at 5 ticks a cell, after a first step of 8', () => {
    const run = stage(['P']).hold('right');
    expect(run.until(() => run.world.player.x === 12, 'right')).toBe(8);
    expect(run.until(() => run.world.player.x === 16, 'right')).toBe(20);
    expect(run.world.earth[7].slice(9, 18)).toBe('#       #');
    expect(run.world.statistics.dug).toBe(6);
  });

  test.each([1, 4, 8])('a tap of %i ticks moves one cell', (ticks) => {
    expect(stage(['P']).hold('down', ticks).wait(30).cell).toEqual([10, 11]);
  });

  test('a tap during a step is played after it', () => {
    expect(stage(['P']).tap('right').tap('up').wait(30).cell).toEqual([11, 9]);
  });

  test('the newest key wins, and the older one takes over on its release', () => {
    const run = stage(['P']).hold('up', 8).hold('up right', 13);
    expect(run.cell).toEqual([12, 9]);
    expect(run.hold('up', 5).cell).toEqual([12, 8]);
  });

  test.each([
    ['up', [10, 3]],
    ['down', [10, 22]],
    ['left', [0, 10]],
    ['right', [79, 10]],
  ])('going %s stops at the edge of the ground', (key, cell) => {
    expect(stage(['P']).hold(key, 400).cell).toEqual(cell);
  });

  test('a rock blocks the way', () => {
    expect(stage(['P#R']).hold('right', 40).cell).toEqual([11, 10]);
  });

  test('a bonus is worth 100 and a gem 500, once each', () => {
    const run = stage(['Pbg']).hold('right', 30).hold('left', 40);
    expect(run.seen('pickup_collected').map(({ points }) => points)).toEqual([100, 500]);
    expect(run.world).toMatchObject({ score: 600, pickups: [], statistics: { pickups: 2 } });
  });
});

describe('the hose', () => {
  test.each([
    ['open tunnel', 'P......', 4],
    ['earth', 'P..#...', 2],
    ['a rock', 'P.R....', 1],
  ])('reaches as far as it may before %s', (_, row, length) => {
    expect(stage([row]).hold('pump', 30).world.hose.length).toBe(length);
  });

  test.each([
    [1, 1],
    [5, 1],
    [6, 2],
    [11, 3],
    [16, 4],
  ])('held for %i ticks it is %i long, and it is gone on release', (ticks, length) => {
    const run = stage(['P......']).hold('pump', ticks);
    expect(run.world.hose.length).toBe(length);
    expect(run.wait(1).world.hose).toBeNull();
  });

  test('a tap does not reach an enemy three cells away', () => {
    expect(stage(['P..O']).hold('pump', 5).wait(10).seen('enemy_inflated')).toEqual([]);
  });

  test('held, it cannot pin a crowd for ever', () => {
    const run = stage(['P.OOOOOOOOOOOO']);
    run.until(() => run.world.lives < 3 || run.world.enemies.length === 1, 'pump');
    expect(run.world.lives).toBe(2);
  });

  test('the keys only aim while it is held', () => {
    const run = stage(['P..', '.', '.', '.']).hold('pump', 10).hold('pump down', 20);
    expect(run.cell).toEqual([10, 10]);
    expect(run.world).toMatchObject({ player: { facing: 'down' }, hose: { length: 3 } });
  });

  test('does not reach through earth, or backwards', () => {
    expect(stage(['O....P.#O']).hold('pump', 30).seen('enemy_inflated')).toEqual([]);
  });

  test('held, it adds a stage each 15 ticks and bursts at the fourth', () => {
    const run = stage(['P...O']).hold('pump', 80);
    const [first, ...rest] = [...run.seen('enemy_inflated'), ...run.seen('enemy_popped')];
    expect(rest.map(({ tick }) => tick - first.tick)).toEqual([15, 30, 45]);
    expect(run.world.score).toBe(200);
  });

  test('each press adds a stage', () => {
    const run = stage(['P...F']).hold('pump', 16).wait(1).tap('pump').tap('pump');
    expect(run.world.enemies[0].inflation).toBe(3);
    expect(run.tap('pump').seen('enemy_popped')).toMatchObject([{ kind: 'fygar', points: 400 }]);
  });

  test('an inflated enemy is still, and loses a stage each second', () => {
    const run = stage(['P...O']).hold('pump', 11).wait(1).hold('pump');
    const [enemy] = run.world.enemies;
    const { x, waitTicks } = enemy;
    expect(run.until(() => enemy.inflation === 1)).toBe(59);
    expect(run.wait(59).world.enemies[0]).toMatchObject({ x, waitTicks, inflation: 1 });
    expect(run.wait(1).world.enemies[0].inflation).toBe(0);
    expect([run.stateOf(enemy), run.world.hose]).toEqual(['hunting', null]);
  });

  test('an inflated enemy is harmless, and moving lets go of it', () => {
    const run = stage(['P..O']).hold('pump', 8).hold('right', 30);
    expect(run.cell).toEqual([16, 10]);
    expect(run.world).toMatchObject({ lives: 3, hose: null });
  });

  test('it catches an enemy that walks past its target', () => {
    const run = stage(['P...OO']).hold('pump', 150);
    expect(run.seen('enemy_popped')).toHaveLength(2);
    expect(run.world.lives).toBe(3);
  });

  test('a rock that falls through it cuts it off', () => {
    const run = stage(['##R', 'P..O']).hold('pump', 8).wait(1).tap('pump');
    expect(run.world.hose.target).not.toBeNull();
    expect(run.wait(45).world.hose).toBeNull();
  });
});
