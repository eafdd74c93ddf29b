import { describe, expect, test } from 'vitest';
import { stage } from './stage.ts';

describe('enemies', () => {
  test.each([
    [1, 12],
    [2, 11],
    [3, 10],
    [4, 9],
    [5, 8],
  ])('in round %i a Pooka takes %i ticks a cell, and a Fygar one more', (round, ticks) => {
    const paces = ['O', 'F'].map((mark) => {
      const run = stage([`P............${mark}`], { round }).wait(1);
      return run.until(() => run.world.enemies[0].x === 21);
    });
    expect(paces).toEqual([ticks, ticks + 1]);
  });

  test.each(['O', 'F'])('%s takes the shortest tunnel, even where it first leads away', (mark) => {
    const run = stage(['P##', '.##', `.#${mark}..`, '.#.', '...']);
    expect(run.until(() => run.scene === 'lifeLost')).toBeLessThan(8 * 13);
    expect(run.seen('life_lost')).toMatchObject([{ cause: 'touch', lives: 2 }]);
  });

  test('it takes the long way when a rock blocks the short one', () => {
    const run = stage(['.......', '.#####.', 'P..R..O']);
    // A rock that has come to rest lies in a dug cell.
    run.world.earth[9] = run.world.earth[7];
    run.until(() => run.scene === 'lifeLost');
    expect(run.seen('life_lost')).toMatchObject([{ cause: 'touch' }]);
    expect(run.world.statistics.ticks).toBeLessThan(10 * 12);
  });

  test.each([
    ['above', ['P', '#', '#', 'O']],
    ['below', ['O', '#', '#', 'P']],
  ])('a ghost comes all the way to a player straight %s it', (_, rows) => {
    const run = stage(rows);
    run.until(() => run.scene === 'lifeLost');
    expect(run.world.enemies[0]).toMatchObject({ x: 10, y: run.world.player.y });
  });

  test('with no tunnel to the player it paces its own from end to end', () => {
    const run = stage(['P', '#', '#.O..']);
    const columns = Array.from({ length: 7 }, () => run.wait(12).world.enemies[0].x);
    expect(columns).toEqual([11, 12, 13, 14, 13, 12, 11]);
  });

  test.each([0, 1, 2, 3, 4, 5])('running head on into one costs a life, starting %i ticks late', (ticks) => {
    const run = stage(['P......O']).wait(ticks).hold('right', 40);
    expect(run.seen('life_lost')).toMatchObject([{ cause: 'touch' }]);
  });

  test('a Pooka that gets no closer for 6 s crosses the earth as a ghost, and turns solid in a tunnel', () => {
    const run = stage(['P.......####O.']);
    const [enemy] = run.world.enemies;
    const ticks = run.until(() => run.stateOf(enemy) === 'ghost');
    expect(ticks).toBeGreaterThanOrEqual(360);
    expect(ticks).toBeLessThan(900);
    expect(run.until(() => run.stateOf(enemy) === 'hunting')).toBe(5 * 18);
    expect(run.world.earth[7].slice(17, 23)).toBe(' #### ');
  });

  test('a ghost goes around a rock', () => {
    const run = stage(['P', '#####R#O']);
    const [enemy] = run.world.enemies;
    run.until(() => enemy.x === 15);
    expect(enemy.y).toBe(10);
  });

  test('a Fygar never leaves its tunnel', () => {
    const run = stage(['P########F']).wait(1500);
    expect(run.world.enemies[0]).toMatchObject({ x: 19, y: 10 });
  });
});

describe('fire', () => {
  test('has half a second of warning, half a second of flame and two seconds of rest', () => {
    const run = stage(['P#..F']).wait(1);
    const [fygar] = run.world.enemies;
    expect(run.stateOf(fygar)).toBe('warning');
    expect(run.until(() => run.stateOf(fygar) === 'burning')).toBe(31);
    expect(run.until(() => run.stateOf(fygar) === 'cooling')).toBe(30);
    expect(run.until(() => run.stateOf(fygar) !== 'cooling')).toBe(120);
  });

  test.each([
    ['P..F', 2],
    ['F..P', 2],
    ['P...F', 3],
    ['P#.F', 3],
    ['PR.F', 3],
  ])('on %s it leaves %i lives', (row, lives) => {
    const run = stage([row]).wait(60);
    expect(run.seen('fire_warned')).toHaveLength(1);
    expect(run.seen('life_lost').map(({ cause }) => cause)).toEqual(lives === 2 ? ['fire'] : []);
  });

  test('goes sideways only', () => {
    expect(stage(['P', '.', '.', 'F']).wait(60).seen('fire_warned')).toEqual([]);
  });

  test('is put out by inflating', () => {
    expect(stage(['P..F']).wait(15).hold('pump', 12).wait(40).world.lives).toBe(3);
  });

  test('waits while the game is paused', () => {
    const run = stage(['P..F']).wait(10).tap('pause').wait(200).tap('pause');
    expect(run.stateOf(run.world.enemies[0])).toBe('warning');
  });
});

describe('a rock', () => {
  test('rests on earth', () => {
    const run = stage(['.R.', 'P#.']).wait(200);
    expect(run.stateOf(run.world.rocks[0])).toBe('resting');
  });

  test('undermined, wobbles for three quarters of a second, falls straight and lands on earth', () => {
    const run = stage(['#R', 'P#', '#.', '#.']).hold('right');
    const [rock] = run.world.rocks;
    expect(run.stateOf(rock)).toBe('wobbling');
    expect(run.until(() => run.stateOf(rock) === 'falling', 'right')).toBe(46);
    expect(run.until(() => run.stateOf(rock) === 'resting')).toBe(12);
    expect(rock).toMatchObject({ x: 11, y: 13 });
    expect(run.world.earth[7][11]).toBe(' ');
  });

  test('lands on another rock', () => {
    expect(stage(['R#P', '.', '.', 'R']).wait(100).world.rocks).toMatchObject([{ y: 12 }, { y: 13 }]);
  });

  test('breaks on the bedrock', () => {
    const run = stage(['R#P', '.', '.'], { y: 20 }).wait(100);
    expect([run.world.rocks, run.seen('rock_broke').length]).toEqual([[], 1]);
  });

  test('crushes each enemy in its way for 1,000', () => {
    const run = stage(['R###P', '.', 'O', 'F']).wait(100);
    expect(run.seen('enemy_crushed')).toHaveLength(2);
    expect(run.world).toMatchObject({ score: 2000, statistics: { crushed: 2, popped: 0 } });
  });

  test('crushes the player', () => {
    expect(stage(['R', '.', 'P']).wait(100).seen('life_lost')).toMatchObject([{ cause: 'rock', lives: 2 }]);
  });

  test('misses a player beside its way', () => {
    expect(stage(['R', '.P', '.']).wait(100).world.lives).toBe(3);
  });
});
